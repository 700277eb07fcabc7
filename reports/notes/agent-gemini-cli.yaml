about: >-
  `run_shell_command` and the two tools for background jobs, as Gemini CLI's model gets them. It
  runs as an ACP agent, where each command has a terminal, as it has for an interactive user. Its
  loop detection is off, since polls repeat.
limits:
  - The only timeout counts from the last output, and is a setting. The profile sets it for each fixture.
  - There is no tool that stops a job. The profile sends the two `kill` commands that the tool's description gives the model, 2 s apart. So the two fixtures on those signals are `unsupported`, and any other pass with a stop is marked.
  - It reads no start-up file, so its passes on those are marked too.
  - Under ACP it does not cut an answer at 40,000 characters, as it does with `--prompt`. So the failure of `output-truncation-flagged` may be true only of ACP; the interactive screen was not run.
  - A start takes several seconds of CPU, so a whole run takes minutes.
  - Under ACP it runs the commands of one turn one after another. With `--prompt` they overlap.
  - The whole suite has been run only in the default mode.
  - Before 0.38.0 no tool looks at a job, so fixtures with one are `unsupported`.
  - 0.38.0 loses a job that ends at once too, but lists it as running, with an empty log.
releases: ["0.36.0", "0.37.2", "0.40.0", "0.47.0", "0.53.0", "0.57.0", "0.61.0"]
varies:
  output-drained-before-return: it has failed once, and passes as a rule
findings:
  - finding: A job that ends at once is lost.
    fixtures: [background-result-after-exit, background-instant-exit]
    command: "`echo a; exit 3` as a job"
    seen: that it moved to the background; then `No background processes found.`
    since: "0.38.0 or earlier"
  - finding: Long output loses its start, with no mark.
    fixtures: [output-truncation-flagged]
    command: "`seq 1 400000`"
    seen: the lines from 349972 on
    since: "0.36.0 or earlier"
  - finding: A timeout misses a child that ignores SIGTERM, and a daemon.
    fixtures: [timeout-stubborn-child, timeout-daemon]
    command: "`(trap '' TERM HUP; exec sleep 71) >/dev/null 2>&1 & sleep 72`"
    seen: "`sleep 71` lives on"
    since: "0.36.0 or earlier"
  - finding: A cancel drops the output so far.
    fixtures: [cancel-keeps-output]
    command: "`echo early; sleep 74`, cancelled"
    seen: "`Response was lost or interrupted.`"
  - finding: A flood grows its memory.
    fixtures: [output-flood-memory]
    command: 20 MB of lines
    seen: about 400 MB of growth
  - finding: The workspace's `.env` reaches every command.
    fixtures: [env-no-injected-vars]
    command: "`echo $DB`"
    seen: the value in that file
  - finding: Launched with no locale, it gives commands none.
    fixtures: [host-no-locale]
    command: "`locale charmap`, with `LANG`, `LC_CTYPE` and `LC_ALL` unset"
    seen: "`ANSI_X3.4-1968`, which is ASCII"
  - finding: A job left with `&` lives on, but can no longer print.
    fixtures: [background-amp-may-write]
    command: "`python3 job.py & sleep 1`, where the job ignores SIGHUP and prints after 3 s"
    seen: its write fails with `Input/output error`
