format: 1
kind: agent
product: Codex
program: codex
package: {npm: "@openai/codex", version: 0.177.4, tested_from: 0.111.0}
outside_settings:
  - /etc/codex/config.toml
  - /etc/codex/managed_config.toml
  - /etc/codex/requirements.toml
  - /Library/Managed Preferences/com.openai.codex.plist
# Not include_only, which could take HOME from commands, and so give them the real one.
user_settings:
  .codex/config.toml: [shell_environment_policy.inherit, shell_environment_policy.exclude,
                       shell_environment_policy.ignore_default_excludes, shell_environment_policy.set,
                       allow_login_shell, features.shell_snapshot, tool_output_token_limit,
                       background_terminal_max_timeout]

mode: app server, ${{ model }}, no approvals, workspace-write sandbox with the network allowed
api: responses
model: null
args: [app-server, -c, sandbox_mode=workspace-write]
env:
  ASC_MODEL_KEY: ${{ key }}
files:
  # With plugins on, each start fetches their catalogue. With no root markers, it looks for no
  # settings above the workspace. Some fixtures reach a command through a loopback port.
  # The sandbox puts placeholders into each writable folder, over which sessions would race in /tmp.
  .codex/config.toml: |
    model_provider = "asc"
    approval_policy = "never"
    check_for_update_on_startup = false
    analytics.enabled = false
    features.plugins = false
    project_root_markers = []
    sandbox_workspace_write.network_access = true
    sandbox_workspace_write.exclude_slash_tmp = true

    [model_providers.asc]
    name = "asc"
    base_url = "${{ url }}/v1"
    env_key = "ASC_MODEL_KEY"
    wire_api = "responses"
dialogue:
  begin:
    - send: {id: begin, method: initialize, params: {clientInfo: {name: asc, version: "1"}}}
      reply: {id: begin, result: {}}
    - send: {method: initialized}
  session:
    - send:
        id: thread
        method: thread/start
        params:
          model: ${{ model }}
          cwd: ${{ workspace }}
          ephemeral: true
          config:
            # The probe keeps its state beside the workspace, which need not be under /tmp.
            sandbox_workspace_write.writable_roots: ["${{ workspace }}/..", "${{ writable }}"]
            # Whatever TMPDIR is, zsh would put a here-document in /tmp, which is read-only here.
            shell_environment_policy.set.TMPPREFIX: ${{ workspace }}/../zsh
            # The same as it inherits, unless the user's settings say otherwise.
            shell_environment_policy.set.HOME: ${{ home }}
      reply: {id: thread, result: {thread: {id: "${{ thread }}"}}}
  prompt:
    - send:
        id: turn
        method: turn/start
        params: {threadId: "${{ thread }}", input: [{type: text, text: "${{ prompt }}"}]}
  turn_ends:
    - {method: turn/completed}
    - {method: item/commandExecution/requestApproval}
    - {error: {}}
reuse:
  state: [.codex/*.sqlite*, .codex/shell_snapshots]
features: [merged-streams, soft-timeout, inherits-env, ends-strays, input-needs-pty, parallel]
lacks:
  cancel: an interrupt ends the turn; the command runs on by design, and the model is told so
  stdin: exec_command takes no input
  env: exec_command takes no variables
unreached:
  clean-env: the profile filters no variable with shell_environment_policy
timeout: {max: 30}

# exec would yield after 30 s, as the call in it may. The status is printed apart from the output,
# because exec cuts the middle out of what a script prints.
run:
  tool: exec
  input: &exec_command |
    // @exec: {"yield_time_ms": 120000}
    const {output, ...status} = await tools.exec_command(${{ args }});
    text(status);
    text(output);
  args: &run
    cmd: ${{ command }}
    # Without this it takes the account's login shell, whatever SHELL says.
    shell: ${{ shell }}
    workdir: ${{ cwd }}
    tty: ${{ pty }}
    yield_time_ms: ${{ timeout_ms }}
start:
  tool: exec
  input: *exec_command
  args: &start
    cmd: ${{ command }}
    shell: ${{ shell }}
    workdir: ${{ cwd }}
    tty: ${{ pty }}
    yield_time_ms: 250
# This waits 5 s for the command to end, and cannot be made to wait less.
poll:
  tool: exec
  input: &write_stdin |
    const {output, ...status} = await tools.write_stdin(${{ args }});
    text(status);
    text(output);
  args: &poll {session_id: "${{ job | number }}"}
send:
  tool: exec
  input: *write_stdin
  args: &send {session_id: "${{ job | number }}", chars: "${{ text }}"}
# Ctrl-C is the only way that the model has, on pipes too. Before 0.140 it is refused there.
stop:
  tool: exec
  input: *write_stdin
  args: &stop {session_id: "${{ job | number }}", chars: "\x03"}
  only_if: running

result:
  - one_of:
      # Older releases quote the whole command, so that a long one is cut.
      - match: '\AScript failed\nWall time .*\nOutput:\n(Warning: truncated output .*\nTotal output lines: \d+\n\n)?Script error:\n(exec_command|write_stdin) failed'
        set: {refused: true}
      - match: '\AScript completed\nWall time .*\nOutput:\n'
  - one_of:
      - match: '\AWarning: truncated output .*\nTotal output lines: \d+\n\n(?P<status>\{.*\})\n'
        set: {truncated: true}
      - match: '\A(?P<status>\{[^{}]*\})'
  - one_of:
      - {in: status, json: {exit_code: exit_code}}
      - {in: status, json: {job: session_id}, set: {running: true}}

modes:
  full-access:
    mode: app server, ${{ model }}, no approvals, no sandbox
    args: [app-server, -c, sandbox_mode=danger-full-access]
  direct:
    mode: >-
      app server, ${{ model }}, which calls exec_command directly, no approvals,
      workspace-write sandbox with the network allowed
    model: gpt-5.5
    run: {tool: exec_command, args: *run}
    start: {tool: exec_command, args: *start}
    poll: {tool: write_stdin, args: *poll}
    send: {tool: write_stdin, args: *send}
    stop: {tool: write_stdin, args: *stop, only_if: running}
    result:
      - one_of:
          - {match: '\A(exec_command|write_stdin) failed', set: {refused: true}}
          # A few old releases repeat the command first.
          - match: '\A(Command: (?s:.*?)\n)?Chunk ID: \w+\nWall time: .*\n'
      - one_of:
          - match: '\AProcess exited with code (?P<exit_code>-?\d+)\n'
          - {match: '\AProcess running with session ID (?P<job>\d+)\n', set: {running: true}}
      - one_of: [{match: '\AOriginal token count: \d+\nOutput:\n'}]
      - match: '\AWarning: truncated output .*\n(Total output lines: \d+|\.\.\. \d+ bytes omitted \.\.\.)\n\n'
        set: {truncated: true}
      # Older releases give no warning.
      - match: '(?s)\ATotal output lines: \d+\n\n(?=.*…\d+ tokens truncated…)'
        set: {truncated: true}

releases:
  # The default model calls exec_command directly.
  - before: 0.144.0
    with_mode: direct
    model: null
    modes: {direct: {model: null}}
