about: >-
  The `run_commands` tool of the Cline CLI, as its model gets it. Cline runs with `--acp`, and each
  call is approved. Its hub, a daemon that would stay, is off, as it is for `cline PROMPT`.
limits:
  - The model cannot set a timeout. Every command has 30 s.
  - Success has no words of its own, so an answer that tells of no failure is read as exit code 0.
  - Output that has a line `[stderr]` is taken for stderr from there on.
findings:
  - finding: After a timeout, the model gets nothing of what the command printed.
    fixtures: [output-after-kill, output-partial-line-after-kill]
    command: "`echo early; echo warn >&2; printf 'Continue?'; sleep 99`"
    seen: only `Command timed out after 30000ms`
  - finding: With `--acp`, Cline ignores SIGTERM, and its command runs on.
    fixtures: [cancel-client-terminated]
    command: "`sleep 163; echo`, then SIGTERM to Cline"
    seen: both live on, the command until its timeout; as `cline PROMPT`, both end
  - finding: A closed terminal ends Cline and leaves its command running. With `--acp`, so does Ctrl-C.
    fixtures: [host-end-ctrl-c, host-end-hang-up]
    command: "`sleep 163; echo`, then SIGINT or SIGHUP to Cline's process group"
    seen: "`sleep 163` is alive 14 s later; as `cline PROMPT`, only after SIGHUP"
  - finding: After a cancel, the model gets nothing of what the command printed.
    fixtures: [cancel-keeps-output]
    command: "`echo early; sleep 20`, cancelled after 2 s"
    seen: only `Command was aborted`
  - finding: Output goes to sockets, which `/dev/stdout` cannot open.
    fixtures: [output-dev-stdout]
    command: "`echo x >/dev/stdout`"
    seen: "`No such device or address`, and exit code 1"
  - finding: Output is cut twice, and the mark counts only the second cut.
    fixtures: [output-truncation-true-count]
    command: "`yes | head -c 3000000; exit 3`"
    seen: about 8,000 characters, and `[truncated 40177 chars]`
  - finding: A timeout kills with no warning.
    fixtures: [signal-term-before-kill, signal-term-reaches-children]
    command: "`trap 'touch cleaned' TERM INT HUP; sleep 98 & wait`"
    seen: "`cleaned` never appears"
  - finding: A timeout ends only the process group.
    fixtures: [timeout-daemon, timeout-detached-child]
    command: "`setsid sleep 160 >/dev/null 2>&1 & sleep 97`"
    seen: "`sleep 160` lives on"
  - finding: Nothing ends a job left with `&`.
    fixtures: [session-end-cleans-strays]
    command: "`sleep 162 >/dev/null 2>&1 &`, then close Cline's input"
    seen: "`sleep 162` lives on"
  - finding: The error for a malformed call does not say what is wrong.
    fixtures: [call-argument-missing, call-argument-misnamed]
    command: '`run_commands` with `{}`, or with `{"cmd": ["echo hi"]}`'
    seen: '`{"error":"✖ Invalid input"}`; it does run `{"cmd": "echo hi"}`'
  - finding: Launched with no locale, it gives commands none.
    fixtures: [host-no-locale]
    command: "`locale charmap`, with `LANG`, `LC_CTYPE` and `LC_ALL` unset"
    seen: "`ANSI_X3.4-1968`, which is ASCII"
  - finding: Once the session's folder has been moved, no command runs.
    fixtures: [cwd-workspace-moved]
    command: "`mv \"$PWD\" \"$PWD-moved\"`, then `true`, then `cd / && echo hi`"
    seen: "`ENOENT: no such file or directory, posix_spawn '/bin/bash'` for both"
