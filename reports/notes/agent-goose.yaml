about: >-
  The `shell` tool of goose's developer extension, as its model gets it. goose runs as `goose acp`,
  with its default extensions, the provider `openai` and no keyring. The client offers no terminal,
  so goose runs each command itself.
limits:
  - The verdicts are on 1.52.0, the newest release that could be had from npm. goose's makers have published later ones, up to 1.59.2 at least. Those were not run, and may have fixed these findings.
  - A change in goose's repository gives each command a process group, and kills that at a timeout or a cancel. Whether a release has it is not known.
  - Success has no words of its own, so an answer that tells of no failure is read as exit code 0.
  - A command whose whole output is `(no output)` cannot be told from a silent one.
  - At a terminal, Ctrl-C also reaches a command's foreground processes. A cancel over ACP does not.
findings:
  - finding: A timeout kills only the shell. A later change in its repository kills the process group.
    fixtures: [timeout-process-tree, timeout-amp-child, timeout-orphaned-child, timeout-stubborn-child, timeout-daemon, timeout-detached-child, host-without-ps]
    command: "`sleep 41 & sleep 42; echo`, timeout 2"
    seen: both live on
  - finding: A cancel kills only the shell. A later change in its repository kills the process group.
    fixtures: [cancel-kills-tree]
    command: "`sleep 43 & sleep 44; touch late`, cancelled"
    seen: both live on; after Ctrl-C at a terminal, `sleep 43` does
  - finding: A cancelled call is dropped from the conversation, with its output.
    fixtures: [cancel-keeps-output]
    command: "`echo soon; sleep 43 & sleep 44; touch late`, cancelled"
    seen: the model's next request has neither the call nor a result
  - finding: Death by a signal reads as success.
    fixtures: [exit-signal-death, exit-signal-named, exit-shell-killed]
    command: "`echo x; kill -9 $$`"
    seen: "`x` and no error, with the providers `openai` and `anthropic`"
  - finding: A command outlives goose when goose gets SIGTERM.
    fixtures: [cancel-client-terminated]
    command: "`sleep 63; echo`, then SIGTERM to goose"
    seen: "`sleep 63` lives on"
  - finding: Commands share goose's process group and terminal. A later change in its repository gives each a group.
    fixtures: [signal-own-group-spares-host, host-terminal-apart]
    command: "`kill 0`; `echo x >/dev/tty`"
    seen: goose dies of SIGTERM; the text is on goose's terminal
  - finding: A timeout gives no warning.
    fixtures: [signal-term-before-kill, signal-term-reaches-children]
    command: "`trap 'touch cleaned' TERM INT HUP; sleep 3 & wait`, timeout 1"
    seen: "`cleaned` never appears"
  - finding: All output is held in memory.
    fixtures: [output-flood-memory]
    command: "`yes $(seq -s '' 50) | head -c 100000000`"
    seen: goose's peak memory grows by over 400 MB
  - finding: A job left with `&` dies at its next write.
    fixtures: [background-amp-may-write]
    command: "`(sleep 1; echo late; touch written) &`"
    seen: "`written` never appears"
  - finding: Nothing ends a job left with `&`.
    fixtures: [session-end-cleans-strays]
    command: "`sleep 62 >/dev/null 2>&1 &`, then close goose's input"
    seen: "`sleep 62` lives on"
  - finding: Once the session's folder has been moved, no command starts.
    fixtures: [cwd-workspace-moved]
    command: "`mv \"$PWD\" \"$PWD-moved\"`, then `cd /; echo ok`"
    seen: "`Failed to spawn shell command: No such file or directory`"
  - finding: Launched with no locale, it gives commands none.
    fixtures: [host-no-locale]
    command: "`locale charmap`, with `LANG`, `LC_CTYPE` and `LC_ALL` unset"
    seen: "`ANSI_X3.4-1968`, which is ASCII"
