format: 1
kind: agent
product: nanobot
program: nanobot
# It also runs on older Pythons, where a bug in asyncio makes it wait for a command's children.
package: {pypi: nanobot-ai, version: 0.5.0, python: "3.14"}
mode: agent --message, a custom provider, full access, no token counting, a higher limit on calls
api: chat
shell: bash
# It does not start with its history inside the workspace, where some fixtures put HOME.
args: [--home, "${{ workspace }}/../nanobot", agent, --config, "${{ home }}/.nanobot/config.json",
       --workspace, "${{ workspace }}", --message, Go on.]
files:
  .nanobot/config.json:
    providers:
      custom: {apiKey: "${{ key }}", apiBase: "${{ url }}/v1"}
    agents:
      defaults:
        model: scripted
        provider: custom
        # Each look at a job counts as a call, and a turn would end after 200.
        maxToolIterations: 10000
        # To count tokens, it would download a vocabulary.
        contextWindowTokens: 0
features: [filters-env, keeps-strays, parallel]
lacks:
  stdin: exec takes no input; only a job can be typed into
  env: exec takes no variables
  pty: exec has no terminal
unreached:
  shell: exec can name sh or zsh, but is left at its default, bash
timeout: {min: 1, max: 86400}

# exec hands control back after a second, and max_runtime goes on counting.
run:
  tool: exec
  args:
    command: ${{ command }}
    working_dir: ${{ cwd }}
    max_runtime: ${{ timeout }}
wait:
  tool: exec_session
  args: {session_id: "${{ job }}", until_exit: true}
# Input stays open only if yield_time_ms is given.
start:
  tool: exec
  args:
    command: ${{ command }}
    working_dir: ${{ cwd }}
    yield_time_ms: 0
poll:
  tool: exec_session
  args: {session_id: "${{ job }}", timeout_ms: 0}
send:
  tool: exec_session
  args: {session_id: "${{ job }}", input: "${{ text }}", timeout_ms: 0}
stop:
  tool: exec_session
  args: {session_id: "${{ job }}", terminate: true}
  only_if: running

# The answer is cut from its end.
result:
  - match: '\n\n\[Consider this result in the context of the user.s goal .*\]\Z'
  - match: '\n(Initial wait ended|Wait timed out after [\d.]+s); session remains active\.\Z'
  - one_of:
      - match: '(\A|\n)Exit code: (?P<exit_code>-?\d+)\nElapsed: [\d.]+s\Z'
      - match: '(\A|\n)Process (running|stopping)\. session_id: (?P<job>\w+)\n(Output silent for .*\n)?Runtime remaining: \S+\nElapsed: [\d.]+s\Z'
        set: {running: true}
      - {match: '\AError(: | executing command: | managing exec session: )', set: {refused: true}}
  - match: '(\A|\n)Output collection ended before EOF; output may be incomplete\.\Z'
  - match: '(\A|\n)Error: Command timed out; session was terminated\. Reason: max_runtime\.\Z'
    set: {timed_out: true}
  - match: '(\A|\n)Session terminated\. Reason: \w+\.\Z'
  - match: '\n\([\d,]+ chars truncated from output\)\Z'
    set: {truncated: true}
  - match: '(?s)(\A|\n)STDERR:\n(?P<stderr>.+)\Z'
