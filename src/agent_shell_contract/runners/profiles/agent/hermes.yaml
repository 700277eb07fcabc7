format: 1
kind: agent
product: Hermes Agent
program: hermes
package: {pypi: hermes-agent, version: 0.19.0}
outside_settings: [/etc/hermes]
mode: chat --query with --yolo, a custom provider, the terminal tools only, no tirith scanner
api: chat
shell: bash
# Each look at a job counts as a turn.
args: [chat, --query, Go on., --yolo, --toolsets, terminal, --max-turns, "10000"]
files:
  .hermes/config.yaml:
    model:
      provider: custom
      base_url: ${{ url }}/v1
      api_key: ${{ key }}
      default: scripted
      context_length: 1000000
    # Both would download programs.
    security: {tirith_enabled: false, allow_lazy_installs: false}
features: [sticky-cwd, sticky-env, merged-streams, input-needs-pty, inherits-env, reads-startup]
lacks:
  env: terminal takes no variables
  stdin: terminal takes no input
  parallel: it makes a turn's calls one after another, and only the first of equal ones
  pty: only a background job can have a terminal
unreached:
  cancel: chat --query takes no messages from its user
  job-notices: chat --query ends with its turn, and notices come only after one
forbids:
  '\s&(\s|\Z)|(\A|[;&|\n])\s*(nohup|disown|setsid)\b': >-
    the tool tells the model not to use & or nohup, and declines a command that has one
timeout: {min: 1, max: 600}

run:
  tool: terminal
  args: {command: "${{ command }}", workdir: "${{ cwd }}", timeout: "${{ timeout }}"}
  result:
    - &advice {match: '\n\n\[Tool loop warning: .*\]\Z'}
    - one_of:
        - &declined {match: '\A\{"output": "", "exit_code": -1, "error": "', set: {refused: true}}
        # Of an answer over 100,000 characters, the model gets the start of the JSON, and a path.
        - match: &saved '\A<persisted-output>\n(.*\n){4}Preview \(first \d+ chars\):\n'
          set: {running: false, truncated: true}
        - json: {stdout: output, exit_code: exit_code}
          then:
            - {match: '(\A|\n+)\[Command timed out after \d+s\]\Z', set: {timed_out: true}}
            - {match: '\.\.\. \[OUTPUT TRUNCATED - .*\] \.\.\.', keep: true, set: {truncated: true}}
start:
  tool: terminal
  args: {command: "${{ command }}", workdir: "${{ cwd }}", background: true, pty: "${{ pty }}"}
  output: none
  result:
    - *advice
    - one_of: [*declined, {json: {job: session_id}, set: {running: true}}]
poll:
  - tool: process
    args: {action: poll, session_id: "${{ job }}"}
    output: none
    result:
      - *advice
      - one_of:
          - json: {status: status, exit_code: "exit_code?"}
            then:
              - one_of:
                  - {in: status, match: '\Arunning\Z', set: {running: true}}
                  - {in: status, match: '\Aexited\Z', set: {running: false}}
  # The first call has only the last 1,000 characters, and this one the last 200 lines.
  - tool: process
    args: {action: log, session_id: "${{ job }}"}
    output: all
    result:
      - *advice
      - match: '"total_lines": (20[1-9]|2[1-9]\d|[3-9]\d\d|\d{4,}), "showing": "200 lines"\}\Z'
        keep: true
        set: {truncated: true}
      - one_of: [{match: *saved, set: {truncated: true}}, {json: {stdout: output}}]
      # Its interactive shell starts with this, which it removes only some of the time.
      - match: '\Abash: no job control in this shell(\n|\Z)'
send:
  tool: process
  args: {action: write, session_id: "${{ job }}", data: "${{ text }}"}
  output: none
  result:
    - *advice
    - one_of:
        - match: '\A\{"status": "ok", '
        - {match: '\A\{"status": "(error|already_exited)", ', set: {refused: true}}
stop:
  tool: process
  args: {action: kill, session_id: "${{ job }}"}
  output: none
  result: [*advice, {one_of: [{match: '\A\{"status": "(killed|already_exited)", '}]}]
