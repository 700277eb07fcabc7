format: 1
kind: mcp
product: Serena
program: serena
package: {pypi: serena-agent, version: 2.1.0, build: [proxy-tools]}
mode: the REPL interface, no dashboard, --tool-timeout set for each fixture
shell: /bin/sh
args: [start-mcp-server, --project, "${{ workspace }}", --tool-timeout, "${{ timeout }}",
       --enable-web-dashboard, "false"]
env:
  SERENA_USAGE_REPORTING: "false"
features: [inherits-env, keeps-strays, parallel]
lacks:
  background: the tool's description rules out long-running processes
  input: the tool's description rules out processes that need input
  pty: its processes have pipes, and no terminal
  stdin: execute_shell_command takes no input
  env: execute_shell_command takes no variables
  shell: it always runs the system's /bin/sh
# With less, Serena logs an error and starts no language server.
timeout: {min: 10}

open:
  tool: initial_instructions
  output: none
  result:
    - one_of:
        - match: 'Your Serena session id is `(?P<session>\w+)`'
run:
  tool: serena_repl
  args:
    session: ${{ session }}
    code: s.shell.execute_shell_command(${{ command | python }}, cwd=${{ cwd | python }})

result:
  - one_of:
      - {is_error: false, json: {stdout: stdout, stderr: stderr, exit_code: return_code}}
      - is_error: false
        match: '\AThe answer is too long \(\d+ characters\)\. .*\Z'
        set: {truncated: true, running: false}
      - is_error: true
        match: '\AError executing tool \w+: Tool execution timed out after [\d.]+ seconds\. \Z'
        set: {timed_out: true}
      # An exception, as the REPL and then as a plain tool tells of it.
      - {is_error: false, match: '(?s)\A\w+Error: .*\n  line 1: s\.shell\.', set: {refused: true}}
      - {is_error: true, match: '\AError executing tool \w+: \w+Error: ', set: {refused: true}}

modes:
  tools:
    mode: --agent-interface tools, no dashboard, --tool-timeout set for each fixture
    args: [start-mcp-server, --project, "${{ workspace }}", --tool-timeout, "${{ timeout }}",
           --enable-web-dashboard, "false", --agent-interface, tools]
    without: [open]
    run:
      tool: execute_shell_command
      args: {command: "${{ command }}", cwd: "${{ cwd }}"}
