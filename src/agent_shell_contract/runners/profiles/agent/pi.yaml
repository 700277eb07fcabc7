format: 1
kind: agent
product: pi
program: pi
package:
  npm: "@earendil-works/pi-coding-agent"
  version: 1.12.0
  tested_from: 0.73.1
mode: --mode rpc
api: chat
shell: /bin/bash
args: [--mode, rpc, --no-session, --provider, asc, --model, scripted]
env: {PI_OFFLINE: "1", PI_TELEMETRY: "0"}
files:
  .pi/agent/models.json:
    providers:
      asc:
        baseUrl: ${{ url }}/v1
        apiKey: ${{ key }}
        api: openai-completions
        models: [{id: scripted, contextWindow: 1000000}]
dialogue:
  prompt:
    - send: {type: prompt, message: Go on.}
  cancel:
    - send: {type: abort}
  turn_ends: [{type: agent_settled}]
features: [merged-streams, inherits-env, keeps-strays, parallel]
lacks:
  background: the bash tool has no jobs
  cwd: the bash tool takes no folder
  input: no tool types into a command
  pty: the bash tool has no terminal

run:
  tool: bash
  args: {command: "${{ command }}", timeout: "${{ timeout }}"}

result:
  - one_of:
      - match: '\n\nCommand exited with code (?P<exit_code>\d+)\Z'
      - match: '(\A|\n\n)Command timed out after \d+ seconds(\. The shell exited with code .* until the timeout\.)?\Z'
        set: {timed_out: true}
      - {match: '(\A|\n\n)Command aborted\Z', set: {running: false}}
      - match: '\A(Invalid timeout: .*|Working directory does not exist: .*\n.*|spawn .*\bE[A-Z0-9]+|The argument .* without null bytes\. .*)\Z'
        set: {refused: true}
      # Success has no words of its own.
      - set: {exit_code: 0}
  - match: '\n\n\[Showing (lines|last) .*\. (Full output|Could not save the full output): .*\]\Z'
    set: {truncated: true}
  - match: '\A\(no output\)\Z'

releases:
  # There is no agent_settled yet.
  - before: 0.80.4
    dialogue:
      prompt:
        - send: {type: prompt, message: Go on.}
      turn_ends: [{type: agent_end}]
  - before: 0.74.0
    package: {npm: "@mariozechner/pi-coding-agent"}
