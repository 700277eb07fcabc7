import pytest
from support import real

from agent_shell_contract.adapters.product import Product
from agent_shell_contract.protocol import CommandResult, JobState, Refused, Unavailable
from agent_shell_contract.runners.pydantic_ai_harness import parse_job, parse_result

PRODUCT = Product("runner", "9.9", "1.0")
CHANGED = r"in {}, .*'{}'.*version seen 9\.9, version tested 1\.0"


@pytest.mark.parametrize(
    ("reply", "result"),
    [
        ("(no output)", CommandResult("", "", 0)),
        ("(no output)\n[exit code: 7]", CommandResult("", "", 7)),
        ("[stdout]\n(no output)", CommandResult("(no output)", "", 0)),
        ("[stdout]\nout\n\n[stderr]\nerr\n\n[exit code: 7]", CommandResult("out\n", "err\n", 7)),
        ("[stderr]\nerr", CommandResult("", "err", 0)),
        ("[Command timed out after 1s]", CommandResult("", "", None, timed_out=True)),
        (
            "[stdout]\nearly\n\n[Command timed out after 1.0s]",
            CommandResult("early\n", "", None, timed_out=True),
        ),
        (
            "[... output truncated, showing last 9 chars]\ntail\n\n[stderr]\nerr\n[exit code: 2]",
            CommandResult("tail\n", "err", 2, truncated=True),
        ),
    ],
)
def test_labels_and_trailers_are_parsed_off(reply, result):
    assert parse_result(PRODUCT, reply) == result


@pytest.mark.parametrize(
    ("reply", "state"),
    [
        ("(no output yet)\n[status: running]", JobState(True, "", "", None)),
        ("[stdout]\nhi\n\n[status: finished]\n[exit code: 4]", JobState(False, "hi\n", "", 4)),
        ("(no output)\n[stopped]", JobState(False, "", "", None)),
        ("[status: running]\n(no output yet)", JobState(True, "", "", None)),
        ("[status: finished]\n[exit code: 4]\n[stdout]\nhi\n", JobState(False, "hi\n", "", 4)),
        ("[stopped: 'a [b]']\n[exit code: 0]\n(no output)", JobState(False, "", "", 0)),
    ],
)
def test_the_status_of_a_job_is_parsed_off(reply, state):
    assert parse_job(PRODUCT, "check_command", reply) == state


def test_an_unknown_job_is_a_refusal():
    with pytest.raises(Refused, match="unknown command ID"):
        parse_job(PRODUCT, "check_command", "[Error: unknown command ID 'x']")


@pytest.mark.parametrize("reply", ["STDOUT:\nhi", "(no output)\n[exit status 7]", "[Timed out]"])
def test_a_reworded_result_is_a_change(reply):
    with pytest.raises(Unavailable, match=CHANGED.format("run_command", r"\[stdout\]")):
        parse_result(PRODUCT, reply)


def test_a_reworded_job_status_is_a_change():
    with pytest.raises(Unavailable, match=CHANGED.format("check_command", r"\[status\]")):
        parse_job(PRODUCT, "check_command", "[stdout]\nhi\n\n[state: running]")


@pytest.mark.real_runner
def test_the_oldest_release_fails_only_for_its_own_bug():
    results = real.report("pydantic-ai-harness@0.4.0", "--tag=smoke")["results"]
    others = {result["id"]: result["status"] for result in results if result["status"] != "pass"}
    assert others == {"output-after-kill": "fail", "windows-tree-termination": "skip"}
