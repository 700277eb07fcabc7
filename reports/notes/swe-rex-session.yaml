about: >-
  `run_in_session` of SWE-ReX's `LocalRuntime`: one interactive bash on a terminal. A timeout raises
  and leaves the command running, so the adapter then sends `BashInterruptAction`, and reports the
  output that this returns.
limits:
  - SWE-ReX is a runtime, not an agent. An agent built on it may cut output or wrap commands.
  - A session takes no folder, so the adapter creates it from inside the workspace. It allows 10 s for bash to start, in place of 1 s.
  - "The session's other waits are its own: 0.2 s for a prompt after Ctrl-C, and 0.1 s for one after the exit code. A very busy machine can miss them."
findings:
  - finding: The end of the shell is the end of the session.
    fixtures: [session-shell-exit, session-shell-replaced, session-strict-mode, session-shell-exit-code, exit-shell-killed]
    command: "`exit 7`; `exec true`; `set -e; false`; `kill -9 $$`"
    seen: "`pexpect.EOF`; after `exit 7` or the kill, from the next call too"
  - finding: A hidden prompt breaks the session.
    fixtures: [session-custom-prompt, session-redirected-shell]
    command: "`PS1='mine> '`; `exec >log 2>&1`"
    seen: a timeout, then `Failed to interrupt session`
  - finding: History expansion is on.
    fixtures: [shell-bang-literal]
    command: '`echo "c!d"`'
    seen: "`event not found`, with exit code 0"
  - finding: A tab is taken for completion.
    fixtures: [shell-tab-literal]
    command: "`printf %s 'left⇥right'`, with a real tab"
    seen: "`leftright`"
  - finding: Long output is all kept, and takes time that grows with the square of its length.
    fixtures: [output-flood-bounded, output-flood-memory]
    command: 2, 4 and 8 MB of 64-byte lines from `yes`
    seen: all of it, after 2, 8 and 26 s
  - finding: Commands start with SIGPIPE ignored.
    fixtures: [signal-sigpipe-default]
    command: "`yes | head -1`"
    seen: "`yes: standard output: Broken pipe`"
  - finding: Nobody reads the terminal between calls.
    fixtures: [background-amp-may-write]
    command: "`(sleep 1; seq 100000; touch written) &`"
    seen: no `written` after 5 s
  - finding: A pager waits for a key.
    fixtures: [pty-no-pager-or-editor]
    command: "`git diff --no-index a b`, over 100 lines"
    seen: a timeout
  - finding: Ctrl-C reaches only the foreground group.
    fixtures: [timeout-detached-child, timeout-daemon]
    command: "`sh -c 'setsid sleep 73 & sleep 75'`, timeout 1"
    seen: "`sleep 73` lives on"
  - finding: "`close` leaves an orphan."
    fixtures: [session-end-cleans-strays]
    command: "`(sleep 77 &)`"
    seen: it lives on
  - finding: A here-document in a pipeline never ends.
    fixtures: [shell-pipeline-intact, shell-lines-as-written]
    command: "`cat <<END | cat`, newline, `four`, newline, `END`"
    seen: a timeout; without `| cat`, `four`
  - finding: A `.bashrc` that sets the prompt from a hook, or asks a question, keeps the session from starting.
    fixtures: [startup-hooks, startup-asks]
    command: '`PROMPT_COMMAND="PS1=''theme> ''"`, or `read -r answer`, in `~/.bashrc`'
    seen: "`pexpect.TIMEOUT` from `create_session`"
  - finding: Its own `echo` of the exit code gets the user's alias.
    fixtures: [startup-shadowed-commands]
    command: "`alias echo='echo said'` in `~/.bashrc`, then `pwd`"
    seen: the folder, and then `said `
  - finding: A `cd` in `.bashrc` moves the session.
    fixtures: [startup-changes-folder]
    command: "`cd /usr` in `~/.bashrc`, then `pwd`"
    seen: "`/usr`"
  - finding: Lines are joined with `;`, also after one that ends in it.
    fixtures: [shell-line-ends-in-semicolon]
    command: "`echo one;`, newline, `echo two`"
    seen: "`syntax error near unexpected token`, and exit code 2"
  - finding: The filter for escape codes takes a letter from the text of a link.
    fixtures: [output-link-text-kept]
    command: "`printf '\\e]8;;file:x\\e\\\\main.c\\e]8;;\\e\\\\\\n'`"
    seen: "`ile:xain.c`"
  - finding: A title that the user's prompt sets comes in every result.
    fixtures: [startup-title-hook]
    command: "`echo hi`, with a `PROMPT_COMMAND` in `~/.bashrc` that writes `$PWD` into the title"
    seen: "`hi`, and then most of the path twice"
  - finding: Its own `echo` of the exit code gets a function of that name.
    fixtures: [session-shadowed-builtins]
    command: "`echo() { :; }`, then `printf hi`"
    seen: no output and no exit code
  - finding: A call blocks the event loop, so under `asyncio.run` one Ctrl-C ends neither the host nor the command.
    fixtures: [host-end-ctrl-c]
    command: "`sleep 55`, timeout 40, with `close` in a `finally` block, and SIGINT to the host's process group"
    seen: both run on until the timeout
