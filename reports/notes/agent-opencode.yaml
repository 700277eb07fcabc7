about: >-
  The `shell` tool of opencode 2, as its model gets it. It runs as `opencode acp`, with a custom
  provider and every permission granted. The adapter [`opencode`](opencode.md) drives opencode 1.
limits:
  - Success has no words of its own, so an answer that tells of no failure is read as exit code 0.
  - A command whose whole output is `(no output)` cannot be told from a silent one.
findings: []
