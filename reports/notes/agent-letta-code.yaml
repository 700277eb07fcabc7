about: >-
  The `Bash` tool of Letta Code, with `Read` for a job's log and `TaskStop` to stop it, as a Claude
  model gets them. Letta Code runs headless, with a new agent on its local backend, which needs no
  login. OpenAI's models get another shell tool, which is not run.
limits:
  - It was run on Node.js 24.16, though its package asks for 24.22 or later. The findings were also seen on 24.24.
  - No answer is flagged as an error, so output that begins like `Exit code` and a number is read as a failure.
  - A command that still runs after 10 s becomes a job, and is followed through its log.
  - A command whose whole output is `(Command completed with no output)` cannot be told from a silent one.
findings:
  - finding: A job left with `&` keeps its command running, and a timeout then kills it.
    fixtures: [background-amp-returns, background-amp-chatty, background-amp-may-write, background-exit-with-stray]
    command: "`tail -f /dev/null & echo started`, timeout 3000"
    seen: "`Command timed out after 3000ms`, also at a terminal; with no timeout, `Command is still running` after 10 s"
  - finding: For the same reason, the notice of a job's end waits for the job's children.
    fixtures: [background-notice-child-writes]
    command: "`(for i in $(seq 300); do echo tick; sleep 0.1; done) & sleep 1` as a job; then end the turn"
    seen: the notice after 31 s
  - finding: A command of the wrong type gets an exception's message.
    fixtures: [call-argument-mistyped]
    command: '`Bash` with `{"command": ["echo hi"]}`'
    seen: "`input.startsWith is not a function`, not flagged as an error"
  - finding: "`TaskStop` sends only SIGTERM, and reports success."
    fixtures: [background-stop-term-ignored]
    command: "`trap '' TERM; sleep 71; echo` as a job, then `TaskStop`"
    seen: "`Process killed successfully`, and `sleep 71` lives on"
  - finding: Jobs outlive Letta Code.
    fixtures: [background-session-end-cleanup, background-session-end-term-ignored, session-end-cleans-strays]
    command: "`sleep 72` as a job, then close its input, or `/exit` at a terminal"
    seen: "`sleep 72` lives on"
  - finding: Death by a signal does not say which.
    fixtures: [exit-signal-named]
    command: "`echo x; kill -9 $$`"
    seen: "`Terminated by signal before exiting`"
  - finding: Of a long successful output, the model gets only the start and the path of a file.
    fixtures: [output-truncation-keeps-tail]
    command: "`seq 30000`"
    seen: the numbers up to 527
    design: true
  - finding: All of stdout comes before stderr.
    fixtures: [output-stream-order]
    command: "`echo 1; echo 2 >&2; echo 3`"
    seen: "`1`, `3`, `2`"
  - finding: Output goes to sockets, which `/dev/stdout` cannot open.
    fixtures: [output-dev-stdout]
    command: "`echo x >/dev/stdout`"
    seen: "`No such device or address`, and exit code 1"
  - finding: A timeout ends only the process group.
    fixtures: [timeout-daemon, timeout-detached-child]
    command: "`setsid tail -f /dev/null >/dev/null 2>&1 & tail -f /dev/null`, timeout 2000"
    seen: the first `tail` lives on
  - finding: A command outlives Letta Code when that gets SIGTERM.
    fixtures: [cancel-client-terminated]
    command: "`tail -f /etc/passwd >/dev/null; echo`, then SIGTERM to `letta`"
    seen: "`tail` lives on"
  - finding: With `--input-format stream-json`, Ctrl-C or a closed terminal ends Letta Code and leaves its command running.
    fixtures: [host-end-ctrl-c, host-end-hang-up]
    command: "`tail -f /etc/passwd >/dev/null; echo`, then SIGINT or SIGHUP to the process group of `letta`"
    seen: "`tail` is alive 12 s later; as `letta -p PROMPT`, SIGINT does end it"
  - finding: The tool named `Bash` runs whatever `SHELL` names.
    fixtures: [host-shell-variable-other, host-shell-variable-stale]
    command: "`[[ a ]]` with `SHELL=/bin/dash`; `echo ok` with `SHELL=/no/such/bash`"
    seen: "`[[: not found`; `Executable not found`"
  - finding: All output is held in memory.
    fixtures: [output-flood-memory]
    command: "`yes $(seq -s '' 50) | head -c 200000000`"
    seen: its peak memory grows by about 1 GB
  - finding: Launched with no locale, it gives commands none.
    fixtures: [host-no-locale]
    command: "`locale charmap`, with `LANG`, `LC_CTYPE` and `LC_ALL` unset"
    seen: "`ANSI_X3.4-1968`, which is ASCII"
