about: >-
  `ShellToolMiddleware` with the default `HostExecutionPolicy`: one `/bin/bash` on pipes. The
  adapter calls `before_agent`, the function of the `shell` tool, and `after_agent`. No callbacks
  run, so nothing is traced.
limits:
  - A call takes no timeout, so the adapter sets the policy's `command_timeout` before each. In an agent, all calls have the same timeout.
  - Streams are told apart by the tag `[stderr]`, so a line of stdout that begins with it is taken for stderr.
  - It is held to `inherits-env` because its documentation says that a session without `env` inherits the parent's environment.
  - Calls made together each have a thread, as LangGraph gives them. The session's own lock runs them in turn.
  - Most timeouts take 10 s longer than asked, so a whole run takes minutes.
  - At Ctrl-C the adapter calls `after_agent`, which kills the command after 10 s. That passes. Under `create_agent` the call's own timeout comes first, and the command ran on for 40 s.
  - The Docker execution policy has [a row of its own](langchain-docker.md). The Codex one is not driven.
varies:
  output-flood-memory: it passes when the runner happens to keep up with the flood
findings:
  - finding: Output with no last newline hides the end marker.
    fixtures: [output-no-trailing-newline, output-one-huge-line]
    command: "`printf abc`"
    seen: a timeout, with no output
  - finding: A timeout waits 10 s before it kills, and the command runs on meanwhile.
    fixtures: [timeout-fires-on-time]
    command: "`echo early; sleep 3; touch late`, timeout 1"
    seen: "`late` appears; a longer command returns after 11 s"
  - finding: A call's timeout runs while it waits for another call of the same turn.
    fixtures: [parallel-own-clock, parallel-timeout-spares-others]
    command: "`sleep 2; echo a` and `sleep 2; echo b` at once, timeout 3"
    seen: "`a`, and a timeout"
  - finding: A timeout loses the output.
    fixtures: [output-after-kill, output-partial-line-after-kill]
    command: the same
    seen: no `early`
  - finding: Commands read the shell's own input.
    fixtures: [stdin-no-hang, stdin-not-control-channel, stdin-guard-with-redirect]
    command: "`head -n 1 >got`"
    seen: a timeout, and `got` holds the runner's `printf '__LC_SHELL_DONE__…`
  - finding: The end of the shell goes unnoticed.
    fixtures: [session-shell-exit, session-shell-replaced, session-strict-mode, signal-own-group-spares-host, session-shell-exit-code, exit-shell-killed]
    command: "`exit 7`; `exec true`; `set -e; false`; `kill -TERM 0`; `kill -9 $$`"
    seen: a timeout
  - finding: A command can swallow the end marker.
    fixtures: [shell-incomplete-input, shell-trailing-backslash, session-redirected-shell]
    command: '`echo "unclosed`; `echo hi \`; `exec >log 2>&1`'
    seen: a timeout
  - finding: Without `env` the environment is empty, against its documentation.
    fixtures: [env-inheritance, env-path-order, host-no-locale]
    command: '`echo "[$HOME]"`'
    seen: "`[]`"
  - finding: The cap counts only lines by default.
    fixtures: [output-flood-bounded]
    command: '`head -c 32000000 /dev/zero | tr ''\0'' x; echo`'
    seen: all of it is returned
  - finding: Output piles up in memory before the cap is applied.
    fixtures: [output-flood-memory]
    command: "`yes` with 200 MB of 64-byte lines"
    seen: the process grew by 321 MB
  - finding: The cap drops the end.
    fixtures: [output-truncation-keeps-tail]
    command: "`seq 1000; echo last`"
    seen: lines 1 to 100
  - finding: A timeout resets the session without saying so.
    fixtures: [session-state-after-timeout]
    command: "`cd /usr; export A=1`, then a timeout"
    seen: the first folder, and no `A`
  - finding: A timeout also ends what earlier commands left running.
    fixtures: [timeout-spares-strays]
    command: "`nohup sleep 77 >/dev/null 2>&1 &`, then `sleep 30` with timeout 1"
    seen: "`sleep 77` is gone"
  - finding: Carriage returns are lost.
    fixtures: [output-carriage-return]
    command: '`printf ''a\r\nb\n''`'
    seen: '`a\nb\n`'
  - finding: A timeout sends SIGKILL with no warning.
    fixtures: [signal-term-before-kill, signal-term-reaches-children]
    command: '`sh -c ''trap "touch cleaned; exit" TERM INT HUP; sleep 75 & wait''`, timeout 1'
    seen: "`cleaned` never appears"
  - finding: A timeout ends only the process group.
    fixtures: [timeout-detached-child, timeout-daemon]
    command: "`sh -c 'setsid sleep 73 & sleep 75'`, timeout 1"
    seen: "`sleep 73` lives on"
  - finding: "`after_agent` leaves a job left with `&`."
    fixtures: [session-end-cleans-strays]
    command: "`sleep 77 >/dev/null 2>&1 &`"
    seen: it lives on
  - finding: A hang-up ends the host, and leaves the command running.
    fixtures: [host-end-hang-up]
    command: "`sleep 55`, timeout 40, and SIGHUP to the host's process group"
    seen: it lives on 20 s later
