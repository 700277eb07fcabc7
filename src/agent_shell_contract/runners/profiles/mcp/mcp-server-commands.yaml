format: 1
kind: mcp
product: mcp-server-commands
program: mcp-server-commands
package: {npm: mcp-server-commands, version: 0.5.0}
mode: default settings
shell: /bin/sh
features: [failure-only, inherits-env, keeps-strays, parallel]
lacks:
  background: run_command has no jobs
  input: no tool types into a command
  pty: run_command has no terminal

run:
  tool: run_command
  args: {command: "${{ command }}", workdir: "${{ cwd }}", stdin: "${{ stdin }}"}

result:
  - one_of:
      - {is_error: false, set: {exit_code: 0}}
      - {match: '\ACommand failed: ', set: {exit_code: 1}}
      - {match: '\Astd(out|err) maxBuffer length exceeded', set: {exit_code: 1, truncated: true}}
      - match: '\A(Command is required, .*|spawn .*\bE[A-Z0-9]+|The argument .* without null bytes\. .*)\Z'
        set: {refused: true}
  - blocks: {stdout: {name: STDOUT}, stderr: {name: STDERR}}
