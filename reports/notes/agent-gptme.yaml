about: >-
  The `shell` tool of gptme, with its default tools. Calls are native tool calls, where its default
  for many models is Markdown; the tool behind them is the same. Jobs are started with `background`,
  and managed with its commands `output N` and `kill N`.
limits:
  - Later releases than the tested one exist, and have not been run.
  - The timeout is its hard limit, 20 minutes by default. By default a command becomes a job after 2 minutes, which is not tested.
  - A stream of one line comes with no name, so stdout and stderr count as merged.
  - Long output is cut by characters here. With its tokenizer, which it downloads, it is cut by tokens.
  - Where `shellcheck` is installed, it refuses commands in which that finds an error. It was not installed.
findings:
  - finding: A timeout ends only the shell's descendants, so a process whose parent has exited lives on.
    fixtures: [timeout-orphaned-child]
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
