about: >-
  The `exec` and `exec_session` tools of nanobot, as its model gets them, under
  `nanobot agent --message` with a custom provider. `exec` hands control back after a second; the
  model then waits for the end, and `max_runtime` is the timeout. Token counting is off, since it
  downloads a vocabulary, and the limit of 200 calls in a turn is raised.
limits:
  - "`nanobot onboard` turns on `restrictToWorkspace`, which declines any command with a path outside the workspace, such as the probe's. Here it is off, as in any configuration that does not name it."
  - It runs on Python 3.14. On 3.11.7, a timeout ends in `cleanup failed` if a process that left the group holds the output.
  - Output that has a line `STDERR:` is taken for stderr from there on.
findings: []
