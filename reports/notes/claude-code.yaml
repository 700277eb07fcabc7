about: >-
  The Bash tool of `claude mcp serve`, with one server for each session, an empty configuration
  folder, and telemetry and updates off. This is a side door:
  [`agent/claude-code`](agent-claude-code.md) tests what Claude Code's own model gets.
options:
  executable: the program; by default `claude` on PATH
  shell: a bash (default) or zsh; Claude Code takes no other
  timeout: "`kill` (default) sets `CLAUDE_CODE_DISABLE_BACKGROUND_TASKS=1`. `background` is Claude Code's own default, in which a timeout moves the command to the background; the adapter then calls `TaskStop`."
limits:
  - Claude Code's own model, unlike a client of this server, gets a mark where output is cut, background jobs and a working `TaskStop`.
  - "`cd` is kept if the command succeeds and ends inside the workspace."
  - For `grep`, `diff` and `test` the tool gives exit code 1 in words, such as `No matches found`. The adapter reports 1.
  - A cancel is MCP's `notifications/cancelled`. `close` ends the server's input, then sends SIGTERM and SIGKILL, 2 s apart, as MCP tells clients to.
  - The whole suite has been run only with bash and `timeout=kill`.
findings:
  - finding: A `<` in quotes leaves standard input open.
    fixtures: [stdin-guard-with-redirect]
    command: '`echo "a <b"; cat`'
    seen: a timeout, where `cat` alone returns at once
  - finding: A failing command's output is cut with no mark.
    fixtures: [output-truncation-flagged, output-near-usual-limits]
    command: "`seq 1 100000; exit 3`"
    seen: the first 30,000 characters, and no file with the rest
  - finding: The end of a long output is not in the reply.
    fixtures: [output-truncation-keeps-tail]
    command: "`seq 1 100000`"
    seen: the first 30,000 characters, and the path of a file with all
  - finding: The cut can split a character.
    fixtures: [output-truncation-whole-characters]
    command: "`x` and 400,000 euro signs"
    seen: U+FFFD at the end
  - finding: Writing to `/dev/stdout` erases earlier output.
    fixtures: [output-dev-stdout]
    command: "`echo first; echo second >/dev/stdout; echo third >/dev/stderr`"
    seen: only `third`
  - finding: "`cd` is forgotten when the command fails, as the tool's description says."
    fixtures: [cwd-sticky-after-failure]
    command: "`cd sub; false`, then `pwd`"
    seen: the old folder
    design: true
  - finding: A timeout misses a daemon.
    fixtures: [timeout-daemon]
    command: "`(setsid sleep 12 >/dev/null 2>&1 &); sleep 9`, timeout 2 s"
    seen: "`sleep 12` lives on"
  - finding: Nothing ends a job left with `&`.
    fixtures: [session-end-cleans-strays]
    command: "`sleep 12 >/dev/null 2>&1 &`"
    seen: it outlives the server
  - finding: A command that deletes its own folder is said to have failed.
    fixtures: []
    command: "`mkdir d; cd d; rmdir ../d`"
    seen: exit code 1, and an error from a `pwd` that the tool added
  - finding: With `timeout=background`, `TaskStop` does not know the task.
    fixtures: []
    command: "`sleep 8 & wait`, timeout 2 s, then `TaskStop`"
    seen: "`No task found with ID`, and `sleep 8` lives on"
  - finding: A killed shell gets an ordinary exit code.
    fixtures: [exit-shell-killed]
    command: "`kill -9 $$`"
    seen: "`Exit code 1`"
