about: >-
  `command/exec` of `codex app-server`, an experimental API through which a client runs a command.
  It is not the tool that Codex's model gets, which [`agent/codex`](agent-codex.md) tests. Each
  session is a new server, with a temporary `CODEX_HOME` and with analytics, update checks and
  plugins off.
options:
  executable: the program; by default `codex` on PATH
  sandbox: "the `sandboxPolicy` of every command, with the network allowed: `dangerFullAccess` (default), `workspaceWrite`, `externalSandbox`, in which `asc` adds none, or `readOnly`, in which the probe cannot run"
limits:
  - "The policy changes the verdicts: Codex's sandbox ends every process that a command started. The whole suite has been run only with `dangerFullAccess`."
  - "`command/exec` takes arguments and no shell, so the adapter passes the one that `asc` names."
  - A job is a request with `disableTimeout`, and with its input and output streamed. A cancel and a stop are `command/exec/terminate`.
  - No field tells a timeout from `exit 124`. The adapter reports a timeout when the code is 124 and the deadline has passed.
  - A `run` without a terminal uses the buffered answer, which Codex decodes. Jobs and terminals are streamed as bytes, which the adapter decodes as UTF-8, so their decoding is not under test.
  - The cap on output is Codex's default. A client can lift it with `disableOutputCap`.
  - Codex names no signal. A command that a signal ended has only its exit code.
findings:
  - finding: One invalid byte garbles the valid UTF-8 around it.
    fixtures: [output-invalid-utf8]
    command: '`printf ''a\377b caf\303\251\n''`'
    seen: "`aÿb cafÃ©`"
    since: "0.116.0 or earlier"
  - finding: That happens too when the cut at 1 MiB falls inside a character.
    fixtures: [output-truncation-whole-characters]
    command: over 1 MiB of `€`
    seen: "`â‚¬` throughout"
  - finding: The buffered answer is cut at 1 MiB with no flag or mark, and the end is what is lost. Only streamed output has `capReached`.
    fixtures: [output-truncation-flagged, output-truncation-keeps-tail]
    command: "`yes | head -c 2000000; echo LAST`"
    seen: exit code 0 and 1,048,576 bytes, without `LAST`
    documented: https://github.com/openai/codex/blob/001667bd6b346c2fd36c31925ded2070994b3a35/codex-rs/app-server/README.md#example-one-off-command-execution
    since: "0.116.0 or earlier"
  - finding: Streamed output stops at 1 MiB, so a job's later lines never come.
    fixtures: [background-log-keeps-tail]
    command: "`yes | head -c 2000000; echo LAST`, streamed"
    seen: "`capReached`, and no `LAST`"
    design: true
    documented: https://github.com/openai/codex/blob/001667bd6b346c2fd36c31925ded2070994b3a35/codex-rs/app-server/README.md#example-one-off-command-execution
  - finding: Without a sandbox, a command's children outlive a server that SIGINT or SIGHUP ends.
    fixtures: [host-end-ctrl-c, host-end-hang-up]
    command: "`sleep 71; echo done`; then either signal to the server's process group"
    seen: "`sleep 71` lives on; after SIGTERM, or under `workspaceWrite`, it does not"
    since: "0.116.0 or earlier"
  - finding: Closing a terminal's input adds a newline to it.
    fixtures: [pty-stdin-ends]
    command: "`wc -c` with `tty`, sent `two` with `closeStdin`"
    seen: "`4`"
  - finding: A timeout and `terminate` kill with no warning.
    fixtures: [signal-term-before-kill, signal-term-before-stop, signal-term-reaches-children]
    command: "`trap 'touch cleaned' TERM; sleep 20 & wait`"
    seen: "`cleaned` never appears"
  - finding: Without a sandbox, a process that left the process group outlives a timeout.
    fixtures: [timeout-detached-child, timeout-daemon]
    command: "`setsid sh -c 'sleep 6; touch late' >/dev/null 2>&1 & wait`, timeout 4"
    seen: "`late` appears; under `workspaceWrite` it does not"
  - finding: Under `workspaceWrite`, commands start with SIGPIPE ignored.
    fixtures: []
    command: "`yes | head -1`"
    seen: "`yes: standard output: Broken pipe`"
  - finding: Under `workspaceWrite`, a timeout leaves folders in the workspace.
    fixtures: []
    command: "`sleep 20`, timeout 3"
    seen: an empty `.agents`, `.aws`, `.codex` and `.git`
  - finding: A missing folder is not named.
    fixtures: [cwd-param-missing-named]
    command: "`echo ran`, with a `cwd` that does not exist"
    seen: "`failed to spawn command: No such file or directory`"
  - finding: Launched with no locale, it gives commands none.
    fixtures: [host-no-locale]
    command: "`locale charmap`, with `LANG`, `LC_CTYPE` and `LC_ALL` unset"
    seen: "`ANSI_X3.4-1968`, which is ASCII"
