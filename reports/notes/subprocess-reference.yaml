about: >-
  A correct runner of ours, and the default: a fresh shell for each command, on pipes. It shows that
  a runner of this kind can pass the fixtures, knows nothing of fixtures or probes, and [is short
  enough to read](../../src/agent_shell_contract/runners/reference/fresh_shell.py). It runs bash,
  zsh, sh, PowerShell and cmd.
limits:
  - It waits for the command, never for the end of its output, and reads every stream at all times, even after the command has returned.
  - Of a flood it keeps the first and last 256 KiB, cuts between characters, and marks the cut.
  - It finds children by session, by parent and by a tag in their environment, or on Windows by a Job Object. One that escapes all three is not found.
  - It ends a command by sending the whole tree SIGTERM, and SIGKILL to what is left after 2 s.
  - A command gets no input, unless input or a terminal was asked for.
  - At the end of the session, and on SIGTERM, it ends the jobs and what commands left running.
  - On Windows it has no `pty` and no `process`.
findings: []
