about: >-
  `TerminalExecutor`, the executor of OpenHands' terminal tool: one interactive bash on a terminal.
  A timeout only hands control back, so the adapter then sends `C-c`, as the runner's message
  advises. A cancel calls `interrupt` from another thread, as an interrupted conversation does.
options:
  terminal_type: the back end, `tmux` or `subprocess`; by default, as in OpenHands, `tmux` where it is installed
limits:
  - The published verdicts are for `tmux`. The findings on `subprocess` are from single commands.
  - The adapter sets `OH_TERMINAL_PROCESS_PRIORITY=none`. Otherwise commands run under `nice`, and a busy machine would decide the verdicts.
  - It unsets the variables that turn tracing on, and `TMUX` and `XDG_CONFIG_HOME`.
  - Each session has a tmux server of its own, with its socket in the run's temporary folder, or in `/tmp/tmux-UID` if that path is too long. Your own server is not touched.
  - After an interruption the adapter waits for the executor's call to return, which a conversation may not.
  - Importing OpenHands takes seconds, and is done again after each failure, so a whole run takes minutes.
  - The PowerShell back end is not driven, nor is a `tool_concurrency_limit` over 1, which on `tmux` gives each call a pane.
findings:
  - finding: The end of the shell loses the exit code, and on `tmux` the output. The model is told that it ended.
    fixtures: [session-shell-exit-code]
    command: "`echo first; exit 7`"
    seen: on `tmux` an error and a new terminal; on `subprocess` an error that asks for a reset
  - finding: A hidden prompt means that no command ends.
    fixtures: [session-custom-prompt, session-redirected-shell]
    command: "`PS1='mine> '; PROMPT_COMMAND=true`; `exec >log 2>&1`"
    seen: a timeout
  - finding: An unfinished command waits for more.
    fixtures: [shell-incomplete-input, shell-trailing-backslash]
    command: '`echo "unclosed`; `echo hi \`'
    seen: a timeout
  - finding: A tab is taken for completion.
    fixtures: [shell-tab-literal]
    command: "`printf %s 'left⇥right'`, with a real tab"
    seen: "`leftright`"
  - finding: Two commands on two lines are refused, as the model is told.
    fixtures: [shell-multiline-accepted]
    command: "`echo one`, newline, `echo two`"
    seen: "`Cannot execute multiple commands at once.`"
    design: true
  - finding: An editor waits for a key; on `tmux` so does a pager.
    fixtures: [pty-no-pager-or-editor]
    command: "`git config --file s --edit`"
    seen: a timeout
  - finding: Ctrl-C reaches only the foreground group.
    fixtures: [timeout-detached-child, timeout-daemon]
    command: "`sh -c 'setsid sleep 73 & sleep 75'`, timeout 2"
    seen: "`sleep 73` lives on"
  - finding: "`close` leaves an orphan."
    fixtures: [session-end-cleans-strays]
    command: "`(sleep 78 >/dev/null 2>&1 &)`"
    seen: it lives on
  - finding: On `tmux`, a long command is not run.
    fixtures: [shell-long-command]
    command: "`echo aaa… | wc -c`, with 20,000 letters"
    seen: a timeout; a poll then gives exit code 0, and no count
  - finding: On `tmux`, an interruption is one Ctrl-C, with nothing after it.
    fixtures: [cancel-notice-heeded]
    command: '`sh -c ''trap "" INT; sleep 20''`, then `interrupt()`'
    seen: the call goes on to its timeout
  - finding: On `tmux`, leading white space is lost.
    fixtures: [output-leading-whitespace]
    command: '`echo "  indented"`'
    seen: "`indented`"
  - finding: On `subprocess`, an interruption signals the shell, not the command.
    fixtures: []
    command: "`sleep 20`, then `interrupt()`"
    seen: the call goes on to its timeout
  - finding: On `subprocess`, a character split between two reads is lost.
    fixtures: []
    command: '`printf ''\342\202''; sleep 0.5; printf ''\254\n''`'
    seen: "`��` in place of `€`"
  - finding: On `subprocess`, a long command never ends.
    fixtures: []
    command: "`echo aaa… | wc -c`, with 20,000 letters"
    seen: a timeout
  - finding: On `subprocess`, a very long line is slow.
    fixtures: []
    command: '`head -c 32000000 /dev/zero | tr ''\0'' x; echo`, timeout 15'
    seen: a timeout
  - finding: With `set -u` in a start-up file, its own prompt never comes and no command runs.
    fixtures: [startup-options]
    command: "`echo ok`, with `set -o nounset` in `.bashrc`"
    seen: "`RuntimeError: Timed out waiting for the tmux shell prompt`"
  - finding: A start-up file can move the shell, or keep it from starting.
    fixtures: [startup-changes-folder, startup-asks]
    command: "`pwd`, with `cd /usr` in `.bashrc`; `echo ok`, with `read -r answer; exec /bin/sh` there"
    seen: "`/usr`; `RuntimeError` after 10 s"
  - finding: On `tmux`, a hang-up ends the host, and leaves the server and its command running.
    fixtures: [host-end-hang-up]
    command: "`sleep 55`, timeout 40, and SIGHUP to the host's process group"
    seen: both still run after 12 s
