about: >-
  The `Bash` tool of the Continue CLI, as its model gets it, under `cn -p` with `--auto`.
limits:
  - Its timeout counts from a command's last output.
  - Output that has a line that begins with `Stderr:` is taken for stderr from there on.
findings: []
