about: >-
  The `execute_bash` tool of Nanocoder, as its model gets it. Nanocoder runs with `--acp` and a
  custom provider, and each call is approved.
limits:
  - The verdicts are on 1.30.0, the newest release that could be had from npm. There is a 1.31.0, which was not run. What the findings say of later source is read from its repository, and may be in no release.
  - The model cannot set a timeout. Every command has 120 s.
  - The tool is named for bash, but runs `sh`.
  - An answer has at most 2,000 characters, from the two ends of the output.
  - After a signal has ended the shell, the answer has only the output. That is read as no exit code.
  - Calls of one turn run one after the other.
findings:
  - finding: A job left with `&` holds the call until the timeout. Later source waits only for the shell.
    fixtures: [background-amp-returns, background-amp-chatty, background-amp-may-write]
    command: "`sleep 300 & echo started`"
    seen: "`Command timed out after 120000ms`, and `started`"
  - finding: A command's input stays open, and nothing can write to it.
    fixtures: [stdin-no-hang, stdin-guard-with-redirect]
    command: "`cat`"
    seen: "`Command timed out after 120000ms`"
  - finding: A timeout or a cancel sends only SIGTERM. Later source sends SIGKILL after 2 s.
    fixtures: [timeout-term-ignored, timeout-stubborn-child, cancel-term-ignored]
    command: "`trap '' TERM; sleep 301; echo`, timed out or cancelled"
    seen: "`sleep 301` lives on"
  - finding: Commands outlive Nanocoder. Later source ends them when it shuts down.
    fixtures: [cancel-client-terminated, host-end-ctrl-c, host-end-hang-up, session-end-cleans-strays]
    command: "`sleep 63; echo`, then SIGTERM to `nanocoder --acp`, or SIGINT or SIGHUP to its process group; `sleep 62 >/dev/null 2>&1 &`, then close its input"
    seen: each `sleep` lives on
  - finding: A quote in the temporary folder's name makes every command fail. Later source passes that path in a variable.
    fixtures: [host-awkward-folders]
    command: "`echo ok`, with `it's` in `TMPDIR`"
    seen: "`ok`, `Syntax error: Unterminated quoted string` and exit code 2"
  - finding: Each read is decoded by itself. Later source keeps an unfinished character for the next.
    fixtures: [output-utf8-split]
    command: "`printf '\\342\\202'; sleep 1; printf '\\254\\n'`"
    seen: U+FFFD twice, in place of `€`
  - finding: Long output is cut inside a surrogate pair.
    fixtures: [output-truncation-char-boundary]
    command: one line of 3,000 emoji
    seen: a lone `\ud83d` and a lone `\ude00`
  - finding: A timeout misses processes that have left the process group.
    fixtures: [timeout-daemon, timeout-detached-child]
    command: "`(setsid sleep 303 >/dev/null 2>&1 &); setsid sleep 305 & sleep 304`"
    seen: "`sleep 303` and `sleep 305` live on"
  - finding: Once the folder that it was launched in has been moved, no command starts.
    fixtures: [cwd-workspace-moved]
    command: "`mv \"$PWD\" \"$PWD-moved\"`, then `cd /; echo ok`"
    seen: "`Error: spawn sh ENOENT`"
  - finding: It loads the project's `.env` for its own settings, and commands get those variables.
    fixtures: [env-no-injected-vars]
    command: "`echo [$DB]`, with `DB=dev` in `.env`"
    seen: "`[dev]`"
  - finding: A command cannot open `/dev/stdout`, since its output is a socket.
    fixtures: [output-dev-stdout]
    command: "`echo x >/dev/stdout`"
    seen: "`No such device or address`"
  - finding: Launched with no locale, it gives commands none.
    fixtures: [host-no-locale]
    command: "`locale charmap`, with `LANG`, `LC_CTYPE` and `LC_ALL` unset"
    seen: "`ANSI_X3.4-1968`, which is ASCII"
