about: >-
  The `terminal` and `process` tools of Hermes Agent, as its model gets them, on the local back end.
  Hermes runs as `hermes chat --query` with `--yolo`, a custom provider and only these tools. Its
  tirith scanner and its lazy installs are off, since both download programs.
limits:
  - The verdicts are on 0.19.0, the last release on PyPI. Hermes' makers publish later ones elsewhere, and no longer support that way to install it. Those were not run, and may have fixed these findings.
  - It declines a command in the foreground that has `&` or `nohup`, so fixtures with those are not run.
  - Only a job on a terminal takes input, and no fixture gets one, so input to jobs is not tested.
  - A job's output is the last 200 lines, as the action `log` gives them.
  - "The line `bash: no job control in this shell`, with which some jobs begin, is cut."
varies:
  shell-arguments-unchanged: by its source, it passes on a machine whose `sudo` needs no password
findings:
  - finding: Once a job's shell has exited, `poll` hangs for as long as a child holds the output open.
    fixtures: [background-exit-with-stray]
    command: "`sleep 20 & echo started` as a job, and `poll` 2 s later"
    seen: the answer comes after 18 s
  - finding: Jobs, and what a finished command left, outlive `hermes chat --query`.
    fixtures: [background-session-end-cleanup, background-session-end-term-ignored, session-end-cleans-strays]
    command: "`sleep 81` as a job, and `sh -c 'sleep 83 >/dev/null 2>&1 &'`; then end the turn"
    seen: Hermes exits, and both live on
  - finding: Each read of a job's output is decoded by itself. Its makers have since merged a fix.
    fixtures: [background-utf8-across-polls]
    command: "`printf '\\342\\202'; sleep 1; printf '\\254\\n'` as a job"
    seen: U+FFFD twice, in place of `€`
  - finding: One command's `workdir` carries over to the next. Later source does not keep it.
    fixtures: [cwd-param-one-command]
    command: "`pwd` with the `workdir` `/usr`, then `pwd`"
    seen: "`/usr` both times"
  - finding: It refuses a `workdir` with a quote or an accent, and says so.
    fixtures: [cwd-param-awkward-name]
    command: "`pwd` with a `workdir` that ends in `café`"
    seen: "`Blocked: workdir contains disallowed character 'é'`"
    design: true
    documented: https://github.com/NousResearch/hermes-agent/blob/00067189dfecf833d4d009c2dd977ae85cf800e0/website/docs/user-guide/security.md#overview
  - finding: "`kill` does nothing once a job's shell has exited."
    fixtures: [background-stop-after-launcher-exit]
    command: "`sleep 78 >/dev/null 2>&1 &` as a job, then `kill`"
    seen: "`already_exited`"
  - finding: A job does not get what the session has exported.
    fixtures: [background-follows-session]
    command: "`export B=2`, then `echo [$B]` as a job"
    seen: "`[]`"
  - finding: A timeout misses processes that have left the process group.
    fixtures: [timeout-daemon, timeout-detached-child]
    command: "`sh -c 'setsid sleep 71 >/dev/null 2>&1 & (setsid sleep 72 >/dev/null 2>&1 &); sleep 73'`, timeout 1"
    seen: "`sleep 71` and `sleep 72` live on"
  - finding: Its wrapper gets the user's alias for `mv`.
    fixtures: [startup-shadowed-commands]
    command: "`echo hi` as the first command, with `alias mv='mv -v'` in `~/.bashrc`"
    seen: "`hi`, then a `renamed` line about its own file. The second command is clean."
  - finding: A job that has ended keeps a pipe open in Hermes.
    fixtures: [background-no-fd-leak]
    command: "`echo` as a job, then `wait`, 20 times"
    seen: 20 more pipes are open
  - finding: Where `sudo` does not work without a password, Hermes waits 45 s for one, even with `--query` and `sudo -n`. The timeout does not cover that. With none given, the arguments stay as written.
    fixtures: [shell-arguments-unchanged]
    command: "`sudo() { echo \"<$*>\"; }; sudo -n true`, timeout 5, with no `sudo` installed"
    seen: "`<-n true>`, after 46 s"
  - finding: An `export` is lost if the command also takes the usual programs off `PATH`.
    fixtures: [session-path-changed]
    command: "`export PATH=/nowhere A=1`, then `echo [$A]`"
    seen: "`[]`"
  - finding: A login shell replaces the `PATH` that Hermes was launched with.
    fixtures: [env-path-order]
    command: "`echo $PATH`, on Debian, with Hermes launched with another directory first"
    seen: only the directories that `/etc/profile` sets
  - finding: Leading spaces are dropped.
    fixtures: [output-leading-whitespace]
    command: "`printf '  a'`"
    seen: "`a`"
