about: >-
  The `bash` tool of Mistral Vibe, and `tools.process` in `run_typescript` for jobs, as its model
  gets them. It runs as `vibe-acp`, with a custom provider and the agent `auto-approve`. Its shell
  is set to bash; by default it takes zsh wherever that is installed.
limits:
  - It runs on Python 3.14. On 3.12, a bug in asyncio makes a call wait for any child that holds its output, even after the timeout.
  - A job's output is its newest page, which `tools.process.output` gives with `from` set to `end`.
findings: []
