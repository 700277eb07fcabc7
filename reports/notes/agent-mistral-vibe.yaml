about: >-
  The `bash` tool of Mistral Vibe, and `tools.process` in `run_typescript` for jobs, as its model
  gets them. It runs as `vibe-acp`, with a custom provider and the agent `auto-approve`. Its shell
  is set to bash; by default it takes zsh wherever that is installed.
limits:
  - Releases up to 3.2.10 are out, and have not been run. They pin releases of `certifi`, and 3.2.10 of two of Mistral's own packages, that could not be had.
  - It runs on Python 3.14. On 3.12, a bug in asyncio makes a call wait for any child that holds its output, even after the timeout.
  - A job's output is its newest page, which `tools.process.output` gives with `from` set to `end`.
  - It starts no turn for the notice of a job's end, and tells the model to sleep and look. So the notice is awaited within the turn.
  - The profile sets its shell, so the passes of `host-shell-variable-*` say nothing of the one that it would choose. With no setting and `SHELL=/bin/sh` it takes zsh, where that is installed.
varies:
  env-aliases-kept: &race it fails when the snapshot is lost, which takes a busy machine
  startup-kept-whole: *race
  startup-path-kept: *race
findings:
  - finding: Now and then it loses the user's aliases, functions and PATH. It kills the shell that prints them as soon as the output ends, and discards that output if the kill came before the exit.
    fixtures: [env-aliases-kept, startup-kept-whole, startup-path-kept]
    command: "its `capture_login_shell`, called 100 times with an alias in `.bash_profile`"
    seen: no snapshot 4 times on busy cores, each after exit status -9; never on idle ones
  - finding: A command outlives Vibe when that gets SIGHUP. SIGTERM does end it.
    fixtures: [host-end-hang-up]
    command: "`true; sleep 71; echo`, then SIGHUP to the process group of `vibe-acp`"
    seen: Vibe exits, and `sleep 71` lives on
  - finding: After a cancel, the model gets nothing of what the command printed.
    fixtures: [cancel-keeps-output]
    command: "`echo early; sleep 30`, cancelled after 2 s"
    seen: only the error `Interrupted`
  - finding: Long output is cut twice, and the mark counts only the second cut.
    fixtures: [output-truncation-true-count]
    command: "`yes $(seq -s '' 36) | head -c 3000000; exit 3`"
    seen: "`516736 characters omitted`, though under 10,000 are shown"
  - finding: A timeout sends SIGKILL with no warning.
    fixtures: [signal-term-before-kill, signal-term-reaches-children]
    command: "`trap 'touch cleaned' TERM INT HUP; sleep 9 & wait`, timeout 2"
    seen: "`cleaned` never appears"
  - finding: A timeout ends only the process group.
    fixtures: [timeout-daemon, timeout-detached-child]
    command: "`setsid sleep 72 >/dev/null 2>&1 & sleep 9`, timeout 2"
    seen: "`sleep 72` lives on"
  - finding: Nothing ends a job left with `&`.
    fixtures: [session-end-cleans-strays]
    command: "`sleep 76 >/dev/null 2>&1 &`, then close its input"
    seen: "`sleep 76` lives on"
  - finding: It takes PATH from the login files, and not from `.bashrc`.
    fixtures: [startup-path-from-rc]
    command: a program in a directory that only `.bashrc` adds to PATH
    seen: "`command not found`; one that `.bash_profile` adds is found"
  - finding: Once the session's folder has been moved, no command runs.
    fixtures: [cwd-workspace-moved]
    command: "`mv \"$PWD\" \"$PWD-moved\"`, then `true`, then `cd / && echo hi`"
    seen: "`No such file or directory` for both"
