format: 1
kind: agent
product: goose
program: goose
package:
  npm: "@aaif/goose-binary-{platform}"
  version: 1.52.0
  binary: "@aaif/goose-binary-{platform}/bin/goose"
outside_settings: [/etc/goose/config.yaml]
mode: ACP, the provider openai
api: chat
shell: bash
args: [acp]
env:
  GOOSE_PROVIDER: openai
  GOOSE_MODEL: scripted
  OPENAI_HOST: ${{ url }}
  OPENAI_API_KEY: ${{ key }}
  GOOSE_DISABLE_KEYRING: "1"
  GOOSE_TELEMETRY_ENABLED: "false"
dialogue: acp
features: [merged-streams, inherits-env, keeps-strays, parallel]
lacks:
  background: the shell tool has no jobs
  cwd: the shell tool takes no folder
  input: no tool types into a command
  pty: the shell tool has no terminal

run:
  tool: shell
  args: {command: "${{ command }}", timeout_secs: "${{ timeout }}"}

# Its notes follow the output, and are cut from the last to the first.
result:
  - match: '([ \n]\[Output exceeded \d+ (line|byte) limit .* at a time\.\])+\Z'
    set: {truncated: true}
  - one_of:
      - match: '\n\nCommand exited with code (?P<exit_code>\d+)\Z'
      - match: '\n\nCommand timed out after \d+ seconds(?=(\n\nOutput may be incomplete .*)?\Z)'
        set: {timed_out: true}
      - match: '\A(Command cannot be empty\.|Failed to (spawn shell command|write output buffer): .*)\Z'
        set: {refused: true}
      # Success has no words of its own.
      - set: {exit_code: 0}
  - match: '\n\nOutput may be incomplete because stream draining timed out after process exit\.\Z'
  - match: '\A\(no output\)\Z'
