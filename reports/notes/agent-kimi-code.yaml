about: >-
  The `Bash`, `TaskOutput` and `TaskStop` tools of Kimi Code, as its model gets them. It runs as
  `kimi acp`, with a custom provider, and each call is approved.
limits:
  - Later releases than the tested one exist, and have not been run.
  - At its timeout a command becomes a job, which is then stopped with `TaskStop`.
  - Success has no words of its own, so an answer that tells of no failure is read as exit code 0.
findings: []
