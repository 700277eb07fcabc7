import json

import pytest

from agent_shell_contract.adapters.product import Product
from agent_shell_contract.protocol import CommandResult, Refused, Unavailable
from agent_shell_contract.runners.mini_swe_agent import parse_result

PRODUCT = Product("runner", "9.9", "1.0")
CHANGED = r"in {}, .*'{}'.*version seen 9\.9, version tested 1\.0"


def message(shown, **extra):
    return {"content": json.dumps(shown), "extra": {"exception_info": "", **extra}}


@pytest.mark.parametrize(
    ("reply", "result"),
    [
        (message({"returncode": 7, "output": "hi\n"}), CommandResult("hi\n", "", 7)),
        (message({"returncode": -15, "output": ""}), CommandResult("", "", None, signal="SIGTERM")),
        (
            message({"returncode": 0, "output_head": "a", "output_tail": "z", "elided_chars": 9}),
            CommandResult("a\nz", "", 0, truncated=True),
        ),
        (
            message(
                {"returncode": -1, "output": "early"},
                exception_info="timed out",
                exception_type="TimeoutExpired",
            ),
            CommandResult("early", "", None, timed_out=True),
        ),
    ],
)
def test_the_result_is_what_the_model_is_shown(reply, result):
    assert parse_result(PRODUCT, reply) == result


def test_an_exception_that_the_runner_caught_is_a_refusal():
    shown = {"returncode": -1, "output": ""}
    with pytest.raises(Refused, match="no such folder"):
        parse_result(PRODUCT, message(shown, exception_info="no such folder", exception_type="E"))


@pytest.mark.parametrize(
    ("reply", "field"),
    [
        ({"content": "<returncode>0</returncode>"}, "content"),
        (message({"code": 0, "output": ""}), "returncode"),
        (message({"returncode": 0, "text": ""}), "output"),
        (message({"returncode": -1, "output": ""}, exception_info="oops"), "exception_type"),
    ],
)
def test_an_altered_reply_is_a_change(reply, field):
    with pytest.raises(Unavailable, match=CHANGED.format(r"format_toolcall\w+", field)):
        parse_result(PRODUCT, reply)
