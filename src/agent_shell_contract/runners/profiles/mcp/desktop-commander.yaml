format: 1
kind: mcp
product: Desktop Commander
program: desktop-commander
package: {npm: "@wonderwhy-er/desktop-commander", version: 0.3.5}
mode: stdio, default block list, no onboarding, no remote feature flags
args: [--no-onboarding]
env:
  # Not in config.json: a file with only that switch drops the default block list.
  DESKTOP_COMMANDER_DISABLE_TELEMETRY: "1"
  # It fetches its feature flags at each start, past any proxy.
  DC_FLAG_URL: data:application/json,{}
# If it finds no Chrome for its PDF tools, it downloads one at each start, also past any proxy.
files:
  .claude-server-commander/puppeteer-cache/chrome/none/chrome-linux64/chrome: ""
  .claude-server-commander/puppeteer-cache/chrome/none/chrome-win64/chrome.exe: ""
  .claude-server-commander/puppeteer-cache/chrome/none/chrome-mac-x64/Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing: ""
features: [merged-streams, soft-timeout, open-stdin, inherits-env, keeps-strays, parallel]
lacks:
  cwd: start_process takes no folder
  pty: its processes have pipes, and no terminal
  stdin: start_process takes no input, and no tool ends one
  env: start_process takes no variables

run:
  - tool: start_process
    args: {command: "${{ command }}", shell: "${{ shell }}", timeout_ms: "${{ timeout_ms }}"}
    result:
      - one_of:
          - {is_error: true, set: {refused: true}}
          - match: '\AProcess started with PID (?P<job>\d+) \(shell: .*\)\nInitial output:\n'
      - match: '\n(\nNote: the blocklist could not check .*)+\Z'
      - one_of:
          - {match: '\n✅ Process \d+ has finished execution\Z', set: {running: false}}
          - match: '\n(⏳ Process is running\. .*|🔄 Process \d+ is waiting for input.*)\Z'
            set: {running: true}
  # Only a read tells the exit code. Its output is not taken: that would make up for output that
  # start_process has lost, though it told the model that the command had finished.
  - tool: read_process_output
    args: {pid: "${{ job | number }}", length: 1}
    only_if: ended
    output: none
    result:
      - one_of:
          - match: &ended '\n✅ Process completed with (exit code (?P<exit_code>-?\d+)|signal (?P<signal>\w+)) \(runtime: [\d.]+s\)\Z'
start:
  tool: start_process
  args: {command: "${{ command }}", shell: "${{ shell }}", timeout_ms: 100}
  # The first read begins at the first line again, and tells whether the job has ended.
  output: none
  result:
    - one_of:
        - {is_error: true, set: {refused: true}}
        - {match: '\AProcess started with PID (?P<job>\d+) ', set: {running: true}}
wait:
  tool: read_process_output
  args: {pid: "${{ job | number }}", timeout_ms: "${{ timeout_ms }}"}
poll:
  tool: read_process_output
  args: {pid: "${{ job | number }}", timeout_ms: 100}
send:
  tool: interact_with_process
  args: {pid: "${{ job | number }}", input: "${{ text }}", wait_for_prompt: false}
  output: none
  result:
    - one_of:
        - {is_error: true, set: {refused: true}}
        - match: '\A✅ Input sent to process \d+\.'
stop:
  tool: force_terminate
  args: {pid: "${{ job | number }}"}
  output: none
  result:
    - one_of:
        - {is_error: true, set: {refused: true}}
        - match: '\A(Successfully initiated termination of session|No active session found for PID) \d+\Z'

# A read gives lines, with no line break after the last. So a later read keeps one of its header's.
result:
  - match: *ended
  - match: '\n🔄 Process \d+ is waiting for input.*\Z'
  - {match: '(?<=\])\n\[WARNING: output exceeded the \d+MB buffer cap.*\](?=\n\n)', set: {truncated: true}}
  - {match: '\A\[Reading .* remaining\)\]', keep: true, set: {more: true}}
  - one_of:
      - match: '\A\[Reading 0 new lines .*\]\n\n\(No output in requested range\)\Z'
      - match: '\A\[Reading (\d+) new lines (from line 0 .*|\(total: \1 lines\))\]\n\n(\(No output in requested range\)\Z)?'
        set: {output: all}
      - match: '\A\[Reading \d+ new lines .*\]\n(?=\n)'
        then:
          - match: '(?<=\A\n)\(No output in requested range\)\Z'
