about: >-
  The `BashCommand` tool of wcgw, after `Initialize`. It types each command into a persistent bash
  on a terminal, and answers with the rendered screen. Each job has a shell of its own. The only
  way to stop a command is Ctrl-C, which is sent twice if need be.
limits:
  - Where `screen` is installed, wcgw runs its shells inside it. It was not installed.
  - "`Initialize` can reset a shell that no longer works, as its description tells the model. The adapter never does."
  - An exception inside wcgw is read as a refusal.
findings:
  - finding: No answer has an exit code, so a failure looks like a success.
    fixtures: [exit-code-exact]
    command: "`false`"
    seen: "`status = process exited`, as for `true`"
  - finding: A flood of output stalls the server, which then does not answer Ctrl-C either.
    fixtures: [output-flood-bounded]
    command: "`yes` with a line of 63 characters, piped to `head -c 33000000`"
    seen: "`still running` after 30 s, and no answer to Ctrl-C in 100 s"
