format: 1
kind: agent
product: Kimi Code
program: kimi
package: {npm: "@moonshot-ai/kimi-code", version: 2.12.0, tested_from: 2.1.0}
outside_settings: [.git/HEAD]  # It would take that repository's MCP servers and skills.
mode: acp, each call approved
api: chat
shell: /bin/bash
args: [acp]
env: {KIMI_DISABLE_TELEMETRY: "1", KIMI_CODE_NO_AUTO_UPDATE: "1"}
files:
  .kimi-code/config.toml: |
    default_model = "scripted"
    [providers.asc]
    type = "openai"
    base_url = "${{ url }}/v1"
    api_key = "${{ key }}"
    [models.scripted]
    provider = "asc"
    model = "scripted"
    max_context_size = 1000000
dialogue: acp
approve: approve_once
features: [merged-streams, soft-timeout, inherits-env, keeps-strays, parallel, notices-after-poll]
lacks:
  input: no tool types into a job
  pty: the Bash tool has no terminal
timeout: {max: 300}

# Its loop guard adds to the answer of a call that repeats, and later ends the turn. So each command
# has a number, and another call comes between two looks at a job.
run:
  tool: Bash
  args:
    command: ${{ command }}
    description: Step ${{ n }}
    cwd: ${{ cwd }}
    timeout: ${{ timeout }}
start:
  tool: Bash
  args:
    command: ${{ command }}
    description: Step ${{ n }}
    cwd: ${{ cwd }}
    run_in_background: true
poll:
  - &list
    tool: TaskList
    output: none
    result: [{one_of: [{match: '\Aactive_background_tasks: \d+'}]}]
  - &look
    tool: TaskOutput
    args: {task_id: "${{ job }}"}
    result:
      - match: '(?s)\n\n\[(still_running|completed_during_wait)\]\n(active_background_tasks|Wall time): .*\Z'
      - one_of:
          - match: '(?s)\Aoutput_status: .*?\nWall time: .*?\nstatus: (?P<status>\w+)\n.*?\ncommand: ${{ command }}\npid: \d+\n(exit_code: (?P<exit_code>-?\d+)\n)?.*?\n\n'
            set: {running: false}
      - &running {in: status, match: running, set: {running: true}}
      - match: '(?s)\A\[old_output\] .*?\n\n(?=\[(note: \d+ bytes omitted |new_output\] ))'
      - {match: '\A\[note: \d+ bytes omitted before .*\]\n\n', set: {truncated: true}}
      - one_of:
          # The first look repeats what came before the command became a job.
          - {match: '\A\[new_output\] \(bytes 0\.\..*\)\n', set: {output: all}}
          - match: '\A\[earlier_context\] \(bytes .*\)\n'
            set: {output: all}
            then: [{match: '\n\[new_output\] \(bytes .*\)\n'}]
          - match: '\A\[new_output\] \((bytes .*\)\n|no new output since last check\)\Z)'
stop:
  - &end
    tool: TaskStop
    args: {task_id: "${{ job }}"}
    output: none
    result: [{one_of: [{match: '\AWall time: .*\ntask_id: ${{ job }}\nstatus: '}]}]
  - *look
notice: '(?s)<notification id="task:(?P<job>[\w-]+):\w+" .*?</notification>'

result:
  - one_of: [{match: '\A(Wall time: [\d.]+ seconds\n)?(?P<failed><system>ERROR: Tool execution failed\.</system>\n)?'}]
  # Over 50,000 characters, it shortens each long line, or else shows the two ends.
  - match: '\ATool output exceeded \d+ characters.*\n(.+\n)+\n\[preview: chars .*\]\n'
    set: {truncated: true}
    then: &footer
      - match: '\n(\n(Command executed successfully\.\n)?)?task_id: \S+\noutput_size_bytes: \d+(\nnext_step: .*)?\Z'
  - match: '\[Per-line truncation occurred; .*\noutput_path: .*\nnext_step: .*\]'
    set: {truncated: true}
    then: *footer
  - one_of:
      - in: failed
        match: ERROR
        then:
          - one_of:
              - match: '(\AProcess exited with code -?\d+\n|(?<=\n))Command failed with exit code: (?P<exit_code>-?\d+)\.\n?\Z'
              - {match: '(?m)^(Interrupted by user|Output limit exceeded: .*)\n?\Z', set: {running: false}}
              - {match: '(?m)^The user manually interrupted "Bash" .*\Z', set: {running: false}}
              - {match: '\A(Command cannot be empty\.|Invalid args |Failed to spawn |The argument .* null bytes\.|spawn .*\bE[A-Z0-9]+\Z)', set: {refused: true}}
      - match: '\Atask_id: (?P<job>\S+)\npid: \d+\n(.+\n)+human_shell_hint: .*(\Z|\n\nforeground_output:\n)'
        set: {running: true}
        then: [{match: '\n\[foreground output truncated: .*\]\Z', set: {truncated: true}}]
      - match: '\A(Command executed successfully\.|<system>Tool output is empty\.</system>)\Z'
        set: {exit_code: 0}
      - set: {exit_code: 0}

releases:
  # TaskOutput gives the end of the whole log. Releases between 2.1.0 and this one were not tried.
  - before: 2.12.0
    poll:
      - *list
      - &look_at_all
        tool: TaskOutput
        args: {task_id: "${{ job }}"}
        output: all
        result:
          - one_of:
              - match: '(?s)\AWall time: .*?\nstatus: (?P<status>\w+)\n.*?\ncommand: ${{ command }}\npid: \d+\n(exit_code: (?P<exit_code>-?\d+)\n)?.*?\n\n(?P<cut>\[Truncated\. [^\n]*\n)?\[output\]\n'
                set: {running: false}
          - *running
          - {in: cut, match: Truncated, set: {truncated: true}}
          - match: '\A\[no output available\]\Z'
    stop: [*end, *look_at_all]
