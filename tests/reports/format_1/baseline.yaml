# As release 0.1.0 reads and writes it. Later releases must open this file as it is.
format: 1
features:
  linux: [background, cancel, clean-env, cwd, env, inherits-env, input, keeps-strays, process, pty, shell, stdin]
failures:
  - id: stored-fail
    reason: No runner passes it.
    os: [linux, macos]
  - id: stored-other
    reason: Not part of the stored run.
    status: error
    flaky: true
