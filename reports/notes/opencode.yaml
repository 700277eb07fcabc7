unpublished: opencode 2 has a new shell tool, and its row is [`agent/opencode`](agent-opencode.md)
about: >-
  The bash tool of opencode, as its model gets it. The adapter starts `opencode serve` and a
  scripted model, both on loopback, and reads the tool's result from the model's next request. The
  server has a random password, empty folders and none of the user's `OPENCODE_*` variables, and its
  updates, downloads and sharing are off.
options:
  executable: the program; by default `opencode` on PATH
limits:
  - The model speaks Anthropic's API, in which a tool's error is marked as one. Each command has a new conversation.
  - A cancel is the session's `abort`, counted from the start of the tool call. The model gets that call's result with the next prompt.
  - "`close` disposes of the workspace's instance, and leaves the server running."
  - A turn of the agent comes before each command, so deadlines get 5 s more.
  - A command whose whole output is `(no output)` cannot be told from a silent one.
  - The end of a long output is lost by a race, so `output-truncation-keeps-tail`, which tries eight times, may yet pass.
findings:
  - finding: The model is never told the exit code, which is only in metadata for the user interface.
    fixtures: [exit-code-exact]
    command: "`echo x; exit 3`, and `echo x`"
    seen: "the same result for both: `x`, and no error"
  - finding: The end of a long output is sometimes lost.
    fixtures: [output-truncation-keeps-tail]
    command: "`seq 1 30000; echo LAST`"
    seen: no `LAST` in 7 calls of 20
  - finding: It waits for the output to close, not for the shell.
    fixtures: [background-amp-returns, background-amp-may-write]
    command: "`sleep 20 & echo done`, timeout 3 s"
    seen: a timeout
  - finding: Death by a signal waits for the timeout, and loses the output.
    fixtures: []
    command: "`echo x; kill -9 $$`, timeout 4 s"
    seen: "after 4.2 s, only `Unknown: ChildProcess.kill`"
  - finding: A process that escapes the kill makes a timeout an error.
    fixtures: [timeout-escaped-pipe-holder]
    command: "`echo x; (setsid sleep 10 &); sleep 20`, timeout 1 s"
    seen: "after 4.2 s, only `Unknown: ChildProcess.kill`"
  - finding: SIGKILL is skipped once the shell has gone.
    fixtures: [timeout-stubborn-child]
    command: "`(trap '' TERM; exec sleep 12) >/dev/null 2>&1 & wait`, timeout 1 s"
    seen: "`sleep 12` lives on"
  - finding: A command outlives a server that gets SIGTERM.
    fixtures: [cancel-client-terminated]
    command: "`exec sleep 15`"
    seen: "`sleep 15` lives on"
  - finding: A timeout ends only the process group.
    fixtures: [timeout-detached-child, timeout-daemon]
    command: "`setsid sleep 8 >/dev/null 2>&1 & sleep 9`, timeout 1 s"
    seen: "`sleep 8` lives on"
  - finding: Output goes to something that `/dev/stdout` cannot open.
    fixtures: [output-dev-stdout]
    command: "`echo x >/dev/stdout`"
    seen: "`No such device or address`"
  - finding: A flood grows the server.
    fixtures: [output-flood-memory]
    command: 300 MB from `yes`
    seen: 576 MB of growth
  - finding: Nothing ends a job left with `&`.
    fixtures: [session-end-cleans-strays]
    command: "`sleep 15 >/dev/null 2>&1 &`"
    seen: it outlives the instance and the server
