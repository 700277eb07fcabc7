format: 1
kind: agent
product: fast-agent
program: fast-agent
package:
  pypi: fast-agent-mcp
  version: 0.12.0
  tested_from: 0.10.48
  python: "3.12"
  # It asks for a newer one than some indexes have. Its HTTP clients bring the newest there is.
  without: [certifi]
mode: ACP with --shell and no permission requests, a generic model
api: chat
# It takes the shell from SHELL.
shell: bash
args: [acp, --shell, --no-permissions, --model, generic.scripted]
env:
  GENERIC_BASE_URL: ${{ url }}/v1
  GENERIC_API_KEY: ${{ key }}
dialogue: acp
features: [lasting-jobs, inherits-env, parallel]
lacks:
  env: its shell tool takes no variables
  stdin: its shell tool takes no input
  input: no tool writes to a job
  pty: its shell tool has no terminal
unreached:
  shell: it takes its shell from SHELL, which the profile leaves at bash
  tool-calls: the command is an argument of a Python function, not of the tool
forbids:
  '(?<![&<>|$])&(\s|\Z)': the tool tells the model not to use &, and declines a command that has one
timeout: {min: 1, max: 600}

# The tools can be called only from Python. A long answer is cut in the middle, which would break
# JSON, so the streams are given as they are. `print` would drop all after a million characters.
run:
  tool: exec_sandbox
  args:
    code: |
      r = await shell(**literals, timeout=${{ timeout }})
      '\n'.join([r.pop('stdout'), '--- stderr', r.pop('stderr'), json.dumps(r)])
    literals: &command {command: "${{ command }}", working_directory: "${{ cwd }}"}
start:
  tool: exec_sandbox
  args:
    code: |
      r = await shell(**literals, background=True)
      '\n'.join([r.pop('stdout'), '--- stderr', r.pop('stderr'), json.dumps(r)])
    literals: *command
poll:
  tool: exec_sandbox
  args:
    code: |
      r = await process(process_id=${{ job | python }}, action='status')
      assert isinstance(r, dict)
      '\n'.join([r.pop('stdout'), '--- stderr', r.pop('stderr'), json.dumps(r)])
stop:
  tool: exec_sandbox
  args: {code: "await process(process_id=${{ job | python }}, action='stop')"}
  only_if: running
  output: none
  result:
    - one_of: [{match: '\AScript completed in .*\nResult:\n\{"process_id": "${{ job }}", "status": '}]

result:
  - one_of:
      - {match: '\A\*\*The user interrupted this tool call\*\*\Z', set: {running: false}}
      - {match: '(?s)\AScript failed in .*\nRuntimeError: shell: ', set: {refused: true}}
      - match: '\AScript completed in .*\nResult:\n'
        then:
          - one_of:
              - match: '\n(?P<report>\{"exit_code": .*\})(\nNote: 1 command returned while still running, .*\n.*\n.*)?\Z'
          - in: report
            json: {exit_code: exit_code, status: status, job: process_id, truncated: truncated}
          - one_of:
              - {in: status, match: '\Arunning\Z', set: {running: true}}
              - {in: status, match: '\Atimed_out\Z', set: {timed_out: true}}
              - {in: status, match: '\A(completed|failed|terminated|cancelled)\Z', set: {running: false}}
          - &cut
            match: '(?m)^\[(Output|Tool result) truncated: showing .*\]$'
            keep: true
            set: {truncated: true}
          - one_of:
              - match: '(?s)\n--- stderr\n(?P<stderr>.*)\Z'
              # The cut took the line between the streams.
              - match: '(?s)(?<= unless necessary\.\]\n)(?P<stderr>.*)\Z'

releases:
  # The model calls bash and process itself. Releases between 0.10.48 and this one were not tried.
  - before: 0.12.0
    without: [timeout, run, start, poll, stop, [unreached, tool-calls]]
    features: [merged-streams, soft-timeout, lasting-jobs, inherits-env, parallel]
    lacks: {cwd: its shell tool takes no folder}
    # After this long, a command becomes a job.
    timeout: {min: 30}
    run:
      tool: bash
      args: {command: "${{ command }}"}
    start:
      - tool: bash
        args: {command: "${{ command }}", run_in_background: true}
        output: none
      # It watches a new job for a moment. If the job ends by then, its output has to be asked for.
      - tool: process
        args: &status {process_id: "${{ job }}", action: status}
        only_if: ended
    poll: {tool: process, args: *status}
    stop:
      tool: process
      args: {process_id: "${{ job }}", action: stop}
      only_if: running
      output: none
      result:
        - one_of: [{match: '\Aprocess_id: \S+\noutcome: (stop_(already_)?requested|terminated|already_exited)\Z'}]
    # The answer is cut from its end.
    result:
      - match: '\noutput_activity: .*(\nresource_observation: .*)?\Z'
      - match: '\nThis (process is session-scoped|durable process remains available) .*\Z'
      - one_of:
          - match: '(\A|\n)process_id: \S+\n(process status: \w+\nelapsed_seconds: \S+\n)?process exit code was (?P<exit_code>-?\d+)\Z'
          # It drops the output's last newline. Its own is left in, or two looks would join their lines.
          - match: '(?m)^process_id: \S+\nprocess status: running\nelapsed_seconds: \S+\Z'
            set: {running: true}
          - match: '(\A|\n)process_id: \S+\nprocess status: (terminated|cancelled)(\nelapsed_seconds: \S+)?\Z'
            set: {running: false}
          - match: '(?m)^Command is still running\b.*\nprocess_id: (?P<job>\S+)\nelapsed_seconds: \S+\ntotal_output_bytes: \d+\nNext: .*\Z'
            set: {running: true}
          - match: '\AManaged background process is still running\.\n.*\nprocess_id: (?P<job>\S+)\n.*\noutput_spool_path: .*\Z'
            set: {running: true}
          - match: '(\A|\n)Managed background process \w+ before launch acknowledgement\.\n.*\nprocess_id: (?P<job>\S+)\n.*\n.*\nprocess exit code was (?P<exit_code>-?\d+)\Z'
          - {match: '\A\*\*The user interrupted this tool call\*\*\Z', set: {running: false}}
          - match: '\A(Error: |Shell-level backgrounding was not executed\.|(process_id: \S+\n)?Command execution failed: )'
            set: {refused: true}
      - match: '(\A|\n)Output collection stopped after \S+ because stdout/stderr pipes remained open\.\Z'
      - *cut
      - {match: '\[stderr\] ', every: true}
