about: >-
  The `Shell` toolset with its default settings, on a `LocalWorkspaceBackend`. The adapter calls
  `run_command`, `start_command`, `check_command` and `stop_command` through `call_tool`, as an
  agent does, so the command policy and the cap on output apply. A session is one run of an agent.
limits:
  - "A result is one string. Output that looks like its labels (`[stderr]`, `[exit code: 9]`) is taken for them."
  - Cutting a long result removes its first label. The adapter reports unlabelled text as stdout.
  - Past 10 MiB of output the runner kills the command and raises, which is reported as a refusal.
  - A cancel is that of the call's asyncio task, which then has no result. Calls made together each have a task.
  - Commands run in `/bin/sh`, with only the host's `PATH`, `HOME`, `LANG`, `LC_ALL` and `LC_CTYPE`. `Shell(env=…)` adds to those.
  - A job is documented to outlive its run, so that a later run can stop it. `persist_cwd` is off by default.
  - Releases up to 0.36.0 have no workspace, and are given `Shell(cwd=…, env=…)`. They inherit the environment, end their jobs with the run, and lose the output at a timeout.
  - The opt-in tool `shell` and the Windows workspace are not driven.
findings:
  - finding: A job left with `&` dies at its next write.
    fixtures: [background-amp-may-write]
    command: "`(sleep 4; echo x; touch written) & echo ok`"
    seen: the call returns after 2 s, and `written` never appears
  - finding: A timeout sends SIGKILL with no warning.
    fixtures: [signal-term-before-kill, signal-term-reaches-children]
    command: '`sh -c ''trap "touch cleaned; exit" TERM INT HUP; sleep 9 & wait''`, timeout 1'
    seen: "`cleaned` never appears"
  - finding: A timeout ends only the process group.
    fixtures: [timeout-detached-child, timeout-daemon]
    command: "`setsid sleep 73 & sleep 75`, timeout 1"
    seen: "`sleep 73` lives on"
  - finding: Nothing ends a job left with `&`. Its documentation leaves that to the caller.
    fixtures: [session-end-cleans-strays]
    command: "`sleep 77 >/dev/null 2>&1 &`"
    seen: it lives on, and the toolset has no call that ends it
    design: true
  - finding: Once the session's folder has been moved, no command runs.
    fixtures: [cwd-workspace-moved]
    command: "`mv \"$PWD\" \"$PWD-moved\"`, then `true`, then `cd / && echo hi`"
    seen: "`WorkspaceUnavailableError` for all three"
    design: true
  - finding: A hang-up ends the host, and leaves the command running.
    fixtures: [host-end-hang-up]
    command: "`sleep 55` under `Agent.run_sync`, and SIGHUP to the host's process group"
    seen: it lives on 20 s later
