format: 1
kind: agent
product: Mistral Vibe
program: vibe-acp
# It also runs on older Pythons, where a bug in asyncio makes it wait for a command's children.
package: {pypi: mistral-vibe, version: 3.0.2, python: "3.14"}
outside_settings: [.vibe/config.toml]
mode: ACP, a custom provider, the auto-approve agent, bash as its shell
api: chat
shell: bash
env: {SCRIPTED_API_KEY: "${{ key }}"}
files:
  # With no shell set, it would take zsh wherever that is installed, whatever SHELL says.
  .vibe/config.toml: |
    active_model = "scripted"
    default_agent = "auto-approve"
    enable_telemetry = false
    enable_update_checks = false
    providers = [{name = "asc", api_base = "${{ url }}/v1", api_key_env_var = "SCRIPTED_API_KEY"}]
    models = [{name = "scripted", provider = "asc"}]
    tools.bash.shell = ${{ shell | json }}
dialogue: acp
features: [job-tty, inherits-env, keeps-strays, keeps-aliases, parallel, notices-in-turn,
           notices-after-poll]
lacks:
  stdin: bash takes no input
  cwd: bash takes no folder; only a background job does
  env: bash takes no variables; only a background job does
  pty: bash has no terminal; a background job always has one
unreached:
  shell: its shell is a setting, which the profile fixes as bash
timeout: {min: 1, max: 300}

run:
  tool: bash
  args: {command: "${{ command }}", timeout_seconds: "${{ timeout }}"}
  result:
    # A long answer is saved to a file, and its long fields are cut in the middle.
    - &excerpt
      match: '(?s)\A<system>The tool output is large\..*?\n<truncated-output>\n(?P<stdout>.*)\n</truncated-output>\n.*\Z'
    - one_of:
        - json: {stdout: stdout, stderr: stderr, exit_code: returncode, timed_out: timed_out, truncated: was_truncated}
          then:
            - {in: stderr, match: '\n\[The command timed out after \d+s and was stopped\. .*\]\Z'}
            - &cut {match: '\[\.\.\. [\d,]+ characters omitted \.\.\.\]', keep: true, set: {truncated: true}}
            - {in: stderr, match: '\[\.\.\. [\d,]+ characters omitted \.\.\.\]', keep: true, set: {truncated: true}}
        - {match: '\A\{"result":\{"type":"error","error":\{"name":"Interrupted",.*\Z', set: {running: false}}
        - {match: '\A\{"result":\{"type":"error",', set: {refused: true}}

# The tools for jobs can be called only from TypeScript.
start:
  tool: run_typescript
  args:
    code: "async function main() { return tools.process.start({command: ${{ command | json }}}) }"
  output: none
  result:
    - one_of:
        - {json: {job: processId}, set: {running: true}}
        - &failed {match: '\Arun_typescript failed: \{"name":"ToolError",', set: {refused: true}}
poll:
  tool: run_typescript
  args:
    code: "async function main() { return tools.process.output({processId: ${{ job | json }}, from: 'end'}) }"
  output: all
  result:
    - *excerpt
    - one_of:
        - json: {stdout: output, exit_code: exitCode, status: status, truncated: hasMore}
          then:
            - one_of:
                - {in: status, match: '\Arunning\Z', set: {running: true}}
                - {in: status, match: '\A(completed|failed|stopped)\Z', set: {running: false}}
            - *cut
        - *failed
send:
  tool: run_typescript
  args:
    code: "async function main() { return tools.process.write({processId: ${{ job | json }}, text: ${{ text | json }}}) }"
  output: none
  result: &done [{one_of: [{json: {status: status}}, *failed]}]
stop:
  tool: run_typescript
  args:
    code: "async function main() { return tools.process.stop({processId: ${{ job | json }}}) }"
  output: none
  result: *done
notice: 'Runtime notification:\n\{"id":"background-process:(?P<job>[\w-]+):terminal",(.*?"exit_code":(?P<exit_code>-?\d+))?.*?"message":"[^"]*"\}'
