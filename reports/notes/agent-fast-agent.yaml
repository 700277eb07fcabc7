about: >-
  The `bash` and `process` tools of fast-agent, as a model gets them unless it has a tool set of its
  own, as some of OpenAI's and xAI's do. It runs as `fast-agent acp --shell --no-permissions`. The
  client offers no terminal, so fast-agent runs each command itself.
limits:
  - The model cannot set a timeout. A command becomes a job after 30 s, and is then stopped with `process`.
  - Stderr comes in the same text as stdout, after the tag `[stderr]`, which is cut wherever it stands.
  - Each answer loses the output's last newline, so a line that arrives over two looks at a job is read as two.
findings:
  - finding: A command inherits fast-agent's own input, which is the ACP client's pipe.
    fixtures: [stdin-no-hang, stdin-guard-with-redirect]
    command: "`cat`"
    seen: "`Resource temporarily unavailable`"
  - finding: A command outlives fast-agent when that gets SIGTERM.
    fixtures: [cancel-client-terminated]
    command: "`sleep 77; echo`, then SIGTERM to fast-agent"
    seen: "`sleep 77` lives on"
  - finding: "`stop` sends no SIGKILL once the shell has gone."
    fixtures: [timeout-stubborn-child]
    command: a script with `(trap '' TERM HUP; exec sleep 71) >/dev/null 2>&1 & sleep 73`, then `stop`
    seen: "`terminated`, and `sleep 71` lives on"
  - finding: Output is cut and read by bytes, which breaks characters.
    fixtures: [background-utf8-across-polls, output-truncation-whole-characters]
    command: "`printf 'ready\\n\\342\\202'; sleep 4; printf '\\254\\n'` as a job, with `status` before and after the pause"
    seen: U+FFFD twice, in place of `€`
  - finding: Only the first 2 MiB of a job's output are kept.
    fixtures: [background-log-keeps-tail]
    command: 3 MB from `yes`, then `echo LAST; sleep 99`, as a job
    seen: neither `status` nor `read_output` has `LAST`
  - finding: After a cancel, the model gets nothing of what the command printed.
    fixtures: [cancel-keeps-output]
    command: "`echo early; sleep 30`, cancelled after 2 s"
    seen: only `The user interrupted this tool call`
  - finding: "`stop` ends only the process group."
    fixtures: [timeout-daemon, timeout-detached-child]
    command: a script with `setsid sleep 72 >/dev/null 2>&1 & sleep 73`, then `stop`
    seen: "`sleep 72` lives on"
  - finding: Commands run in whatever `SHELL` names, and the model is told which.
    fixtures: [host-shell-variable-other]
    command: "`echo $0`, with `SHELL=/bin/sh`"
    seen: "`/bin/sh`"
    design: true
  - finding: Nothing ends a job that a script leaves with `&`.
    fixtures: [session-end-cleans-strays]
    command: a script with `sleep 176 >/dev/null 2>&1 &`, then close its input
    seen: "`sleep 176` lives on"
