about: >-
  The `Bash`, `Read` and `TaskStop` tools, as Claude Code's model gets them. It runs in print mode,
  with bash and its default model. A hook approves each permission prompt, as a user would.
limits:
  - A timeout moves the command to the background. The profile then calls `TaskStop`.
  - A success has no frame, so any answer without the error flag is read as exit code 0.
  - Two commands of one turn that write to a file run one after the other.
  - With `mode=unattended` there is no hook, so a command with `&` is refused.
  - The whole suite has been run only in the default mode.
findings:
  - finding: A failed `test` looks like success. That exit code 1 is no error here is deliberate, but the model is told nothing in its place.
    fixtures: [exit-failed-test]
    command: "`test -f nope`"
    seen: "`(Bash completed with no output)`, as for a file that is there"
  - finding: A `<` in quotes leaves standard input open.
    fixtures: [stdin-guard-with-redirect]
    command: "`echo \"a <b\"; cat`"
    seen: a timeout, where `cat` alone returns at once
  - finding: Long output of a failure gets a false end and a false count.
    fixtures: [output-truncation-true-end, output-truncation-true-count]
    command: "`seq 1 160000; exit 3`"
    seen: that 20,012 characters were cut, of a million; it ends after 6221
  - finding: The end of long output is not in the answer.
    fixtures: [output-truncation-keeps-tail]
    command: "`seq 1 160000`"
    seen: the first 2 KB, and the path of a file with all
    design: true
  - finding: A killed shell gets an ordinary exit code.
    fixtures: [exit-shell-killed]
    command: "`kill -9 $$`"
    seen: "`Exit code 1`"
  - finding: Writing to `/dev/stdout` erases earlier output.
    fixtures: [output-dev-stdout]
    command: "`echo first; echo second >/dev/stdout; echo third >/dev/stderr`"
    seen: only `third`
  - finding: A cancel drops the output so far.
    fixtures: [cancel-keeps-output]
    command: "`echo early; sleep 74`, interrupted"
    seen: that it was interrupted, without `early`
  - finding: "`cd` is forgotten when the command fails, as the tool's description says."
    fixtures: [cwd-sticky-after-failure]
    command: "`cd sub; false`, then `pwd`"
    seen: the old folder
    design: true
  - finding: A function of the user's loses helpers whose names begin with one `_`.
    fixtures: [startup-kept-whole]
    command: "`outer`, with `_inner() { :; }; outer() { _inner; }` in `.bashrc`, and `SHLVL` set as in a terminal"
    seen: "`_inner: command not found`"
  - finding: "`TaskStop` misses a daemon."
    fixtures: [timeout-daemon]
    command: "`(setsid sleep 71 >/dev/null 2>&1 &); sleep 72`"
    seen: "`sleep 71` lives on"
  - finding: What a finished command left is not ended.
    fixtures: [background-stop-after-launcher-exit, session-end-cleans-strays]
    command: "`sleep 73 >/dev/null 2>&1 &`"
    seen: it outlives `TaskStop`, and Claude Code
