unpublished: the whole suite has not been run on it
about: >-
  The `run_commands` tool of the Cline CLI, as its model gets it. Cline runs with `--acp`, and each
  call is approved. Its hub, a daemon that would stay, is off, as it is for `cline PROMPT`.
limits:
  - The model cannot set a timeout. Every command has 30 s.
  - Success has no words of its own, so an answer that tells of no failure is read as exit code 0.
  - Output that has a line `[stderr]` is taken for stderr from there on.
findings: []
