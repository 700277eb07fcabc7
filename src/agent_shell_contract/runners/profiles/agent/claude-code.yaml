format: 1
kind: agent
product: Claude Code
program: claude
package:
  npm: "@anthropic-ai/claude-code"
  version: 2.1.358
  binary: "@anthropic-ai/claude-code-{platform}/claude"
mode: print mode with stream-json, its default model, Bash allowed
api: anthropic
shell: bash
args: [-p, --input-format, stream-json, --output-format, stream-json, --verbose,
       --permission-mode, default, --allowedTools, "Bash,Read,TaskStop", --no-session-persistence]
env:
  ANTHROPIC_BASE_URL: ${{ url }}
  ANTHROPIC_API_KEY: ${{ key }}
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1"
dialogue:
  prompt:
    - send: {type: user, message: {role: user, content: Go on.}}
  cancel:
    - send: {type: control_request, request_id: "cancel-${{ n }}", request: {subtype: interrupt}}
  turn_ends: [{type: result}]
features: [sticky-cwd, merged-streams, soft-timeout, inherits-env, keeps-strays]
timeout: {max: 600}

run:
  tool: Bash
  args: {command: "${{ command }}", timeout: "${{ timeout_ms }}"}
start:
  tool: Bash
  args: {command: "${{ command }}", run_in_background: true}
poll:
  tool: Read
  args: {file_path: "${{ file }}"}
  output: all
  result:
    - match: '(?s)\A<system-reminder>.*'
    - match: '\n\n\[This file is not valid UTF-8.*\]\Z'
    - {match: '(?m)^\d+\t', every: true}
    - match: '\n\[exited with code (?P<exit_code>\d+)\]\n\Z'
    - {match: '\n\[killed\]\n\Z', set: {running: false}}
stop:
  tool: TaskStop
  args: {task_id: "${{ job }}"}
  unlisted: true
  output: none
  result: []

result:
  - match: '\n?Shell cwd was reset to .*\Z'
  - match: '\A<persisted-output>\n.*\n\nPreview .*\n|\n\.\.\.\n</persisted-output>\Z'
    every: true
    set: {truncated: true}
  - {match: '\.\.\. \[\d+ characters truncated\] \.\.\.', keep: true, set: {truncated: true}}
  - one_of:
      - {is_error: true, match: '\AExit code (?P<exit_code>\d+)\n?'}
      - {is_error: true, match: '(?s)\AThe user doesn.t want to proceed.*', set: {running: false}}
      - match: '\n?Command (did not complete .*?\(|running in background with )ID: (?P<job>\w+)\)?\. Output is being written to: (?P<file>\S+)\. .*\Z'
        set: {running: true}
      - is_error: false
        match: '\A(\(Bash completed with no output\)\Z)?'
        set: {exit_code: 0}
