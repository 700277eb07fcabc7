format: 1
kind: mcp
product: wcgw
program: wcgw_mcp
package: {pypi: wcgw, version: 5.6.7}
mode: stdio, its default mode wcgw, bash on a terminal
shell: bash
env:
  # Where screen is installed, it quits the user's orphaned wcgw sessions, which are not under HOME.
  SCREENDIR: ${{ home }}/screens
features: [tty, merged-streams, sticky-cwd, sticky-env, soft-timeout, no-exit-code, open-stdin,
           inherits-env, keeps-strays, keeps-aliases]
lacks:
  parallel: the tool's description allows one command at a time
timeout: {max: 55}

open:
  tool: Initialize
  args: {type: first_call, any_workspace_path: "${{ workspace }}", mode_name: wcgw,
         initial_files_to_read: [], task_id_to_resume: "", thread_id: ""}
  output: none
  result:
    - one_of:
        - match: 'Use thread_id=(?P<thread>\w+) '
run:
  tool: BashCommand
  args: {type: command, thread_id: "${{ thread }}", command: "${{ command }}",
         wait_for_seconds: "${{ timeout }}"}
start:
  tool: BashCommand
  args: {type: command, thread_id: "${{ thread }}", command: "${{ command }}", is_background: true}
wait:
  tool: BashCommand
  args: {type: status_check, status_check: true, thread_id: "${{ thread }}",
         wait_for_seconds: "${{ timeout }}"}
# A check waits four times this long or more. With no job, these calls go to the main shell.
poll:
  tool: BashCommand
  args: {type: status_check, status_check: true, thread_id: "${{ thread }}",
         bg_command_id: "${{ job | optional }}", wait_for_seconds: 0.1}
  only_if: running
# Not send_text, which adds a line break.
send:
  tool: BashCommand
  args: {type: send_ascii, send_ascii: "${{ text | codes }}", thread_id: "${{ thread }}",
         bg_command_id: "${{ job }}", wait_for_seconds: 1}
stop:
  - &interrupt
    tool: BashCommand
    args: {type: send_specials, send_specials: [Ctrl-c], thread_id: "${{ thread }}",
           bg_command_id: "${{ job | optional }}"}
    only_if: running
  # If the first has failed, its answer tells the model to try again.
  - *interrupt

result:
  - one_of:
      - {match: '\AGOT EXCEPTION while calling tool\. ', set: {refused: true}}
      - match: '(?s)\n---\n\n(bg_command_id = (?P<job>\w+)\n)?status = process exited\ncwd = (?!.*\n\n---\n\nstatus = ).*\Z'
        set: {running: false}
      - match: '(?s)\n---\n\n(bg_command_id = (?P<job>\w+)\n)?status = still running\nrunning for = \d+ seconds\ncwd = .*\Z'
        set: {running: true}
  - match: '---\n----\nFailure interrupting\.\n.*\n {4}(?=\n\Z)'
  - {match: '\A\(\.\.\.truncated\)\n', set: {truncated: true}}
  # An answer's last row has no line break, so it has kept one of the footer's, unless it is empty.
  - match: '\A\n\Z'
