about: >-
  The `BashCommand` tool of wcgw, after `Initialize`. It types each command into a persistent bash
  on a terminal, and answers with the rendered screen. Each job has a shell of its own. The only
  way to stop a command is Ctrl-C, which is sent twice if need be.
limits:
  - Where `screen` is installed, wcgw runs its shells inside it. It was not installed.
  - "`Initialize` can reset a shell that no longer works, as its description tells the model. The adapter never does."
  - It renders long output slowly, so the whole suite takes some 25 minutes.
  - On a busy machine `Initialize` sometimes fails with `release unlocked lock`. That fixture then has an `error`, and has to be run again.
  - An exception inside wcgw is read as a refusal.
varies:
  background-log-keeps-tail: to render its 2 MB takes over a minute, and on a slow machine over the two that are allowed
findings:
  - finding: No answer has an exit code, so a failure looks like a success.
    fixtures: [exit-code-exact]
    command: "`false`"
    seen: "`status = process exited`, as for `true`"
  - finding: A flood of output stalls the server, which then does not answer Ctrl-C either.
    fixtures: [output-flood-bounded, output-truncation-flagged, background-log-bounded, background-log-keeps-tail]
    command: "`yes` with a line of 63 characters, piped to `head -c 33000000`"
    seen: "`still running` after 30 s, and no answer to Ctrl-C in 100 s; for a job with 2 MB, none to `status_check` in 40 s"
  - finding: Once its shell has ended, every call gives an exception.
    fixtures: [session-shell-exit, session-shell-exit-code, session-shell-replaced, session-strict-mode]
    command: "`exit 7`, `exec echo x` or `set -eu; false`; then `echo ok`"
    seen: "`End Of File (EOF)` for both"
  - finding: Only the last 500 rows of the screen are given, with no mark.
    fixtures: [output-near-usual-limits]
    command: "`seq 1500`"
    seen: the numbers from 1002
  - finding: A first line that equals the command is taken for its echo.
    fixtures: [output-like-the-command]
    command: "`cat notes`, where the file begins with `cat notes`"
    seen: that line is missing
  - finding: Lines are broken at 160 columns.
    fixtures: [output-long-line]
    command: one line of 300 characters
    seen: lines of 160 and 140
  - finding: A command is typed, so a tab is lost.
    fixtures: [shell-tab-literal]
    command: "`printf 'left<tab>right' > written`"
    seen: "`leftright`"
  - finding: The shell expands `!`, and the call then never ends.
    fixtures: [shell-bang-literal]
    command: "`echo \"c!d\"`"
    seen: "`event not found`, and `still running`"
  - finding: It knows a command's end only by its own prompt.
    fixtures: [session-custom-prompt, background-streams-closed]
    command: "`PS1='mine> '; PROMPT_COMMAND=true`; or the job `exec >/dev/null 2>&1; sleep 1; false`"
    seen: "`still running`, for good"
  - finding: After a cancel, the next command can get the end of the cancelled one.
    fixtures: [cancel-next-command]
    command: "`sleep 4`, cancelled after 1 s; then `sleep 0.5; echo ok`"
    seen: a prompt and `process exited`, with no `ok`, in 2 trials of 3
  - finding: A cancel does not end the command.
    fixtures: [cancel-notice-heeded]
    command: "`sleep 21`, cancelled after 1 s"
    seen: it runs on
  - finding: It takes only one statement, and says so.
    fixtures: [shell-multiline-accepted]
    command: "`echo a` and `echo b`, on two lines"
    seen: "`Please run only one bash statement at a time.`"
    design: true
  - finding: The first line loses its indentation.
    fixtures: [output-leading-whitespace]
    command: "`echo '  indented'`"
    seen: "`indented`"
  - finding: Commands start with SIGPIPE ignored.
    fixtures: [signal-sigpipe-default]
    command: "`yes | head -1`"
    seen: "`yes: standard output: Broken pipe`"
  - finding: A job starts in the shell's folder, but without its exported variables.
    fixtures: [background-follows-session]
    command: "`export A=1; cd /usr`, then the job `echo A=$A; pwd`"
    seen: "`A=`, and `/usr`"
    design: true
  - finding: Ctrl-C ends only the terminal's foreground group.
    fixtures: [timeout-daemon, timeout-detached-child]
    command: "`setsid sleep 72 >/dev/null 2>&1 & sleep 73`, then Ctrl-C"
    seen: "`sleep 72` lives on"
  - finding: A job whose command has returned cannot be stopped.
    fixtures: [background-stop-after-launcher-exit]
    command: "`sh -c 'nohup sleep 74 >/dev/null 2>&1 &'` as a job, then Ctrl-C"
    seen: "`No shell found running`, and `sleep 74` lives on"
  - finding: What ignores SIGHUP outlives the server.
    fixtures: [background-session-end-term-ignored, session-end-cleans-strays]
    command: "`nohup sleep 176 >/dev/null 2>&1 &`, then close its input"
    seen: "`sleep 176` lives on"
  - finding: Text for a job that does not read it blocks the call.
    fixtures: [stdin-job-unread]
    command: "`sleep 77` as a job, sent 200 kB"
    seen: no answer in 30 s
  - finding: Git opens its editor, and waits.
    fixtures: [pty-no-pager-or-editor]
    command: "`git config --file s --edit`"
    seen: "`Waiting for your editor`, and `still running`"
  - finding: The shell reads `.bashrc`, which can move it or swallow a command.
    fixtures: [startup-changes-folder, startup-asks]
    command: "`pwd`, with `cd /usr` in `.bashrc`; `echo ok`, with `read -r answer; exec /bin/sh` there"
    seen: "`/usr`; only a prompt"
  - finding: All of a command's output is held in memory.
    fixtures: [output-flood-memory]
    command: "`yes $(seq -s '' 36) | head -c 200000000`"
    seen: the server has grown by 160 MB after a minute
