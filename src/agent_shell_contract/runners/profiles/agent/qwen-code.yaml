format: 1
kind: agent
product: Qwen Code
program: qwen
package:
  npm: "@qwen-code/qwen-code"
  version: 0.35.1
  tested_from: 0.20.1
mode: --acp (a terminal), ${{ model }}, yolo
api: chat
model: null
shell: bash
args: [--acp, --approval-mode, yolo, --auth-type, openai]
env:
  OPENAI_BASE_URL: ${{ url }}/v1
  OPENAI_API_KEY: ${{ key }}
  OPENAI_MODEL: ${{ model }}
  # The system's defaults are looked for beside this file.
  QWEN_CODE_SYSTEM_SETTINGS_PATH: ${{ home }}/system/settings.json
files:
  .qwen/settings.json:
    privacy: {usageStatisticsEnabled: false}
    general: {enableAutoUpdate: false}
outside_settings: [.env, .qwen/.env]
# Not `env`, which is where its manual has users keep their API keys.
user_settings:
  .qwen/settings.json: [tools.shell.enableInteractiveShell, tools.shell.showColor,
                        tools.shell.defaultTimeoutMs, tools.truncateToolOutputThreshold,
                        tools.truncateToolOutputLines, tools.exclude, permissions.deny]
dialogue: acp
reuse:
  state: [.qwen/projects, .qwen/sessions, .qwen/memories, .qwen/tmp, .qwen/extension-store,
          .qwen/.*-cleanup*]
features: [tty, merged-streams, inherits-env, parallel, notices-after-poll]
lacks:
  input: only the user can type into a command; the model has no tool for it
  pty: whether a command has a terminal is not the model's choice
  stdin: run_shell_command takes no input
  env: run_shell_command takes no variables
  shell: outside Windows it always runs bash
timeout: {max: 600}

# Its loop guard ends a turn in which calls repeat, so each has a number.
run:
  tool: run_shell_command
  args:
    command: ${{ command }}
    description: Step ${{ n }}
    directory: ${{ cwd }}
    timeout: ${{ timeout_ms }}
start:
  tool: run_shell_command
  args:
    command: ${{ command }}
    description: Step ${{ n }}
    directory: ${{ cwd }}
    is_background: true
poll:
  # Its loop guard also ends a turn that only reads the same files, so another call comes between.
  - tool: glob
    args: {pattern: "step-${{ n }}"}
    output: none
    result: [{one_of: [{match: '\ANo files found '}]}]
  - &status
    tool: read_file
    args: {file_path: "${{ status_file }}", step: "${{ n }}"}
    output: none
    result:
      - one_of:
          - &unchanged
            match: '\A(Wasted call . file .* unchanged since it was last read .*|\[File .* unchanged since last read in this session .*\])\Z'
            set: {output: none}
          - {match: '(?m)^  "status": "running",$', set: {running: true}}
          - {match: '(?m)^  "status": "cancelled",$', set: {running: false}}
          - match: '\n  "exitCode": (?P<exit_code>\d+)\n\}\Z'
          - match: '\n  "error": "exited with code (?P<exit_code>\d+)"\n\}\Z'
          - match: '\n  "error": "terminated by signal (?P<signal>\w+)"\n\}\Z'
          - {match: '\n  "error": "spawn .*"\n\}\Z', set: {refused: true}}
  # A log has no frame, so any other text is its content.
  - &log
    tool: read_file
    args: {file_path: "${{ log }}", step: "${{ n }}"}
    output: all
    result:
      - *unchanged
      - match: '\AShowing lines \d+-\d+ of (at least )?\d+ total lines\.\n\n---\n\n'
        set: {truncated: true}
      - match: '\A(Cannot display content of binary file: |File size exceeds the ).*\Z'
        set: {refused: true}
  # read_file gives the start of a long log, and a model would look at its end.
  - &tail
    tool: run_shell_command
    args: {command: "tail -c 3000 ${{ log | json }}", description: "Step ${{ n }}"}
    only_if: truncated
    output: all
    result:
      - one_of:
          - match: '(?s)\A(Command: [^\n]*\n)?Directory: [^\n]*\nOutput[^:]*: (?P<stdout>.*)\n(Execution )?Error: \(none\)\nExit Code: 0\n.*\Z'
