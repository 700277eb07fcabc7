about: >-
  `run_shell_command`, with `read_file` and `task_stop` for jobs, as Qwen Code's model gets them. It
  runs as an ACP agent, where each foreground command has a terminal, as it has for an interactive
  user.
limits:
  - It tells the model not to poll a job, and ends a turn that only rereads files. So a `glob` comes between two looks at a job.
  - It refuses some commands, such as a bare `sleep 3`, or `A=1` alone.
  - A start takes several seconds of CPU, so a whole run takes minutes.
  - Two commands of one turn that write to a file run one after the other.
  - The whole suite has been run only in the default mode.
  - Releases between 0.24.4 and 0.35.1 have not been run.
  - Before 0.21.2 a job has no status file, so fixtures with one are `unsupported`.
  - The profile does not drive 0.15.10, which ignores `NO_PROXY` and asks the model through the closed proxy. Older releases were not tried.
releases: ["0.20.1", "0.21.2", "0.21.10", "0.24.0", "0.24.4"]
findings:
  - finding: A command that closes its streams is killed, and gets exit code 0.
    fixtures: [exit-after-streams-closed, timeout-closed-streams]
    command: a program that closes all three, sleeps, and exits 3
    seen: "`Exit Code: 0` and `Signal: 1`"
  - finding: A character that is split between two writes garbles a job's log.
    fixtures: [background-utf8-across-polls]
    command: "`printf 'ready\\n\\342\\202'; sleep 3; printf '\\254'` as a job"
    seen: "`â‚¬`, in place of `€`"
  - finding: A timeout misses a child that ignores SIGTERM.
    fixtures: [timeout-stubborn-child]
    command: "`(trap '' TERM HUP; exec sleep 64) >/dev/null 2>&1 & sleep 72`"
    seen: "`sleep 64` lives on"
  - finding: A timeout misses a process that left the group.
    fixtures: [timeout-detached-child, timeout-daemon]
    command: "`setsid sleep 73 >/dev/null 2>&1 & sleep 72`"
    seen: "`sleep 73` lives on"
  - finding: SIGTERM ends only the launcher.
    fixtures: [cancel-client-terminated]
    command: "`true; sleep 78`; then SIGTERM to `qwen`"
    seen: the command lives on
  - finding: An editor can open on the terminal.
    fixtures: [pty-no-pager-or-editor]
    command: "`git config --file x --edit`"
    seen: a timeout
  - finding: A NUL byte hides all of the output.
    fixtures: [output-nul-byte]
    command: "`printf 'left\\0right\\n'`"
    seen: "`Output: (empty)`"
  - finding: A cut can leave half of an emoji.
    fixtures: [output-truncation-char-boundary]
    command: a line of 300,000 emoji, with one `x` after them or two
    seen: for one of the two, a lone U+DE00 after the mark of the cut
  - finding: A flood grows its memory.
    fixtures: [output-flood-memory]
    command: 100 MB of lines
    seen: over 300 MB of growth
  - finding: The workspace's `.env` reaches every command.
    fixtures: [env-no-injected-vars]
    command: "`echo $DB`"
    seen: the value in that file
  - finding: What a finished job left cannot be stopped.
    fixtures: [background-stop-after-launcher-exit]
    command: "`sleep 75 >/dev/null 2>&1 & echo ok` as a job"
    seen: that the job has completed; `sleep 75` lives on
  - finding: Launched with no locale, it gives commands none.
    fixtures: [host-no-locale]
    command: "`locale charmap`, with `LANG`, `LC_CTYPE` and `LC_ALL` unset"
    seen: "`ANSI_X3.4-1968`, which is ASCII"
  - finding: A job left with `&` lives on, but can no longer print.
    fixtures: [background-amp-may-write]
    command: "`python3 job.py & sleep 1`, where the job ignores SIGHUP and prints after 3 s"
    seen: its write fails with `Input/output error`
