about: >-
  `execute_shell_command` of the MCP server Serena, as its default interface offers it: from Python,
  in the tool `serena_repl`. Its dashboard and its usage reports are off, and the project is the
  fixture's workspace.
limits:
  - It has one timeout for all calls, 240 s by default. The profile sets it for each fixture, to at least 10 s.
  - It runs calls that are sent at once one after another.
  - A source file in the workspace makes it download a language server first. With no network, a setup that has a `.sh` file, such as `nvm-lazy`, can therefore end in an `error`.
  - The whole suite has been run only in the default mode.
findings:
  - finding: A timeout ends nothing.
    fixtures: [timeout-process-tree, timeout-amp-child, timeout-orphaned-child, timeout-stops-the-script, timeout-stubborn-child, timeout-term-ignored, timeout-daemon, timeout-detached-child, host-without-ps, signal-term-reaches-children, signal-term-before-kill, session-no-fd-leak-on-timeout]
    command: "`sleep 72`"
    seen: a timeout; it lives on, and its pipes stay open in the server
  - finding: A cancel ends nothing, and the next call waits for the timeout.
    fixtures: [cancel-notice-heeded]
    command: "`sleep 73`, cancelled; then `echo next`"
    seen: "`next`, once the timeout has passed"
  - finding: Commands outlive the server.
    fixtures: [cancel-client-terminated, session-end-cleans-strays]
    command: "`sleep 73`; then SIGTERM to the server"
    seen: it lives on
  - finding: A call's time in the queue counts against its timeout.
    fixtures: [parallel-own-clock]
    command: "`echo done`, sent at once with `sleep 16`"
    seen: a timeout for both
  - finding: A timeout drops the output so far.
    fixtures: [output-after-kill, output-partial-line-after-kill]
    command: "`echo early; sleep 72`"
    seen: only `Tool execution timed out`
  - finding: It waits for the output to close, not for the shell.
    fixtures: [background-amp-returns, background-amp-chatty, background-amp-may-write]
    command: "`sleep 71 & echo ok`"
    seen: a timeout
  - finding: Long output is dropped whole, with its exit code.
    fixtures: [output-truncation-keeps-tail, output-one-huge-line]
    command: "`seq 1 100000; exit 3`"
    seen: only `The answer is too long`
    design: true
  - finding: A flood grows its memory.
    fixtures: [output-flood-memory]
    command: "`yes | head -c 200000000`"
    seen: about 1 GB of growth
  - finding: Commands share the server's process group.
    fixtures: [signal-own-group-spares-host]
    command: "`sh -c 'kill -TERM 0'`"
    seen: the server dies
  - finding: Commands share the client's terminal.
    fixtures: [host-terminal-apart]
    command: "`echo MARK >/dev/tty`"
    seen: "`MARK` is on the client's screen"
  - finding: A carriage return is dropped.
    fixtures: [output-carriage-return]
    command: "`printf 'a\\r\\nb'`"
    seen: "`a\\nb`"
