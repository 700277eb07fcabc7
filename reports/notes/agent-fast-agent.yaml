about: >-
  `shell` and `process`, which fast-agent's model calls from Python in `exec_sandbox`. That is the
  default for all but a few models. It runs as `fast-agent acp --shell --no-permissions`, and runs
  each command itself.
limits:
  - What the model sees depends on its script. This one gives stdout, stderr and the status as one text.
  - >-
    Now and then it dies of SIGABRT or SIGSEGV as it exits, which fails whichever fixture was running.
    In this row that struck four, and they have the verdicts of a second run. Its sandbox,
    pydantic-monty 1.8.0b4, did the same by itself in 7 of 514 runs on a busy machine.
  - It asks for a newer `certifi` than could be had, and runs with 2026.10.19.post1.
  - In 0.10.48 the model calls `bash` and `process` itself, and cannot set a timeout. Releases between that and 0.12.0 have not been run.
releases: ["0.10.48"]
findings:
  - finding: A command inherits fast-agent's own input, which is the ACP client's pipe.
    fixtures: [stdin-no-hang, stdin-guard-with-redirect]
    command: "`cat`"
    seen: "`Resource temporarily unavailable`"
  - finding: A command outlives fast-agent when that gets SIGTERM or SIGHUP.
    fixtures: [cancel-client-terminated, host-end-hang-up]
    command: "`true; sleep 71; echo`, then either signal to fast-agent"
    seen: "`sleep 71` lives on"
  - finding: A timeout sends no SIGKILL once the shell has gone.
    fixtures: [timeout-stubborn-child]
    command: a script with `(trap '' TERM HUP; exec sleep 71) >/dev/null 2>&1 & sleep 73`, timeout 2
    seen: "`timed_out`, and `sleep 71` lives on"
  - finding: A job's output is read by bytes, which breaks characters.
    fixtures: [background-utf8-across-polls]
    command: "`printf 'ready\\n\\342\\202'; sleep 4; printf '\\254\\n'` as a job, with `status` after the pause"
    seen: U+FFFD twice, in place of `€`
  - finding: A long answer is cut by bytes, which breaks characters.
    fixtures: [output-truncation-whole-characters]
    command: one line of 30,000 `€`
    seen: U+FFFD twice
  - finding: Only the first 2 MiB of a job's output are kept.
    fixtures: [background-log-keeps-tail]
    command: 3 MB from `yes`, then `echo LAST; sleep 99`, as a job
    seen: neither `status` nor `read_output` has `LAST`
  - finding: After a cancel, the model gets nothing of what the command printed.
    fixtures: [cancel-keeps-output]
    command: "`echo early; sleep 30`, cancelled after 2 s"
    seen: only `The user interrupted this tool call`
  - finding: A timeout ends only the process group.
    fixtures: [timeout-daemon, timeout-detached-child]
    command: a script with `setsid sleep 72 >/dev/null 2>&1 & sleep 73`, timeout 2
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
  - finding: Its record of the session, in the workspace, gains several files with each call.
    fixtures: [session-no-file-pileup]
    command: "`echo ok` ten times, then close its input"
    seen: 94 files under `.fast-agent`
    design: true
