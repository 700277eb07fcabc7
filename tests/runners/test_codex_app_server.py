import base64
import json
import shlex
import sys
import tomllib
from pathlib import Path

import pytest
from support import needs, real
from support.command import asc, results, write_fixture

ADAPTER = ("--adapter", "codex-app-server")
DELTA = "command/exec/outputDelta"
DONE = {"exitCode": 0, "stdout": "", "stderr": ""}
RUN = "steps:\n  - run: anything\n"
JOB = "steps:\n  - start: anything\n  - wait: main\n"


@pytest.fixture
def double(tmp_path):
    """Return a function that runs a fixture on a `codex` that answers command/exec as told."""
    program = tmp_path / "codex"
    script = shlex.join([sys.executable, str(Path(__file__).parent / "doubles" / "codex.py")])
    program.write_text(f'#!{needs.program("sh")}\nexec {script} "$@"\n', encoding="utf-8")
    program.chmod(0o755)

    def run(body, *messages, options=(), **env):
        arguments = [write_fixture(tmp_path, body), *ADAPTER]
        for option in (f"executable={program}", *options):
            arguments += ["--adapter-option", option]
        env["SCRIPT"] = json.dumps({"command/exec": messages})
        return results(*arguments, *(f"--env={name}" for name in env), env=env)["sample"]

    return run


def delta(data=b"", **changes):
    params = {
        "processId": "command-1",
        "stream": "stdout",
        "deltaBase64": base64.b64encode(data).decode(),
        "capReached": False,
    }
    return {"method": DELTA, "params": params | changes}


@pytest.mark.parametrize(
    ("messages", "method", "field"),
    [
        ([{"result": {"exit_code": 0, "stdout": "", "stderr": ""}}], "command/exec", "exitCode"),
        ([{"result": DONE | {"stdout": ["a"]}}], "command/exec", "stdout"),
        ([{"result": None}], "command/exec", "exitCode"),
        ([delta(stream="pty"), {"result": DONE}], DELTA, "stream"),
        ([delta(deltaBase64="not base64"), {"result": DONE}], DELTA, "deltaBase64"),
        ([delta(processId=1), {"result": DONE}], DELTA, "processId"),
        (
            [{"error": {"code": -32600, "message": "Invalid request: missing field `argv`"}}],
            "command/exec",
            "argv",
        ),
    ],
)
def test_an_altered_reply_is_an_error_that_says_what_changed(double, messages, method, field):
    result = double(JOB if method == DELTA else RUN, *messages)
    assert result["status"] == "error"
    for part in (f"in {method},", field, "seen 9.9.9", "tested 0.177.4"):
        assert part in result["message"]


def test_a_command_that_cannot_start_is_a_refusal_of_start(double):
    result = double(JOB, {"error": {"code": -32603, "message": "failed to spawn command"}})
    assert result["status"] == "fail"
    assert result["message"].startswith("step 1, start: a refusal")
    assert "failed to spawn command" in result["message"]


def test_a_crash_does_not_pass_for_a_refusal(double):
    result = double(RUN + "    expect: {refused: true}\n", "crash")
    assert result["status"] == "fail"
    assert "crashed during 'run'" in result["message"]
    assert "panicked" in result["message"]


def test_exit_124_before_the_deadline_is_no_timeout(double):
    body = RUN + "    timeout: 600\n    expect: {exit_code: 124, timed_out: false}\n"
    assert double(body, {"result": DONE | {"exitCode": 124}})["status"] == "pass"


def test_streamed_output_is_joined_before_it_is_decoded(double):
    body = JOB + "    expect: {stdout: café, stderr: oh, truncated: true}\n"
    pieces = delta(b"caf\xc3"), delta(b"oh", stream="stderr"), delta(b"\xa9", capReached=True)
    other = delta(b"not mine", processId="command-2")
    assert double(body, *pieces, other, {"result": DONE})["status"] == "pass"


def test_codex_gets_the_policy_and_a_home_of_its_own_that_is_removed(double, tmp_path):
    log, users = tmp_path / "log", tmp_path / "users-codex-home"
    double(RUN, {"result": DONE}, options=["sandbox=workspaceWrite"], LOG=log, CODEX_HOME=users)
    seen = json.loads(log.read_bytes().splitlines()[-1])
    assert seen["params"]["sandboxPolicy"] == {
        "type": "workspaceWrite",
        "networkAccess": True,
        "writableRoots": [str(Path(seen["params"]["cwd"]).parent)],
    }
    assert tomllib.loads(seen["settings"])["analytics"] == {"enabled": False}
    assert not users.exists()
    assert not Path(seen["home"]).exists()


@pytest.mark.parametrize(
    ("option", "advice"),
    [
        ("executable=no-such-codex", "npm install -g @openai/codex"),
        (f"executable={sys.executable}", "names no version of Codex"),
        ("sandbox=workspace-write", "workspaceWrite"),
    ],
)
def test_nothing_runs_without_codex_or_with_an_unknown_policy(tmp_path, option, advice):
    done = asc("run", write_fixture(tmp_path, RUN), *ADAPTER, "--adapter-option", option)
    assert done.returncode == 2
    assert advice in done.stderr


def test_long_requests_sent_at_once_arrive_whole(double, tmp_path):
    commands = [letter * 100_000 for letter in "abc"]
    body = json.dumps([{"together": [{"run": command} for command in commands]}])
    log = tmp_path / "log"
    assert double(f"steps: {body}", {"result": DONE}, LOG=log)["status"] == "pass"
    sent = [json.loads(line)["params"] for line in log.read_bytes().splitlines()[-3:]]
    assert sorted(params["command"][-1] for params in sent) == commands
    assert len({params["processId"] for params in sent}) == 3


@pytest.mark.real_runner
def test_a_read_only_sandbox_gets_one_message():
    run = ("python", "-m", "agent_shell_contract", "run", *ADAPTER, "--fixture=timeout-*-child")
    done = real.execute("codex-app-server", *run, "--adapter-option", "sandbox=readOnly")
    assert done.returncode == 2
    assert done.stderr.count("cannot run asc's probe") == 1
    assert "FAIL" not in done.stdout
