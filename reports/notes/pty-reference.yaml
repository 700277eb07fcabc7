about: >-
  A correct runner of ours: one persistent bash, zsh or sh on a terminal, through pexpect. It shows
  that a runner of this kind can pass the fixtures, and [can be read as an
  example](../../src/agent_shell_contract/runners/reference/persistent_shell). It reads output and
  ends processes as [`subprocess-reference`](subprocess-reference.md) does.
limits:
  - Nothing is typed, so there is no prompt, echo, history expansion or line limit. The shell is not interactive, and takes each command from a file.
  - "There is no end marker for output to hide or imitate: the exit code comes through a named pipe."
  - When `exit`, `exec` or `set -e` ends the shell, a keeper process reports its code. A timeout ends the shell too, so as to stop a loop or the rest of a script.
  - The next shell gets the folder and the exported variables, and the result says so. Functions, options and unexported variables are lost, and so is any `cd` or `export` in the command that ended it.
  - "Earlier commands' servers survive that: the keeper holds the terminal, so they get no SIGHUP, and the kill leaves out what was there before."
  - If the folder was deleted, one command is refused, and the session moves to where it began.
  - "`PAGER` and `GIT_PAGER` are `cat`, and `GIT_EDITOR` is `false`."
  - A job gets its own shell and terminal, with the session's folder and variables.
  - Commands share one terminal, so what an earlier `server &` prints shows in the result of whichever command is running.
  - A command that is given `cwd` or `env` runs in a subshell, where nothing sticks.
  - It has been run on Linux only, and does not run on Windows.
findings: []
