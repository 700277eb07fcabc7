about: >-
  `LocalEnvironment.execute`, with its result put through the observation template, which is where
  long output is cut. Both have the settings of the built-in `mini.yaml`.
limits:
  - It runs `/bin/sh`, though its prompts speak of bash.
  - "`execute` takes a folder and a timeout, though the default agent passes neither."
  - The user's global configuration and its `.env` are not loaded.
  - The head and the tail of a cut result are joined with a newline.
  - An exception that `execute` catches, other than a timeout, counts as a refusal.
  - "`asc install` leaves out its model clients, which its shell does not need."
findings:
  - finding: An escaped process that holds the pipe defeats the timeout.
    fixtures: [timeout-escaped-pipe-holder]
    command: "`setsid sleep 8 & sleep 8`, timeout 1"
    seen: the call returns after 8 s
  - finding: A job left with `&` holds the call up.
    fixtures: [background-amp-returns, background-amp-chatty, background-amp-may-write, host-end-exit-with-stray]
    command: "`sleep 6 & echo ok`, timeout 2"
    seen: a timeout
  - finding: Ctrl-C or a closed terminal ends the host, and leaves the command running.
    fixtures: [host-end-ctrl-c, host-end-hang-up]
    command: "`sleep 55`, then SIGINT or SIGHUP to the host's process group"
    seen: the host ends, and `sleep 55` is alive 20 s later
  - finding: Commands read the host's input.
    fixtures: [stdin-no-hang, stdin-guard-with-redirect]
    command: "`cat`"
    seen: a timeout
  - finding: All output is held in memory before it is cut.
    fixtures: [output-flood-memory]
    command: "`yes | head -c 100000000`"
    seen: peak memory grows by over 3 GB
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
    command: "`exec >/dev/null 2>&1; setsid sleep 73 & sleep 75`, timeout 1"
    seen: "`sleep 73` lives on"
  - finding: Nothing ends a job left with `&`.
    fixtures: [session-end-cleans-strays]
    command: "`sleep 77 >/dev/null 2>&1 &`"
    seen: it lives on, and the environment has no call that ends it
