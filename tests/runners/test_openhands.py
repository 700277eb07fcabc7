import shutil
from pathlib import Path

import psutil
import pytest
from support import needs, real
from support.command import ROOT, write_fixture

from agent_shell_contract.adapters.product import Product
from agent_shell_contract.protocol import CommandResult, Refused, Unavailable
from agent_shell_contract.runners.openhands import OpenHands, parse_result

PRODUCT = Product("runner", "9.9", "1.0")
CHANGED = r"in {}, .*'{}'.*version seen 9\.9, version tested 1\.0"


def observation(text, exit_code=0, prefix="", suffix="\n[The command completed.]", is_error=False):
    metadata = {"prefix": prefix, "suffix": suffix}
    return {"text": text, "exit_code": exit_code, "is_error": is_error, "metadata": metadata}


@pytest.mark.parametrize(
    ("reply", "result"),
    [
        (observation("hi", 7), CommandResult("hi", "", 7)),
        (observation("hi", -1), CommandResult("hi", "", None)),
        (
            observation("early", -1, suffix="\n[The command timed out after 1.0 seconds.]"),
            CommandResult("early", "", None, timed_out=True),
        ),
        (
            observation("a<response clipped><NOTE>Only part is shown.</NOTE>z"),
            CommandResult("a\nz", "", 0, truncated=True),
        ),
        (
            observation("z", prefix="[Previous command outputs are truncated.]\n"),
            CommandResult("z", "", 0, truncated=True),
        ),
    ],
)
def test_notices_are_parsed_off(reply, result):
    assert parse_result(PRODUCT, reply) == result


def test_an_error_is_a_refusal():
    with pytest.raises(Refused, match="multiple commands"):
        parse_result(PRODUCT, observation("No multiple commands", None, suffix="", is_error=True))


@pytest.mark.parametrize(
    ("reply", "field"),
    [
        (observation(None), "text"),
        (observation("hi", "0"), "exit_code"),
        (observation("hi", is_error=None), "is_error"),
        (observation("hi", -1, suffix="[Still running]"), "suffix"),
    ],
)
def test_an_altered_reply_is_a_change(reply, field):
    with pytest.raises(Unavailable, match=CHANGED.format("TerminalExecutor", field)):
        parse_result(PRODUCT, reply)


def test_an_unknown_back_end_is_rejected_with_the_choices():
    with pytest.raises(Unavailable, match="tmux or subprocess, not 'screen'"):
        OpenHands({"terminal_type": "screen"}).hello()


def test_asking_for_tmux_where_it_is_missing_is_rejected(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(Unavailable, match="tmux is not on PATH"):
        OpenHands({"terminal_type": "tmux"}).hello()


@pytest.mark.real_runner
def test_the_real_runner_gets_its_known_verdicts_on_a_tmux_server_of_its_own(tmp_path):
    if not shutil.which("tmux"):
        needs.missing("needs tmux")
    record = tmp_path / "server"
    sample = write_fixture(tmp_path, f"steps:\n  - run: echo $TMUX >{record}\n")
    expected = {
        "cancel-next-command": "pass",
        "output-after-kill": "pass",
        "shell-tab-literal": "fail",
    }
    paths = [ROOT / "fixtures" / f"{id}.yaml" for id in expected]
    report = real.report(
        "openhands", "--jobs=1", "--adapter-option=terminal_type=tmux", sample, *paths
    )
    assert report["adapter"]["runner"] == "openhands-tools 1.73.1 (tmux)"
    verdicts = {result["id"]: result["status"] for result in report["results"]}
    assert verdicts == {**expected, "sample": "pass"}
    socket, pid, _ = record.read_text(encoding="utf-8").split(",")
    assert not Path(socket).parent.exists()
    assert not psutil.pid_exists(int(pid))


@pytest.mark.real_runner
def test_the_back_end_is_an_option(tmp_path):
    # Few verdicts are steady on this back end, whose calls may return before the command has run.
    steps = "steps:\n  - run: touch on-${TMUX:+tmux}\n  - check: {files: {on-: {exists: true}}}\n"
    option = "--adapter-option=terminal_type=subprocess"
    report = real.report("openhands", option, write_fixture(tmp_path, steps))
    assert report["adapter"]["runner"] == "openhands-tools 1.73.1 (subprocess)"
    assert [result["status"] for result in report["results"]] == ["pass"]
