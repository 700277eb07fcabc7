format: 1
kind: agent
product: Continue CLI
program: cn
package: {npm: "@continuedev/cli", version: 1.5.47}
mode: -p, --auto
api: chat
args: [--config, "${{ home }}/config.yaml", --auto, -p, Go on.]
env:
  SHELL: ${{ shell }}
  CONTINUE_METRICS_ENABLED: "0"
files:
  config.yaml:
    name: asc
    version: 1.0.0
    schema: v1
    models:
      - name: scripted
        provider: openai
        model: scripted
        apiBase: ${{ url }}/v1
        apiKey: ${{ key }}
        capabilities: [tool_use]
        defaultCompletionOptions: {contextLength: 1000000}
# It gives a code only for a failure that wrote to stderr. Any other looks like a success.
features: [no-exit-code, idle-timeout, inherits-env, keeps-strays, parallel]
lacks:
  background: only the user can move a command to the background; the model has no call for it
  cwd: the Bash tool takes no folder
  input: no tool types into a command
  pty: the Bash tool has no terminal
unreached:
  cancel: only its terminal UI can interrupt a turn
forbids:
  '(\A|[;&|\n])\s*(exec|eval|sudo)\s': its security policy blocks exec, eval and sudo, and with -p that ends the run
signal_exit_code: 0
timeout: {max: 600}

run:
  tool: Bash
  args: {command: "${{ command }}", timeout: "${{ timeout }}"}

result:
  - match: '\n\n\(Note: output limit reduced due to \d+ parallel tool calls\. .*\)\Z'
  - match: '\A\(previous (\d+ (lines|characters) truncated|output truncated: .* removed)\)\n\n'
    set: {truncated: true}
  - one_of:
      - match: '(?s)\AError executing tool Bash: Error \(exit code ((?P<exit_code>\d+)|null)\): (?P<stderr>.*)'
        set: {running: false}
      - match: '\A(Error executing tool Bash: |command arg is required )'
        set: {refused: true}
      - match: '\n\n\[Command timed out after \d+ seconds of no output\]\Z'
        set: {timed_out: true}
      - set: {running: false}
  - match: '(?s)\nStderr: (?P<stderr>.+)'