stop:
  tool: task_stop
  args: {task_id: "${{ job }}"}
  output: none
  result:
    - one_of:
        - match: '\ACancellation requested for background shell "${{ job }}"\. '
        - match: '\Ashell is \w+: ${{ job }}\Z'
        - match: '\AError: Background shell "${{ job }}" is not running \(status: \w+\)\.\Z'
notice: '<task-id>(?P<job>\w+)</task-id>\n<kind>shell</kind>\n<status>\w+</status>\n(<(summary|command|cwd|pid)>[^<]*</\w+>\n)*((<exit-code>|<result>exited with code )(?P<exit_code>\d+)</[\w-]+>)?'

result:
  - match: '\A\[Operation Cancelled\] Reason: User intentionally cancelled .*\n\n'
  - match: '\ATool output was too large and has been truncated\.\n(.+\n){3,5}\nTruncated part of the output:\n'
    set: {truncated: true}
  - match: '\AExecuted Command: ".*"\n'
  - one_of:
      - match: '\n(Execution )?Error: \(none\)\nExit Code: ((?P<exit_code>\d+)|\(none\))\nSignal: ((?P<signal>\d+)|\(none\))\nProcess Group PGID: (\d+|\(none\))(\n\n(Note: this foreground command ran for |This command exited while a background process |PR auto-binding fell back |If this command created or rewrote ).*)*\Z'
        then:
          - one_of:
              - match: '\ADirectory: .*\nOutput \(stdout and stderr combined\): '
              # Of a few long lines, the cut leaves nothing at the start.
              - match: '\ADirectory: .*(?=\n\n---\n\.\.\. \[CONTENT TRUNCATED\])'
              - match: '\ACommand: ${{ command }}\nDirectory: .*\nOutput: '
              # The cut fell in its copy of a long command.
              - match: '(?s)\ACommand: .*?\[CONTENT TRUNCATED\] \.\.\.\n---\n\n(.*?\nDirectory: [^\n]*\nOutput: )?'
          - match: '\A\(empty\)\Z'
      - match: '\ACommand timed out after \d+ms before it could complete\. (Below is the output before it timed out:\n|There was no output before it timed out\.\Z)'
        set: {timed_out: true}
      - match: '\ABackground shell started\.\nid: (?P<job>\w+)\n(pid: \d+\n)?output file: (?P<log>.+)\nstatus file: (?P<status_file>.+)\n.*\nTo inspect: .*(\n.+)*\Z'
        set: {running: true}
      # What the model is told of a call that the user has cancelled.
      - {match: '\AThe tool had already completed; its output was discarded\.\Z', set: {running: false}}
      - match: '\ACommand was cancelled by user before it could complete\. (Below is the output before it was cancelled:\n|There was no output before it was cancelled\.\Z)'
        set: {running: false}
      - match: '\A(Blocked: |Refusing to run |Command cannot be empty\.|Could not identify command root |Background shell commands must not end |Directory (must be an absolute|.* is not within any of the registered) |spawn .*\bE[A-Z0-9]+\Z)'
        set: {refused: true}
  - match: '(\A|\n\n)\[Output exceeded the maximum captured size of .*\]\Z'
    set: {truncated: true}

modes:
  pipes:
    mode: --prompt (pipes), ${{ model }}, yolo
    args: [--prompt, Go on., --approval-mode, yolo, --auth-type, openai]
    without: [dialogue, reuse]
    features: [merged-streams, inherits-env, keeps-strays, parallel]
    unreached:
      cancel: with --prompt, an interrupt ends Qwen Code itself

releases:
  # task_stop is reached through tool_call. Releases between 0.24.4 and this one were not tried.
  - before: 0.35.1
    poll: [*status, *log, *tail]
    without: [[stop, args]]
    stop: {tool: tool_call, args: {name: task_stop, arguments: {task_id: "${{ job }}"}}}
  # There is no tool_call. The model is offered task_stop once it has searched for it.
  - before: 0.24.2
    without: [[stop, args]]
    stop: {tool: task_stop, args: {task_id: "${{ job }}"}, unlisted: true}
  - before: 0.21.2
    without: [start, poll, stop]
    unreached: &no_status
      background: a job has no status file, so no tool's answer says whether it still runs
    modes: {pipes: {unreached: *no_status}}
