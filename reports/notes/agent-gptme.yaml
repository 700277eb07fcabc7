about: >-
  The `shell` tool of gptme, with its default tools. Calls are native tool calls, where its default
  for many models is Markdown; the tool behind them is the same. Jobs are started with `background`,
  and managed with its commands `output N` and `kill N`.
limits:
  - The notice of a job's end is awaited within the turn. Whether it also wakes an idle model is not judged.
  - Later releases than the tested one exist, and have not been run.
  - The timeout is its hard limit, 20 minutes by default. By default a command becomes a job after 2 minutes, which is not tested.
  - A stream of one line comes with no name, so stdout and stderr count as merged.
  - Long output is cut by characters here. With its tokenizer, which it downloads, it is cut by tokens.
  - Where `shellcheck` is installed, it refuses commands in which that finds an error. It was not installed.
releases: ["0.33.0", "0.34.0"]
varies:
  session-tracing: the trace of the end marker races with the marker
findings:
  - finding: A timeout ends only the shell's descendants, so a process whose parent has exited lives on.
    fixtures: [timeout-orphaned-child, timeout-daemon]
    command: "`(sleep 302 &); sleep 303`"
    seen: "`Command timed out`, and `sleep 302` still runs"
  - finding: A timeout ends the running program but not the shell, which goes on with the rest of the line.
    fixtures: [timeout-stops-the-script]
    command: "`echo EARLY; sleep 301; echo LATE`"
    seen: "`Command timed out`, with `EARLY` and `LATE`"
  - finding: A timeout also ends what earlier commands left running.
    fixtures: [timeout-spares-strays]
    command: "`nohup sleep 304 >/dev/null 2>&1 &`, then `sleep 305`"
    seen: "`sleep 304` is gone after the timeout"
  - finding: All of stdout comes before all of stderr.
    fixtures: [output-stream-order]
    command: "`echo a; echo b >&2; sleep 1; echo c`"
    seen: "`a` and `c` in a fence named stdout, then `b`"
    design: true
  - finding: A job starts in the shell's folder, but without its exported variables.
    fixtures: [background-follows-session]
    command: "`export A=1; cd /usr`, then the job `echo $A; pwd`"
    seen: an empty line, and `/usr`
  - finding: A command that ends in `;` loses its exit code.
    fixtures: [shell-trailing-operator]
    command: "`sh -c 'echo x; exit 3';`"
    seen: "`x`, and no `Return code`"
  - finding: With `set -x` it may take the trace of its end marker for the marker, and lose the exit code.
    fixtures: [session-tracing]
    command: "`set -x; sh -c 'echo first; exit 3'`"
    seen: no `Return code` in 16 calls of 40, on a busy machine
  - finding: The outputs of a command's lines are joined with no line break.
    fixtures: [shell-multiline]
    command: "`echo first` and `echo second`, on two lines after a comment"
    seen: "`firstsecond`"
  - finding: A command in a list reads gptme's own text for the shell.
    fixtures: [stdin-not-control-channel]
    command: "`head -n1 >got; true`"
    seen: a timeout, and `got` has `__gptme_rc=$?; …`
  - finding: A timeout does not force a child whose parent has obeyed.
    fixtures: [timeout-stubborn-child]
    command: "`sh -c \"(trap '' TERM HUP; exec sleep 81) >/dev/null 2>&1 & sleep 83\"`"
    seen: "`sleep 81` lives on"
  - finding: A job left with `&` stalls once it has filled the pipe, until the next command.
    fixtures: [background-amp-may-write]
    command: "`(sleep 3; seq 60000; touch written) &`"
    seen: no `written` after 6 s
  - finding: Each job leaves two descriptors open.
    fixtures: [background-no-fd-leak]
    command: seven jobs of `echo`
    seen: 14 more descriptors
  - finding: A job whose shell has exited cannot be stopped.
    fixtures: [background-stop-after-launcher-exit]
    command: "`sleep 74 >/dev/null 2>&1 &` as a job, then `kill 1`"
    seen: "`already finished`, and `sleep 74` lives on"
  - finding: A flood takes six times its cap of 32 MiB in memory.
    fixtures: [output-flood-memory]
    command: "`yes $(seq -s '' 36) | head -c 200000000`"
    seen: gptme's peak memory grows by 200 MB
  - finding: A call with no `command` runs an empty one, and is told as a success.
    fixtures: [call-argument-missing, call-argument-misnamed]
    command: '`shell` with `{}`, or with `{"cmd": "echo hi"}`'
    seen: "`Ran allowlisted command:`, and `No output`"
  - finding: A command of the wrong type gets an exception's message.
    fixtures: [call-argument-mistyped]
    command: '`shell` with `{"command": ["echo hi"]}`'
    seen: "`'list' object has no attribute 'strip'`"
  - finding: A function named `echo` hides its end marker.
    fixtures: [session-shadowed-builtins]
    command: "`echo() { :; }`, then `printf hi`, timeout 5"
    seen: a timeout, with no output
  - finding: A closed terminal ends gptme, and leaves its shell and the command running.
    fixtures: [host-end-hang-up]
    command: "`sleep 77; echo`, then SIGHUP to gptme's process group"
    seen: gptme ends, and `sleep 77` is alive 12 s later
