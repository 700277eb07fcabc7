about: >-
  The `Bash`, `TaskOutput` and `TaskStop` tools of Kimi Code, as its model gets them. It runs as
  `kimi acp`, with a custom provider, and each call is approved.
limits:
  - Releases between 2.1.0 and 2.12.0 have not been run.
  - At its timeout a command becomes a job, which is then stopped with `TaskStop`.
  - Success has no words of its own, so an answer that tells of no failure is read as exit code 0.
  - A notice of a job's end names no exit code, so whether it tells a failure from a success is not judged.
  - A look with `TaskOutput` does not take the place of a notice, so the profile declares `notices-after-poll`.
releases: ["2.1.0"]
findings:
  - finding: A command is put after `cd FOLDER &&`, so one that is only a comment is a syntax error.
    fixtures: [shell-only-comment]
    command: "`# nothing`"
    seen: "`syntax error: unexpected end of file`, and exit code 2"
  - finding: "`TaskStop` sends no SIGKILL once the shell has gone."
    fixtures: [timeout-stubborn-child]
    command: "`(trap '' TERM HUP; exec sleep 71) >/dev/null 2>&1 & sleep 73`, timeout 1, then `TaskStop`"
    seen: "`status: killed`, and `sleep 71` lives on"
  - finding: "`TaskStop` ends only the process group."
    fixtures: [timeout-daemon, timeout-detached-child]
    command: "`setsid sleep 72 >/dev/null 2>&1 & sleep 73`, timeout 1, then `TaskStop`"
    seen: "`sleep 72` lives on"
  - finding: A job whose shell has exited cannot be stopped.
    fixtures: [background-stop-after-launcher-exit]
    command: "`sleep 74 >/dev/null 2>&1 &` as a job, then `TaskStop`"
    seen: "`Task already in terminal state`, and `sleep 74` lives on"
  - finding: Death by a signal is given as exit code -1.
    fixtures: [exit-signal-named, exit-shell-killed]
    command: "`echo x; kill -9 $$`"
    seen: "`Command failed with exit code: -1.`"
  - finding: Writing to `/dev/stdout` erases earlier output.
    fixtures: [output-dev-stdout]
    command: "`echo first; echo x >/dev/stdout; echo y >/dev/stderr`"
    seen: only `y`
  - finding: Launched with no locale, it gives commands none.
    fixtures: [host-no-locale]
    command: "`locale charmap`, with `LANG`, `LC_CTYPE` and `LC_ALL` unset"
    seen: "`ANSI_X3.4-1968`, which is ASCII"
