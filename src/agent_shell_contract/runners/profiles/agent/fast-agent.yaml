format: 1
kind: agent
product: fast-agent
program: fast-agent
package: {pypi: fast-agent-mcp, version: 0.12.0, python: "3.12"}
mode: ACP with --shell and no permission requests, a generic model
api: chat
# It takes the shell from SHELL.
shell: bash
args: [acp, --shell, --no-permissions, --model, generic.scripted]
env:
  GENERIC_BASE_URL: ${{ url }}/v1
  GENERIC_API_KEY: ${{ key }}
dialogue: acp
features: [merged-streams, soft-timeout, lasting-jobs, inherits-env, parallel]
lacks:
  cwd: bash takes no folder
  env: bash takes no variables
  stdin: bash takes no input
  input: no tool writes to a job
  pty: bash has no terminal
unreached:
  shell: it takes its shell from SHELL, which the profile leaves at bash
forbids:
  '(?<![&<>|$])&(\s|\Z)': the tool tells the model not to use &, and declines a command that has one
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
  - {match: '(?m)^\[(Output|Tool result) truncated: showing .*\]$', keep: true, set: {truncated: true}}
  - {match: '\[stderr\] ', every: true}
