about: >-
  The `Bash`, `Read` and `TaskStop` tools, as Claude Code's model gets them. It runs in print mode,
  with its default model. A hook approves each permission prompt, as a user would.
limits:
  - A timeout moves the command to the background. The profile then calls `TaskStop`.
  - A success has no frame, so any answer without the error flag is read as exit code 0.
  - Two commands of one turn that write to a file run one after the other.
  - With `mode=unattended` there is no hook, so a command with `&` is refused.
  - The whole suite has been run only in the default mode.
  - Releases 2.1.285 to 2.1.318 start in auto mode, which needs a second model. They run with `permissions.defaultMode` set to `default`.
  - Before 2.1.229 a job's log does not say how the job ended, so that is read from the notice that the model gets.
  - In 2.1.190, 2.1.229 and 2.1.252 the hook does not get a command approved that removes the current directory, so `cwd-deleted-recovers` has an `error`. In 2.1.286 it passes.
  - The verdict on `host-shell-variable-other` is from a machine that has zsh.
shells: [zsh]
releases: ["2.1.112", "2.1.120", "2.1.153", "2.1.190", "2.1.211", "2.1.212", "2.1.229", "2.1.252", "2.1.286", "2.1.316", "2.1.319", "2.1.333"]
findings:
  - finding: A failed `test` looks like success. Its exit code 1 counts as no error, and the model is told nothing in its place.
    fixtures: [exit-failed-test]
    command: "`test -f nope`"
    seen: "`(Bash completed with no output)`, as for a file that is there"
    documented: https://code.claude.com/docs/en/tools-reference#output-limits
    since: "2.1.112 or earlier"
  - finding: A `<` in quotes leaves standard input open.
    fixtures: [stdin-guard-with-redirect]
    command: "`echo \"a <b\"; cat`"
    seen: a timeout, where `cat` alone returns at once
    since: "2.1.112 or earlier"
  - finding: Long output of a failure ends with lines from its middle.
    fixtures: [output-truncation-true-end]
    command: "`seq 1 160000; exit 3`"
    seen: it ends after 6221, since the excerpt is cut from the first 30,000 characters
    documented: https://code.claude.com/docs/en/tools-reference#output-limits
    since: "2.1.112 or earlier"
  - finding: Long output of a failure gets a false count of what was cut.
    fixtures: [output-truncation-true-count]
    command: "`seq 1 160000; exit 3`"
    seen: that 20,012 characters were cut, of a million
  - finding: The end of long output is not in the answer.
    fixtures: [output-truncation-keeps-tail]
    command: "`seq 1 160000`"
    seen: the first 2 KB, and the path of a file with all
    design: true
    documented: https://code.claude.com/docs/en/tools-reference#output-limits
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
  - finding: Launched with no locale, it gives commands none.
    fixtures: [host-no-locale]
    command: "`locale charmap`, with `LANG`, `LC_CTYPE` and `LC_ALL` unset"
    seen: "`ANSI_X3.4-1968`, which is ASCII"
  - finding: It takes aliases from the start-up files, but not PATH.
    fixtures: [startup-path-kept, startup-path-from-rc]
    command: a program in a directory that `.bashrc` or `.bash_profile` adds to PATH, which Claude Code was launched without
    seen: "`command not found`, while an alias from the same file works"
  - finding: If `SHELL` is neither bash nor zsh, it takes zsh where that is installed, and tells the model so.
    fixtures: [host-shell-variable-other]
    command: "`echo $ZSH_VERSION`, with `SHELL=/bin/sh`"
    seen: "`5.9`"
    design: true
  - finding: "`grep` is a function of its own, which skips what git ignores."
    fixtures: [shell-grep-finds-all]
    command: "`grep -rl needle .`, with the word in an ignored file and in another"
    seen: only the other; `command grep` gives both
    design: true
