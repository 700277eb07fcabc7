about: >-
  The bash tool that pi gives its model, called as a library: `createBashTool(cwd).execute(…)`. It
  takes `@earendil-works/pi-coding-agent`, and `@mariozechner/pi-coding-agent`, its name up to
  0.73.1. A cancel fires the tool's `AbortSignal`, as pi does when its user interrupts.
options:
  package: the package's folder; by default the nearest in `node_modules`, from the current folder up
limits:
  - The text gives no exit code on success, so a call that neither throws nor sets `isError` is read as exit code 0.
  - A command whose whole output is `(no output)` cannot be told from a silent one.
  - Extensions, which can replace or wrap the tool, are not loaded.
  - Calls made together are executed at once, as pi's agent loop does by default.
  - The handler that ends commands on SIGTERM belongs to pi's program, and is not tested here.
findings:
  - finding: A job left with `&` dies at its next write.
    fixtures: [background-amp-may-write]
    command: "`(sleep 1; echo late; touch written) &`"
    seen: "`written` never appears"
  - finding: Output goes to sockets, which `/dev/stdout` cannot open.
    fixtures: [output-dev-stdout]
    command: "`echo x >/dev/stdout`"
    seen: "`No such device or address`, exit code 1"
  - finding: A timeout sends SIGKILL with no warning.
    fixtures: [signal-term-before-kill, signal-term-reaches-children]
    command: "`trap 'touch cleaned' TERM INT HUP; sleep 9 & wait`, timeout 2"
    seen: "`cleaned` never appears"
  - finding: A timeout ends only the process group.
    fixtures: [timeout-detached-child, timeout-daemon]
    command: "`setsid sleep 8 >/dev/null 2>&1 & sleep 9`, timeout 2"
    seen: "`sleep 8` lives on"
  - finding: Nothing ends a job left with `&`.
    fixtures: [session-end-cleans-strays]
    command: "`sleep 12 >/dev/null 2>&1 &`"
    seen: it outlives the Node.js process
