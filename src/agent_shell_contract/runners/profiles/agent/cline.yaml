format: 1
kind: agent
product: Cline CLI
program: cline
package: {npm: cline, version: 3.0.76}
outside_settings: [.git/HEAD]  # It would take that repository's hooks and plugins.
mode: --acp, each call approved, no hub
api: chat
shell: /bin/bash
setup:
  - [auth, --provider, openai-compatible, --apikey, "${{ key }}", --modelid, scripted, --baseurl, "${{ url }}/v1"]
args: [--acp]
env:
  CLINE_PROVIDER: openai-compatible
  CLINE_API_KEY: ${{ key }}
  CLINE_TELEMETRY_DISABLED: "1"
  CLINE_NO_AUTO_UPDATE: "1"
  # As for `cline PROMPT`. Otherwise it starts a daemon that stays, on the port of the user's own.
  CLINE_SESSION_BACKEND_MODE: local
dialogue: acp
approve: allow_once
features: [inherits-env, keeps-strays, parallel]
lacks:
  background: the model has no tool for jobs, and is told to use `&` and a file
  cwd: run_commands takes no folder
  input: no tool types into a command
  pty: run_commands has no terminal
timeout: {min: 30}

# Its loop guard ends the turn at the fifth equal call, so each has a number that the tool ignores.
run:
  tool: run_commands
  args: {commands: ["${{ command }}"], step: "${{ n }}"}

result:
  - one_of:
      - json: {stdout: 0.result, error: 0.error}
        then:
          - one_of:
              - {in: error, match: '\ACommand failed: Command timed out after \d+ms\Z', set: {timed_out: true}}
              - {in: error, match: '\ACommand failed: Command was aborted\Z', set: {running: false}}
              - {in: error, match: '\ACommand failed: ', set: {refused: true}}
              - match: '\A\[Command (exited with code (?P<exit_code>\d+)|terminated by signal (?P<signal>\w+))\](\n|\Z)'
      - {json: {stdout: 0.result}, set: {exit_code: 0}}
  - match: '(\A|\n)\[Command completed with background processes still running; .*\]\Z'
  - match: '\n\n\.\.\.\[truncated \d+ chars\]\.\.\.\n\n'
    keep: true
    set: {truncated: true}
  - match: '(?s)\n\[stderr\]\n(?P<stderr>.+)'
