about: >-
  The `bash` tool of pi, as its model gets it. pi runs with `--mode rpc`, so that a call can be
  cancelled, and with no extensions and no saved session.
limits:
  - Success has no words of its own, so an answer that tells of no failure is read as exit code 0.
  - A command whose whole output is `(no output)` cannot be told from a silent one.
  - Releases before 0.74.0 are installed from `@mariozechner/pi-coding-agent`.
releases: ["0.73.1", "0.74.0", "0.79.3", "0.83.0", "0.84.4", "0.99.1", "1.4.0", "1.6.0", "1.9.1", "1.11.0"]
varies:
  output-flood-memory: it fails when the disk is slower than the flood, which takes a busy machine
findings:
  - finding: With `--mode rpc`, a command outlives pi when that gets SIGINT. SIGTERM and SIGHUP do end it.
    fixtures: [host-end-ctrl-c]
    command: "`true; sleep 72; echo`, then SIGINT to pi's process group"
    seen: pi exits, and `sleep 72` lives on
  - finding: A flood is held in memory for as long as the file that saves it lags behind.
    fixtures: [output-flood-memory]
    command: 200 MB of lines, three times, while other programs keep the disk and the cores busy
    seen: 62, 139 and 171 MB of growth; about 50 MB without them
  - finding: A job left with `&` dies at its next write.
    fixtures: [background-amp-may-write]
    command: "`(sleep 1; echo late; touch written) &`"
    seen: "`written` never appears"
  - finding: Output goes to sockets, which `/dev/stdout` cannot open.
    fixtures: [output-dev-stdout]
    command: "`echo x >/dev/stdout`"
    seen: "`No such device or address`, and exit code 1"
  - finding: A timeout sends SIGKILL with no warning.
    fixtures: [signal-term-before-kill, signal-term-reaches-children]
    command: "`trap 'touch cleaned' TERM INT HUP; sleep 9 & wait`, timeout 2"
    seen: "`cleaned` never appears"
  - finding: A timeout ends only the process group.
    fixtures: [timeout-daemon, timeout-detached-child]
    command: "`setsid sleep 60 >/dev/null 2>&1 & sleep 9`, timeout 2"
    seen: "`sleep 60` lives on"
  - finding: Nothing ends a job left with `&`.
    fixtures: [session-end-cleans-strays]
    command: "`sleep 62 >/dev/null 2>&1 &`, then quit pi"
    seen: "`sleep 62` lives on"
  - finding: Launched with no locale, it gives commands none.
    fixtures: [host-no-locale]
    command: "`locale charmap`, with `LANG`, `LC_CTYPE` and `LC_ALL` unset"
    seen: "`ANSI_X3.4-1968`, which is ASCII"
  - finding: Once the session's folder has been moved, no command runs.
    fixtures: [cwd-workspace-moved]
    command: "`mv \"$PWD\" \"$PWD-moved\"`, then `true`, then `cd / && echo hi`"
    seen: "`Working directory does not exist` for both"
  - finding: A child that keeps printing holds the call until its timeout, and the answer says so.
    fixtures: [background-amp-chatty]
    command: "`(while :; do echo tick; sleep 0.02; done) & echo started`, timeout 4"
    seen: "`Command timed out after 4 seconds. The shell exited with code 0 after 0 seconds`"
    design: true
