about: >-
  `LocalShellBackend.execute`, which is what the agent's `execute` tool calls. It runs each command
  in a fresh `/bin/sh`. By default commands get no variables at all, not even `PATH`, so the adapter
  passes `inherit_env=True`, or else a fixture's whole environment as `env`.
limits:
  - The middleware above the backend is not driven. It adds a status line, and can move a long result to a file.
  - Streams are told apart by the tag `[stderr]`, so a line of stdout that begins with it is taken for the start of stderr.
  - Timeouts are rounded up to whole seconds.
  - "`Error executing command (…)`, the backend's report of its own exception, counts as a refusal."
  - Calls made together each have a thread, as LangGraph gives them.
  - A cancel is that of the asyncio task of `aexecute`, which then has no result. In 0.7.32 nothing interrupts a call.
findings:
  - finding: A job left with `&` holds the call up.
    fixtures: [background-amp-returns, background-amp-chatty, background-amp-may-write, host-end-exit-with-stray]
    command: "`sleep 6 & echo ok`, timeout 2"
    seen: a timeout
  - finding: All output is held in memory before it is cut.
    fixtures: [output-flood-memory]
    command: "`yes | head -c 100000000`"
    seen: peak memory grows by about 290 MB
  - finding: The cap drops the end.
    fixtures: [output-truncation-keeps-tail]
    command: "`seq 100000; echo last`"
    seen: the first 100,000 bytes
  - finding: Carriage returns are lost.
    fixtures: [output-carriage-return]
    command: '`printf ''a\r\nb''`'
    seen: '`a\nb`'
  - finding: A timeout sends SIGKILL with no warning.
    fixtures: [signal-term-before-kill, signal-term-reaches-children]
    command: '`exec sh -c ''trap "touch cleaned; exit" TERM INT HUP; sleep 3 & wait''`, timeout 1'
    seen: "`cleaned` never appears"
  - finding: A timeout ends only the process group.
    fixtures: [timeout-detached-child, timeout-daemon]
    command: "`setsid sleep 73 & sleep 75`, timeout 1"
    seen: "`sleep 73` lives on"
  - finding: Nothing ends a job left with `&`.
    fixtures: [session-end-cleans-strays]
    command: "`sleep 77 >/dev/null 2>&1 &`"
    seen: it lives on, and the backend has no call that ends it
  - finding: Once the session's folder has been moved, no command runs.
    fixtures: [cwd-workspace-moved]
    command: "`mv \"$PWD\" \"$PWD-moved\"`, then `true`, then `cd / && echo hi`"
    seen: "`FileNotFoundError` for both"
  - finding: A hang-up ends the host, and leaves the command running.
    fixtures: [host-end-hang-up]
    command: "`sleep 55`, timeout 40, and SIGHUP to the host's process group"
    seen: it lives on 20 s later
