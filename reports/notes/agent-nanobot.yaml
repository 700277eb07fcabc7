about: >-
  The `exec` and `exec_session` tools of nanobot, as its model gets them, under
  `nanobot agent --message` with a custom provider. `exec` hands control back after a second; the
  model then waits for the end, and `max_runtime` is the timeout. Token counting is off, since it
  downloads a vocabulary, and the limit of 200 calls in a turn is raised.
limits:
  - "`nanobot onboard` turns on `restrictToWorkspace`, which declines any command with a path outside the workspace, such as the probe's. Here it is off, as in any configuration that does not name it."
  - It runs on Python 3.14. On 3.11.7, a timeout ends in `cleanup failed` if a process that left the group holds the output.
  - Output that has a line `STDERR:` is taken for stderr from there on.
findings:
  - finding: A job left with `&` keeps its command running, and `max_runtime` then kills it.
    fixtures: [background-amp-returns, background-amp-chatty, background-amp-may-write, background-exit-with-stray]
    command: "`sleep 60 & echo started`, `max_runtime` 4"
    seen: "`started` and `Process running`; after 4 s, `Command timed out`"
  - finding: A command outlives nanobot when that gets SIGTERM or SIGHUP.
    fixtures: [cancel-client-terminated, host-end-hang-up]
    command: "`sleep 77; echo`, then SIGTERM to nanobot, or SIGHUP to its process group"
    seen: "`sleep 77` lives on"
  - finding: Input to a job that does not read it blocks the call.
    fixtures: [stdin-job-unread]
    command: "`sleep 77; echo` as a job, sent 300 kB"
    seen: no answer in 25 s
  - finding: A timeout and `terminate` send SIGKILL with no warning.
    fixtures: [signal-term-before-kill, signal-term-before-stop, signal-term-reaches-children]
    command: "`trap 'touch cleaned' TERM INT HUP; sleep 9 & wait`, `max_runtime` 2"
    seen: "`cleaned` never appears"
  - finding: A timeout ends only the process group.
    fixtures: [timeout-daemon, timeout-detached-child]
    command: "`setsid sleep 72 >/dev/null 2>&1 & sleep 9`, `max_runtime` 2"
    seen: "`sleep 72` lives on"
  - finding: A job whose shell has exited cannot be stopped.
    fixtures: [background-stop-after-launcher-exit]
    command: "`sleep 74 >/dev/null 2>&1 & sleep 1` as a job, and `terminate` after 2 s"
    seen: "`sleep 74` lives on"
  - finding: Nothing ends a job left with `&`.
    fixtures: [session-end-cleans-strays]
    command: "`sleep 176 >/dev/null 2>&1 &`, then end the turn"
    seen: "`sleep 176` lives on"
