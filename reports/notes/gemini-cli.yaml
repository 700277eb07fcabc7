about: >-
  The shell tool of `@google/gemini-cli-core`, called through its `ToolExecutor`. The adapter reads
  the text that a model would be given, including the executor's cut at 40,000 characters. These
  classes are internal to Gemini CLI: [`agent/gemini-cli`](agent-gemini-cli.md) tests the whole
  product.
unpublished: the newest `@google/gemini-cli-core` that we could install, 0.61.0, is far behind Gemini CLI 0.72.0
options:
  package: the package's folder; by default the nearest in `node_modules`, from the current folder up
  mode: "`pipes` (default), or `terminal`, which is the default of the interactive CLI"
limits:
  - The policy engine, approval and sandboxes are not involved.
  - The only timeout is the setting `shellToolInactivityTimeout`, which each output resets.
  - "`poll` calls `list_background_processes` and `read_background_output`, which gives a log's last 100 lines."
  - The model has no tool that stops a job, so `stop` and `close` call `ShellExecutionService.kill`, as the CLI does when it exits. `stop` then waits up to 5 s for the job to be listed as ended.
  - Where `GITHUB_SHA` is set or `SURFACE` is `Github`, Gemini CLI filters the environment, so `inherits-env` is not declared. Nor is `keeps-strays` on a terminal, where a `nohup` job races with the hang-up.
  - A command whose whole output is `(empty)` cannot be told from a silent one.
  - The findings are of 0.61.0, on pipes. `background-result-after-exit` can pass on a busy machine, where its job takes more than 200 ms.
findings:
  - finding: It waits for the output to close, not for the shell.
    fixtures: [background-amp-returns, background-amp-may-write, background-exit-with-stray]
    command: "`sleep 20 & echo done`, timeout 3"
    seen: a timeout
  - finding: So a process that escapes the kill holds up a timeout.
    fixtures: [timeout-escaped-pipe-holder]
    command: "`(setsid sleep 8 &); sleep 20`, timeout 1"
    seen: an answer after 8 s
  - finding: SIGKILL is skipped once the shell has gone.
    fixtures: [timeout-stubborn-child]
    command: "`(trap '' TERM; exec sleep 12) >/dev/null 2>&1 & wait`, timeout 1"
    seen: "`sleep 12` lives on"
  - finding: A job that ends within 200 ms is lost.
    fixtures: [background-result-after-exit]
    command: "`echo a; exit 3` as a job"
    seen: still `RUNNING` seconds later, and `Log is empty.`
  - finding: The cut can split a surrogate pair.
    fixtures: [output-truncation-char-boundary]
    command: "`x` and 300,000 emoji"
    seen: text that is not well formed
  - finding: A NUL byte near the start hides the output.
    fixtures: [output-nul-byte]
    command: '`printf ''a\0b\n''`'
    seen: "`Output: (empty)`"
  - finding: Leading spaces are dropped.
    fixtures: [output-leading-whitespace]
    command: "`echo '  a'`"
    seen: "`Output: a`"
  - finding: Output goes to sockets, which `/dev/stdout` cannot open.
    fixtures: [output-dev-stdout]
    command: "`echo x >/dev/stdout`"
    seen: "`No such device or address`, exit code 1"
  - finding: A flood costs far more memory than its 16 MB buffer.
    fixtures: [output-flood-memory]
    command: "`yes | head -c 300000000`"
    seen: 561 MB of growth
  - finding: Command substitution is refused.
    fixtures: [shell-command-substitution]
    command: "`echo $(echo a)`"
    seen: "`Command injection detected`"
    design: true
  - finding: Stopping a job sends SIGKILL with no warning.
    fixtures: [signal-term-before-stop]
    command: "`trap 'touch cleaned' TERM INT HUP; sleep 9 & wait` as a job"
    seen: "`cleaned` never appears"
  - finding: What a finished command left is not ended.
    fixtures: [background-stop-after-launcher-exit, session-end-cleans-strays]
    command: "`sleep 1; sleep 12 >/dev/null 2>&1 &` as a job, then `kill`"
    seen: "`sleep 12` lives on"
  - finding: A timeout misses a daemon.
    fixtures: [timeout-daemon]
    command: "`(setsid sleep 8 >/dev/null 2>&1 &); sleep 20`, timeout 1"
    seen: "`sleep 8` lives on"
