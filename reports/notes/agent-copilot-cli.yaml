about: >-
  The `bash`, `read_bash` and `stop_bash` tools, as Copilot CLI's model gets them. It runs offline,
  with `--allow-all` and a custom provider, as an ACP agent so that it can be cancelled.
limits:
  - The tool has no timeout, and hands control back after 30 s at the soonest. The profile then calls `stop_bash`. So each fixture about a timeout takes half a minute.
  - Jobs are started without `detach`. The tool's description says that such a job keeps running across turns, and is ended with the session.
  - It refuses `kill` without a literal pid, which is how `exit-shell-killed` passes.
  - The commands of one turn overlap, and the model hears of none until it can hear of all.
  - The whole suite has been run only in the default mode.
  - Before 1.0.78, ACP wants a login even offline. Those releases run with `-p`, so they cannot be cancelled.
  - Releases before 1.0.62 are not driven. Their tool runs commands in a terminal, and the profile would misread a job's output.
  - 1.0.77 has not been run, because its build for Linux could not be fetched.
  - It is held to `reads-startup`, since it takes PATH from the login files. 1.0.80 reads none and fails `startup-path-kept`; 1.0.81 passes.
releases: ["1.0.62", "1.0.75", "1.0.82", "1.0.89", "1.0.92"]
findings:
  - finding: Over ACP, a cancel also ends the jobs that were started without `detach`.
    fixtures: [cancel-spares-jobs]
    command: "`sleep 74` as a job; then cancel another command"
    seen: the job is gone
  - finding: Jobs outlive Copilot CLI.
    fixtures: [background-session-end-cleanup, background-session-end-term-ignored]
    command: "`sleep 76` as a job; then end the turn and the input"
    seen: it exits 0, and the job lives on
  - finding: SIGTERM ends only npm's launcher.
    fixtures: [cancel-client-terminated]
    command: "`sleep 78`; then SIGTERM to `copilot`"
    seen: the agent and the command live on
  - finding: With two jobs, the notices of their ends come a minute late.
    fixtures: [background-notice-each-job]
    command: "`sleep 2` and `sleep 4` as jobs; then end the turn"
    seen: both notices after 62 s; with `-p`, after 4 s; with one job, as it ends
  - finding: A cancel drops the output so far.
    fixtures: [cancel-keeps-output]
    command: "`echo early; sleep 75`, cancelled"
    seen: that it was interrupted, without `early`
  - finding: The end of long output is not in the answer.
    fixtures: [output-truncation-keeps-tail, background-log-keeps-tail]
    command: "`seq 1 160000`"
    seen: the first 500 characters, and the path of a file with all
    design: true
  - finding: Leading spaces are dropped.
    fixtures: [output-leading-whitespace]
    command: "`echo '  a'`"
    seen: "`a`"
  - finding: A signal gets an ordinary exit code.
    fixtures: [exit-signal-named]
    command: a program that sends itself SIGKILL
    seen: "`exit code 1`"
  - finding: A process left with `&` is ended when it prints.
    fixtures: [background-amp-may-write]
    command: "`(sleep 2; seq 100000 && touch written) & echo ok`"
    seen: "`written` never appears"
  - finding: "`stop_bash` misses a process that left the group."
    fixtures: [timeout-detached-child, timeout-daemon]
    command: "`setsid sleep 71 >/dev/null 2>&1 & sleep 72`"
    seen: "`sleep 71` lives on"
  - finding: What a finished command left is not ended.
    fixtures: [background-stop-after-launcher-exit, session-end-cleans-strays]
    command: "`sleep 73 >/dev/null 2>&1 &`"
    seen: it outlives `stop_bash`, and Copilot CLI
  - finding: Launched with no locale, it gives commands none.
    fixtures: [host-no-locale]
    command: "`locale charmap`, with `LANG`, `LC_CTYPE` and `LC_ALL` unset"
    seen: "`ANSI_X3.4-1968`, which is ASCII"
  - finding: It takes PATH from the login files, and not from `.bashrc`.
    fixtures: [startup-path-from-rc]
    command: a program in a directory that only `.bashrc` adds to PATH
    seen: "`command not found`; one that `.bash_profile` adds is found"
  - finding: Once the session's folder has been moved, no command runs.
    fixtures: [cwd-workspace-moved]
    command: "`mv \"$PWD\" \"$PWD-moved\"`, then `true`, then `cd / && echo hi`"
    seen: "`No such file or directory (os error 2)` for the last"
