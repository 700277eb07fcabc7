unpublished: the profile is for 0.5.0, and later releases have another shell tool
about: >-
  The `run_command` tool of mcp-server-commands, which runs with no arguments and no settings.
limits:
  - The profile is for 0.5.0. Later releases, such as 0.8.2, have the tool `run_process` in its place, and were not run.
  - The tool has no timeout, so the call is cancelled at the deadline.
findings: []
