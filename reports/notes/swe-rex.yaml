about: >-
  `execute` of SWE-ReX's `LocalRuntime`, the class that also serves its remote deployments. Each
  command runs in a fresh `/bin/sh`.
limits:
  - SWE-ReX is a runtime, not an agent. An agent built on it may cut output or wrap commands.
  - "`Command.env` is the whole environment, so the adapter adds a command's variables to the session's."
  - Calls made together share an event loop, as in its server. `execute` blocks that loop, so they run in turn.
findings:
  - finding: A timeout kills only the shell.
    fixtures: [timeout-process-tree, timeout-amp-child, timeout-daemon, timeout-detached-child, timeout-orphaned-child, timeout-stubborn-child, timeout-term-ignored, host-without-ps, host-end-exit-after-timeout]
    command: "`sleep 71 & sleep 75`, timeout 1"
    seen: both live on
  - finding: A timeout loses the output.
    fixtures: [output-after-kill, output-partial-line-after-kill]
    command: "`echo early; sleep 5`, timeout 1"
    seen: "`CommandTimeoutError`, without `early`"
  - finding: A job left with `&` holds the call up.
    fixtures: [background-amp-returns, background-amp-chatty, background-amp-may-write, host-end-exit-with-stray]
    command: "`sleep 6 & echo ok`, timeout 2"
    seen: a timeout
  - finding: Commands read the host's input.
    fixtures: [stdin-no-hang, stdin-guard-with-redirect]
    command: "`cat`"
    seen: a timeout
  - finding: Output has no cap.
    fixtures: [output-flood-bounded, output-flood-memory]
    command: "`yes | head -c 100000000`"
    seen: all of it is returned
  - finding: Commands share the host's process group.
    fixtures: [signal-own-group-spares-host]
    command: "`kill -TERM 0`"
    seen: the Python process dies
  - finding: A timeout sends SIGKILL with no warning.
    fixtures: [signal-term-before-kill, signal-term-reaches-children]
    command: '`exec sh -c ''trap "touch cleaned; exit" TERM INT HUP; sleep 3 & wait''`, timeout 1'
    seen: "`cleaned` never appears"
  - finding: "`close` leaves a job left with `&`."
    fixtures: [session-end-cleans-strays]
    command: "`sleep 77 >/dev/null 2>&1 &`"
    seen: it lives on
  - finding: Commands can write to the host's terminal.
    fixtures: [host-terminal-apart]
    command: "`echo MARK >/dev/tty`"
    seen: "`MARK` on the host's screen, and not in the result"
