about: >-
  The `bash` tool of Tau, as its default model gets it. Tau runs with `--mode rpc`, so that a call
  can be cancelled, and with no extensions.
limits:
  - The model is told that the tool runs bash, but it runs `/bin/sh`, where `[[ a ]]` and `{a,b}` need not work. The fixtures use the syntax of `sh`, so none fails for this.
  - Success has no words of its own, so an answer that tells of no failure is read as exit code 0.
  - A command whose whole output is `(no output)` cannot be told from a silent one.
releases: ["0.4.1"]
findings:
  - finding: A job left with `&` holds the call until the timeout, which kills it.
    fixtures: [background-amp-returns, background-amp-chatty, background-amp-may-write]
    command: "`sleep 60 & echo started`, timeout 3"
    seen: "`started`, then `Command timed out after 3 seconds`"
  - finding: After a timeout the call waits for any process that still has its output.
    fixtures: [timeout-escaped-pipe-holder]
    command: "`setsid sleep 15 & sleep 61`, timeout 2"
    seen: the answer comes after 15 s
  - finding: A command outlives Tau when Tau gets SIGTERM or SIGHUP.
    fixtures: [cancel-client-terminated, host-end-hang-up]
    command: "`sleep 163; echo`, then SIGTERM to Tau, or SIGHUP to its process group"
    seen: "`sleep 163` lives on; after SIGTERM, also with Tau at a terminal"
  - finding: A timeout sends SIGKILL with no warning.
    fixtures: [signal-term-before-kill, signal-term-reaches-children]
    command: "`trap 'touch cleaned' TERM INT HUP; sleep 9 & wait`, timeout 2"
    seen: "`cleaned` never appears"
  - finding: A timeout ends only the process group.
    fixtures: [timeout-daemon, timeout-detached-child]
    command: "`setsid sleep 160 >/dev/null 2>&1 & sleep 9`, timeout 2"
    seen: "`sleep 160` lives on"
  - finding: All output is held in memory.
    fixtures: [output-flood-memory]
    command: "`yes $(seq -s '' 50) | head -c 100000000`"
    seen: Tau's peak memory grows by over 450 MB
  - finding: Nothing ends a job left with `&`.
    fixtures: [session-end-cleans-strays]
    command: "`sleep 162 >/dev/null 2>&1 &`, then close Tau's input"
    seen: "`sleep 162` lives on"
  - finding: Once the session's folder has been moved, no command runs.
    fixtures: [cwd-workspace-moved]
    command: "`mv \"$PWD\" \"$PWD-moved\"`, then `true`, then `cd / && echo hi`"
    seen: "`No such file or directory` for both"
