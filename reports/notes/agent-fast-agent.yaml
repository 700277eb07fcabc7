about: >-
  The `bash` and `process` tools of fast-agent, as a model gets them unless it has a tool set of its
  own, as some of OpenAI's and xAI's do. It runs as `fast-agent acp --shell --no-permissions`. The
  client offers no terminal, so fast-agent runs each command itself.
limits:
  - The model cannot set a timeout. A command becomes a job after 30 s, and is then stopped with `process`.
  - Stderr comes in the same text as stdout, after the tag `[stderr]`, which is cut wherever it stands.
  - Each answer loses the output's last newline, so a line that arrives over two looks at a job is read as two.
findings: []
