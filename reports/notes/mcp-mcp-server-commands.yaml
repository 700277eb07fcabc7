about: >-
  The `run_command` tool of mcp-server-commands, which runs with no arguments and no settings.
limits:
  - The verdicts are on 0.5.0, the only release that could be had from npm. Later ones, such as 0.8.2, have another tool in its place, `run_process`. Those were not run. What the findings say of them is read from later source.
  - The tool has no timeout, so the fixtures on timeouts are not run. A call that does not end is cancelled, which MCP allows a server to ignore.
findings:
  - finding: A cancel ends nothing, and it has no timeout. Later source has one, which signals the process group.
    fixtures: [cancel-notice-heeded]
    command: "`sleep 71 & sleep 4; touch late; wait`, cancelled after 1 s"
    seen: "`late` appears, and `sleep 71` lives on"
  - finding: A command's input stays open if `stdin` is missing or empty. Later source gives it `/dev/null`.
    fixtures: [stdin-no-hang, stdin-guard-with-redirect, stdin-delivered]
    command: "`cat`, with no `stdin` or an empty one"
    seen: no answer
  - finding: Input that a command does not read crashes the server.
    fixtures: [stdin-unread]
    command: "`true`, with 1 MB of `stdin`"
    seen: the server exits with an unhandled `EPIPE`
  - finding: It waits for the output to close, not for the shell.
    fixtures: [background-amp-returns, background-amp-chatty, background-amp-may-write]
    command: "`sleep 60 & echo started`"
    seen: no answer while `sleep 60` runs
  - finding: A command is killed once it has printed 1 MiB. Later source has no such limit.
    fixtures: [exit-code-after-long-output, output-truncation-keeps-tail]
    command: "`seq 400000; touch done`"
    seen: "`stdout maxBuffer length exceeded` and the first 1 MiB; `done` never appears"
  - finding: That limit can cut a surrogate pair in two.
    fixtures: [output-truncation-char-boundary]
    command: "`x` and 600,000 emoji, on one line"
    seen: the output ends with `\ud83d`
  - finding: Commands outlive the server.
    fixtures: [cancel-client-terminated, session-end-cleans-strays]
    command: "`sleep 63; echo`, then SIGTERM to the server; `sleep 62 >/dev/null 2>&1 &`, then close its input"
    seen: each `sleep` lives on
  - finding: A failure has no exit code. Later source gives one.
    fixtures: [exit-code-number]
    command: "`exit 3`"
    seen: only `Command failed`, and the command
  - finding: Commands share the server's process group and terminal. Later source gives each a session of its own.
    fixtures: [signal-own-group-spares-host, host-terminal-apart]
    command: "`kill 0`; `echo x >/dev/tty`"
    seen: the server dies of SIGTERM; the text is on its terminal
  - finding: The error for a missing `workdir` blames the shell.
    fixtures: [cwd-param-missing-named]
    command: "`pwd` with the `workdir` `/nowhere`"
    seen: "`spawn /bin/sh ENOENT`"
  - finding: A command cannot open `/dev/stdout`, since its output is a socket.
    fixtures: [output-dev-stdout]
    command: "`echo x >/dev/stdout`"
    seen: "`No such device or address`"
  - finding: Launched with no locale, it gives commands none.
    fixtures: [host-no-locale]
    command: "`locale charmap`, with `LANG`, `LC_CTYPE` and `LC_ALL` unset"
    seen: "`ANSI_X3.4-1968`, which is ASCII"
