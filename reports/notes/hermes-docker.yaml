about: >-
  Hermes Agent's `terminal` and `process` tools with `TERMINAL_ENV=docker`, called through
  `handle_function_call` as its agent calls them. `asc`'s directories are its
  `TERMINAL_DOCKER_VOLUMES`. Its lazy installs are off, since they download programs.
options:
  image: the image of the container; required
limits:
  - The verdicts are on 0.19.0, the last release on PyPI. Hermes' makers publish later ones elsewhere, and no longer support that way to install it. Those were not run, and may have fixed these findings.
  - Hermes keeps its container for later sessions, and takes over any that has its profile's name. So the adapter makes up a profile.
  - The timeout is in whole seconds. The adapter rounds it up.
  - A cancel is the interrupt that its agent sets when the user interrupts.
  - A job's output is the last 200 lines, as the action `log` gives them.
  - With no user to ask, it approves every command but those that it always blocks.
  - To learn whether Docker has disk quotas, it may run `docker create hello-world`, which pulls that image.
  - It has been run with Docker 20.10 on Linux, as root, in a Debian image with no network.
findings:
  - finding: A timeout or a cancel ends only `docker exec`, and the command runs on in the container.
    fixtures: [timeout-process-tree, timeout-orphaned-child, timeout-stubborn-child, timeout-term-ignored, timeout-stops-the-script, timeout-daemon, timeout-detached-child, cancel-kills-tree, cancel-term-ignored, signal-term-before-kill, signal-term-reaches-children, host-end-exit-after-timeout]
    command: "`sleep 3; touch /late`, timeout 1; `sleep 76`, interrupted"
    seen: "`/late` appears, and `sleep 76` lives on"
  - finding: The command runs on after Ctrl-C or a hang-up has ended the host.
    fixtures: [host-end-ctrl-c, host-end-hang-up]
    command: "`sleep 200`, and SIGINT or SIGHUP to the host's process group"
    seen: it lives on 15 s later
  - finding: "`kill` ends only the shell around a job, and reports the job as killed."
    fixtures: [background-jobs-apart, background-handles-stay-apart, background-stop-term-ignored, signal-term-before-stop]
    command: "`sleep 77` as a job, then `kill`"
    seen: the status `killed`, and `sleep 77` lives on
  - finding: "`kill` does nothing once a job's shell has exited."
    fixtures: [background-stop-after-launcher-exit]
    command: "`sleep 78 >/dev/null 2>&1 &` as a job, then `kill`"
    seen: "`already_exited`, and `sleep 78` lives on"
  - finding: A job ignores `workdir`.
    fixtures: [cwd-job]
    command: "`pwd` as a job, with the `workdir` `/usr`"
    seen: "`/root`"
  - finding: One command's `workdir` carries over to the next.
    fixtures: [cwd-param-one-command]
    command: "`pwd` with the `workdir` `/usr`, then `pwd`"
    seen: "`/usr` both times"
  - finding: It refuses a `workdir` with a quote or an accent, and says so.
    fixtures: [cwd-param-awkward-name]
    command: "`pwd` with the `workdir` `/tmp/café`"
    seen: "`Blocked: workdir contains disallowed character 'é'`"
    design: true
    documented: https://github.com/NousResearch/hermes-agent/blob/00067189dfecf833d4d009c2dd977ae85cf800e0/website/docs/user-guide/security.md#overview
  - finding: An `export` is lost if the command also takes the usual programs off `PATH`.
    fixtures: [session-path-changed]
    command: "`export PATH=/nowhere A=1`, then `echo [$A]`"
    seen: "`[]`"
  - finding: A login shell replaces the image's `PATH`.
    fixtures: [container-image-environment]
    command: "`echo $PATH`, in a Debian image with `ENV PATH=/opt/tools/bin:$PATH`"
    seen: no `/opt/tools/bin`
  - finding: Leading spaces are dropped.
    fixtures: [output-leading-whitespace]
    command: "`printf '  a'`"
    seen: "`a`"
  - finding: A job that a script leaves with `&` dies when it prints later.
    fixtures: [background-amp-may-write]
    command: "`sh -c '(sleep 4; seq 100000 && touch /written) &'`"
    seen: "`/written` never appears"
  - finding: Processes stay in the container after the session, since that is kept for the next.
    fixtures: [session-end-cleans-strays]
    command: "`sh -c 'sleep 79 >/dev/null 2>&1 &'`"
    seen: it lives on
    design: true
