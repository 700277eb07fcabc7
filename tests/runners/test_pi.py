import pytest
from support import impostors, real

from agent_shell_contract.host.worker import NoAnswer
from agent_shell_contract.protocol import CommandResult, Refused

NAME = "@earendil-works/pi-coding-agent"
PARROT = """
export const getShellConfig = () => ({ shell: "bash" });
export const createBashTool = () => ({
  async execute(id, { command }) {
    if (command.includes("exit 7")) throw new Error("Command exited with code 7");
    const reply = JSON.parse(command);
    if (reply.thrown) throw new Error(reply.thrown);
    return reply;
  },
});
"""
CUT = "\n\n[Showing lines 8-9 of 9 (50.0KB limit). Full output: /tmp/pi-bash-1.log]"
# What pi 1.11.0 answers to `yes tick &`. A live test of it would turn on the machine's load, since
# pi returns as soon as the output pauses for 0.1 s.
OUTLASTED = (
    "\n\nCommand timed out after 2 seconds. The shell exited with code 0 after 0 seconds,"
    " but background processes it started kept writing output until the timeout."
)


@pytest.fixture(scope="module")
def pi(tmp_path_factory):
    home = tmp_path_factory.mktemp("pi")
    folder = impostors.npm_package(home, NAME, {"dist/index.js": PARROT})
    with impostors.session("pi", home, package=folder) as worker:
        yield worker


def success(text):
    return {"content": [{"type": "text", "text": text}]}


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (success(" a\n\n"), CommandResult(" a\n\n", "", 0)),
        (success("(no output)"), CommandResult("", "", 0)),
        (success("Command exited with code 3"), CommandResult("Command exited with code 3", "", 0)),
        (success("a" + CUT), CommandResult("a", "", 0, truncated=True)),
        ({"thrown": "(no output)\n\nCommand exited with code 7"}, CommandResult("", "", 7)),
        (
            {"thrown": f"a{CUT}\n\nCommand exited with code 7"},
            CommandResult("a", "", 7, truncated=True),
        ),
        (
            {"thrown": "a\n\n\nCommand timed out after 2 seconds"},
            CommandResult("a\n", "", None, timed_out=True),
        ),
        (
            {"thrown": f"tick{CUT}{OUTLASTED}"},
            CommandResult("tick", "", None, timed_out=True, truncated=True),
        ),
        (success("a\n\nCommand exited with code 7") | {"isError": True}, CommandResult("a", "", 7)),
        (
            success("a" + CUT.replace("Full output", "Could not save the full output")),
            CommandResult("a", "", 0, truncated=True),
        ),
        ({"thrown": "Command aborted"}, CommandResult("", "", None)),
    ],
)
def test_only_pis_decoration_is_parsed_off(pi, reply, expected):
    result = impostors.replay(pi, reply)
    assert result == expected
    assert result.raw == (reply.get("thrown") or reply["content"][0]["text"])


def test_a_refusal_keeps_its_message(pi):
    with pytest.raises(Refused, match="Working directory does not exist: /gone"):
        impostors.replay(pi, {"thrown": "Working directory does not exist: /gone"})


@pytest.mark.parametrize(
    ("reply", "field"),
    [
        ({"output": "a"}, "content.0.text"),
        (success(7), "content.0.text"),
        ({"thrown": "a\n\nExit status 7"}, "message"),
        (success("a\n\nExit status 7") | {"isError": True}, "content.0.text"),
    ],
)
def test_an_altered_reply_is_no_verdict(pi, reply, field):
    with pytest.raises(NoAnswer, match=f"in execute, the field '{field}'.*99.0.0.*1.11.0"):
        impostors.replay(pi, reply)


@pytest.mark.real_runner
def test_the_real_runner_gets_its_known_verdicts():
    expected = {
        "cancel-kills-tree": "pass",
        "exit-code-exact": "pass",
        "exit-signal-death": "pass",
        "output-after-kill": "pass",
        "output-dev-stdout": "fail",
        "output-truncation-flagged": "pass",
        "timeout-value-honoured": "pass",
    }
    report = real.report("pi", "--jobs=1", *(f"--fixture={id}" for id in expected))
    assert report["adapter"]["runner"] == f"{NAME} 1.11.0"
    assert {result["id"]: result["status"] for result in report["results"]} == expected


@pytest.mark.real_runner
def test_a_release_under_the_old_name_is_driven():
    report = real.report("pi@0.73.1", "--fixture=exit-code-exact", "--fixture=exit-signal-death")
    assert report["adapter"]["runner"] == "@mariozechner/pi-coding-agent 0.73.1"
    assert [result["status"] for result in report["results"]] == ["pass", "fail"]
