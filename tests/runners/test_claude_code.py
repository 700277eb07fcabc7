"""Every test names its program, so that none starts a `claude` that the machine already has."""

import json

import pytest
from support import impostors, real
from support.command import asc, results, write_fixture

from agent_shell_contract.host.worker import NoAnswer
from agent_shell_contract.protocol import CommandResult, Refused, RunRequest

PARROT = """
import json, os, sys
for line in sys.stdin:
    with open(os.path.expanduser("~/heard"), "a") as heard:
        heard.write(line)
    request = json.loads(line)
    arguments = request.get("params", {}).get("arguments", {})
    result = {"serverInfo": {"version": "99.0.0"}, "protocolVersion": "2025-06-18", "tools": []}
    result["content"] = []
    if "exit 7" in arguments.get("command", ""):
        result = {"content": [{"type": "text", "text": "Exit code 7"}], "isError": True}
    elif "command" in arguments:
        result = json.loads(arguments["command"])
    if "id" in request and result is not None:
        reply = result if "error" in result else {"result": result}
        print(json.dumps({"id": request["id"], **reply}), flush=True)
"""
CRASHER = """
import json, sys
for line in sys.stdin:
    request = json.loads(line)
    if request["method"] == "tools/call":
        sys.exit("out of memory")
    if "id" in request:
        result = {"serverInfo": {"version": "99.0.0"}, "protocolVersion": "2025-06-18", "tools": []}
        print(json.dumps({"id": request["id"], "result": result}), flush=True)
"""


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("claude")


@pytest.fixture(scope="module")
def claude(home):
    executable = impostors.program(home, PARROT)
    with impostors.session("claude-code", home, executable=executable) as worker:
        yield worker


def failure(text):
    return {"content": [{"type": "text", "text": text}], "isError": True}


def success(**fields):
    record = {"stdout": "a", "stderr": "", "interrupted": False, **fields}
    return {"content": [{"type": "text", "text": json.dumps(record)}]}


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (success(stdout="Exit code 3"), CommandResult("Exit code 3", "", 0)),
        (success(stderr="\nShell cwd was reset to /w"), CommandResult("a", "", 0)),
        (success(persistedOutputPath="/f"), CommandResult("a", "", 0, truncated=True)),
        (success(returnCodeInterpretation="Files differ"), CommandResult("a", "", 1)),
        (failure("Exit code 3"), CommandResult("", "", 3)),
        (failure("Exit code 143\na\nb"), CommandResult("a\nb", "", 143)),
        (
            failure("Exit code 143\nCommand timed out after 1m 30s\na"),
            CommandResult("a", "", 143, timed_out=True),
        ),
    ],
)
def test_only_claudes_decoration_is_parsed_off(claude, reply, expected):
    assert impostors.replay(claude, reply) == expected


def test_the_tools_own_text_is_given_as_raw(claude):
    assert impostors.replay(claude, failure("Exit code 3\na")).raw == "Exit code 3\na"


def test_an_error_of_the_protocol_is_no_refusal(claude):
    with pytest.raises(NoAnswer, match="not understood: Tool Bash not found"):
        impostors.replay(claude, {"error": {"code": -32603, "message": "Tool Bash not found"}})


def test_a_command_that_was_moved_to_the_background_is_asked_to_stop(claude, home):
    result = impostors.replay(claude, success(backgroundTaskId="b7"))
    assert result == CommandResult("a", "", None, timed_out=True)
    assert '"TaskStop", "arguments": {"task_id": "b7"}' in (home / "heard").read_text("utf-8")


def test_a_cancelled_call_is_not_waited_for(claude, home):
    assert impostors.replay(claude, None, cancel_after=0.1) == CommandResult("", "", None)
    impostors.replay(claude, success())
    assert "notifications/cancelled" in (home / "heard").read_text("utf-8")


def test_a_refusal_keeps_its_message(claude):
    with pytest.raises(Refused, match="control characters"):
        impostors.replay(claude, failure("Tool Bash arguments failed: control characters"))


@pytest.mark.parametrize(
    ("reply", "field"),
    [
        ({"output": "a"}, "content"),
        ({"content": []}, "text"),
        ({"content": [{"text": "a"}]}, "text"),
        (success(stdout=["a"]), "stdout"),
        (failure("Status 3\na"), "text"),
    ],
)
def test_an_altered_reply_is_no_verdict(claude, reply, field):
    with pytest.raises(NoAnswer, match=f"tools/call Bash, the field '{field}'.*99.0.0.*2.1.358"):
        impostors.replay(claude, reply)


@pytest.mark.parametrize(
    ("option", "advice"),
    [
        ("executable=./absent", "npm install -g @anthropic-ai/claude-code"),
        ("timeout=never", "give kill or background"),
        ("shell=sh", "needs bash or zsh"),
        ("shell=bash", "initialize: impostor exited with code 1; its last words: no such command"),
    ],
)
def test_what_keeps_it_from_starting_exits_2_with_advice(tmp_path, option, advice):
    broken = impostors.program(tmp_path, "raise SystemExit('no such command')")
    options = dict([("executable", broken), option.split("=")])
    arguments = [f"--adapter-option={key}={value}" for key, value in options.items()]
    sample = write_fixture(tmp_path, "steps: [run: anything]")
    done = asc("run", sample, "--adapter", "claude-code", *arguments, cwd=tmp_path)
    assert done.returncode == 2
    assert advice in done.stderr


def test_a_crash_does_not_pass_for_a_refusal(tmp_path):
    sample = write_fixture(tmp_path, "steps: [{run: anything, expect: {refused: true}}]")
    option = f"--adapter-option=executable={impostors.program(tmp_path, CRASHER)}"
    result = results(sample, "--adapter", "claude-code", option)["sample"]
    assert result["status"] == "fail"
    assert "crashed during 'run'" in result["message"]
    assert "out of memory" in result["message"]


def test_calls_made_at_once_each_get_their_own_answer(claude):
    calls = [RunRequest(json.dumps(reply), 10) for reply in (success(), failure("Exit code 3\nb"))]
    found = claude.run_together(calls, impostors.TIMEOUT)
    assert found == [CommandResult("a", "", 0), CommandResult("b", "", 3)]


@pytest.mark.real_runner
def test_the_real_runner_gets_its_known_verdicts():
    job = "background-server-lifecycle"
    expected = {
        job: "unsupported",
        "cancel-notice-heeded": "pass",
        "cwd-isolation": "pass",
        "exit-code-exact": "pass",
        "output-after-kill": "pass",
        "output-dev-stdout": "fail",
        "output-truncation-flagged": "fail",
        "shell-unusable-text": "pass",
    }
    report = real.report("claude-code", "--jobs=1", *(f"--fixture={id}" for id in expected))
    assert report["adapter"]["runner"] == "Claude Code 2.1.358"
    assert "CLAUDE_CODE_DISABLE_BACKGROUND_TASKS=1" in report["adapter"]["mode"]
    assert [result["id"] for result in report["results"] if result.get("unreached")] == [job]
    assert {result["id"]: result["status"] for result in report["results"]} == expected
