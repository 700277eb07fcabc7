from concurrent.futures import ThreadPoolExecutor
from dataclasses import make_dataclass

import pytest

from agent_shell_contract.adapters.product import Product
from agent_shell_contract.protocol import CommandResult, Unavailable
from agent_shell_contract.runners.langchain import parse_result, with_timeout_per_thread

PRODUCT = Product("runner", "9.9", "1.0")
CHANGED = r"in {}, .*'{}'.*version seen 9\.9, version tested 1\.0"


FACTS = {
    "timed_out": False,
    "exit_code": 0,
    "truncated_by_lines": False,
    "truncated_by_bytes": False,
}


def message(content, **facts):
    return {"content": content, "artifact": {**FACTS, **facts}}


@pytest.mark.parametrize(
    ("reply", "result"),
    [
        (message("<no output>"), CommandResult("", "", 0)),
        (message("<no output>\n\nExit code: 7", exit_code=7), CommandResult("", "", 7)),
        (message("a\n[stderr] b\nc [stderr] d\n"), CommandResult("a\nc [stderr] d\n", "b\n", 0)),
        (message("a\n[stderr] b\n\nExit code: 7", exit_code=7), CommandResult("a\n", "b", 7)),
        (message("a\n\nExit code: 7"), CommandResult("a\n\nExit code: 7", "", 0)),
        (
            message("a\n\n... Output truncated at 1 lines (observed 2).", truncated_by_lines=True),
            CommandResult("a", "", 0, truncated=True),
        ),
        (
            message("Error: Command timed out after 1.0 seconds.", timed_out=True, exit_code=None),
            CommandResult("", "", None, timed_out=True),
        ),
    ],
)
def test_tags_and_trailers_are_parsed_off(reply, result):
    assert parse_result(PRODUCT, reply) == result


@pytest.mark.parametrize(
    ("reply", "field"),
    [
        *((message("hi", **{field: "x"}), field) for field in FACTS),
        ({"content": "hi", "artifact": None}, "artifact"),
        (message(["hi"]), "content"),
        (message("hi\n[exit 7]", exit_code=7), "content"),
    ],
)
def test_an_altered_reply_is_a_change(reply, field):
    with pytest.raises(Unavailable, match=CHANGED.format("the shell tool", field)):
        parse_result(PRODUCT, reply)


def test_a_call_does_not_change_the_timeout_of_one_in_another_thread():
    policy = with_timeout_per_thread(make_dataclass("Policy", [("command_timeout", float, 30)]))()
    policy.command_timeout = 2
    with ThreadPoolExecutor() as pool:
        pool.submit(setattr, policy, "command_timeout", 9).result()
    assert policy.command_timeout == 2
