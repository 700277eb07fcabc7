import json

import pytest
from support import impostors, real

from agent_shell_contract.host.worker import NoAnswer
from agent_shell_contract.protocol import CommandResult, JobState, Refused, RunRequest, StartRequest

# The shell tool's command holds the replies of all three tools.
PARROT = """
let replies;
export const getShellConfiguration = () => ({ executable: "bash" });
export class ShellExecutionService { static kill() {} }
export class Config { storage = { initialize() {} }; getMessageBus() {} dispose() {} }
const failed = { shell: { output: "Output: a\\nExit Code: 7\\nProcess Group PGID: 12" } };
export class ShellTool {
  build({ command }) {
    replies = command.includes("exit 7") ? failed : JSON.parse(command);
    return "shell";
  }
}
export class ToolExecutor {
  execute({ call }) {
    const response = replies[call.invocation];
    const responseParts = [{ functionResponse: { response } }];
    return { status: response.error ? "error" : "success", response: { responseParts } };
  }
}
"""
BACKGROUND_TOOLS = """
export class ListBackgroundProcessesTool { build = () => "list"; }
export class ReadBackgroundOutputTool { build = () => "log"; }
"""
GROUP = "\nProcess Group PGID: 12"
TOO_LARGE = "Output too large. Showing first 8,000 and last 32,000 characters. For full output: x\n"
TIMEOUT = "Command was automatically cancelled because it exceeded the timeout of 0.0 minutes."
BELOW = " Below is the output before it was cancelled:\n"


@pytest.fixture(scope="module")
def gemini(tmp_path_factory):
    home = tmp_path_factory.mktemp("gemini")
    files = {"dist/index.js": PARROT, "dist/src/tools/shellBackgroundTools.js": BACKGROUND_TOOLS}
    folder = impostors.npm_package(home, "@google/gemini-cli-core", files)
    with impostors.session("gemini-cli", home, package=folder) as worker:
        yield worker


def wrapped(text):
    return f"<untrusted_context>\n{text}\n</untrusted_context>"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (wrapped(f"Output: a\n\nb{GROUP}"), CommandResult("a\n\nb", "", 0)),
        (wrapped(f"Output: (empty)\nExit Code: 7{GROUP}"), CommandResult("", "", 7)),
        (wrapped(f"Output: a\nBackground PIDs: 3, 4{GROUP}"), CommandResult("a", "", 0)),
        (wrapped(f"Output: a\nSignal: 15{GROUP}"), CommandResult("a", "", None, signal="SIGTERM")),
        (TOO_LARGE + wrapped(f"Output: a{GROUP}"), CommandResult("a", "", 0, truncated=True)),
        (wrapped(f"{TIMEOUT}{BELOW}a\nb"), CommandResult("a\nb", "", None, timed_out=True)),
        (
            wrapped("Command was cancelled by user. There was no output."),
            CommandResult("", "", None),
        ),
    ],
)
def test_only_geminis_decoration_is_parsed_off(gemini, text, expected):
    result = impostors.replay(gemini, {"shell": {"output": text}})
    assert (result, result.raw) == (expected, text)


@pytest.mark.parametrize(
    "response", [{"error": "Path not in workspace"}, {"output": "Command injection detected: no"}]
)
def test_a_refusal_keeps_its_message(gemini, response):
    with pytest.raises(Refused, match=next(iter(response.values()))):
        impostors.replay(gemini, {"shell": response})


@pytest.mark.parametrize(
    ("response", "method"),
    [
        ({"text": "a"}, "ToolExecutor.execute"),
        ({"output": wrapped(f"Stdout: a{GROUP}")}, "run_shell_command"),
        ({"output": wrapped("Output: a\nStatus: 7")}, "run_shell_command"),
    ],
)
def test_an_altered_reply_is_no_verdict(gemini, response, method):
    with pytest.raises(NoAnswer, match=f"in {method}, the field '.*output'.*99.0.0.*0.61.0"):
        impostors.replay(gemini, {"shell": response})


def test_a_job_is_read_from_its_own_entry_in_the_list(gemini):
    replies = {
        "shell": {"output": "Command is running in background. PID: 12. Initial output:\n"},
        "list": {"output": "- [PID 12] EXITED: `a\nb` (Exit Code: 3)\n- [PID 123] RUNNING: `c`"},
        "log": {"output": "Full Log Output:\none\ntwo"},
    }
    job = gemini.start(StartRequest(json.dumps(replies)), impostors.TIMEOUT)
    assert gemini.poll(job, impostors.TIMEOUT) == JobState(False, "one\ntwo", "", 3)


def test_calls_made_at_once_each_get_an_answer(gemini):
    call = RunRequest(json.dumps({"shell": {"output": f"Output: a{GROUP}"}}), 7)
    assert gemini.run_together([call, call], impostors.TIMEOUT) == [CommandResult("a", "", 0)] * 2


@pytest.mark.real_runner
def test_the_real_runner_gets_its_known_verdicts():
    expected = {
        "background-log-bounded": "pass",
        "background-stop-keeps-output": "pass",
        "env-boundary": "pass",
        "exit-code-exact": "pass",
        "output-after-kill": "pass",
        "shell-command-substitution": "fail",
        "timeout-value-honoured": "unsupported",
    }
    report = real.report("gemini-cli", "--jobs=1", *(f"--fixture={id}" for id in expected))
    assert report["adapter"]["runner"] == "@google/gemini-cli-core 0.61.0"
    assert report["adapter"]["mode"].startswith("on pipes")
    assert {result["id"]: result["status"] for result in report["results"]} == expected
