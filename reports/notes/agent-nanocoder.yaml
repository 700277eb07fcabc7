unpublished: the whole suite has not been run on it
about: >-
  The `execute_bash` tool of Nanocoder, as its model gets it. Nanocoder runs with `--acp` and a
  custom provider, and each call is approved.
limits:
  - The model cannot set a timeout. Every command has 120 s.
  - The tool is named for bash, but runs `sh`.
  - An answer has at most 2,000 characters, from the two ends of the output.
  - Calls of one turn run one after the other.
findings: []
