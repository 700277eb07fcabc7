import pytest

from agent_shell_contract.adapters.product import Product
from agent_shell_contract.protocol import CommandResult, Refused, Unavailable
from agent_shell_contract.runners.deepagents import parse_result

PRODUCT = Product("runner", "9.9", "1.0")
CHANGED = r"in {}, .*'{}'.*version seen 9\.9, version tested 1\.0"
TIMED_OUT = "Error: Command timed out after 1 seconds (custom timeout)."


def response(output, exit_code=0, truncated=False):
    return {"output": output, "exit_code": exit_code, "truncated": truncated}


@pytest.mark.parametrize(
    ("reply", "result"),
    [
        (response("<no output>"), CommandResult("", "", 0)),
        (response("[stderr] a\n[stderr] \n[stderr] b"), CommandResult("", "a\n\nb", 0)),
        (response("out\n\n[stderr] err\n\nExit code: 7", 7), CommandResult("out\n", "err", 7)),
        (response("<no output>\n\nExit code: 124", 124), CommandResult("", "", 124)),
        (
            response("a\n\n... Output truncated at 1 bytes.\n\nExit code: 2", 2, truncated=True),
            CommandResult("a", "", 2, truncated=True),
        ),
        (
            response(TIMED_OUT, 124),
            CommandResult("", "", 124, timed_out=True),
        ),
        (
            response(f"{TIMED_OUT}\n\nOutput before the timeout:\nout\n\n[stderr] err", 124),
            CommandResult("out\n", "err", 124, timed_out=True),
        ),
        (
            response(
                f"{TIMED_OUT}\n\nOutput before the timeout:\na\n\n... Output truncated at 1 bytes."
                "\n\nWarning: the command could not be stopped and may still be running.",
                124,
                truncated=True,
            ),
            CommandResult("a", "", 124, timed_out=True, truncated=True),
        ),
    ],
)
def test_tags_and_trailers_are_parsed_off(reply, result):
    assert parse_result(PRODUCT, reply) == result


def test_an_exception_that_the_runner_caught_is_a_refusal():
    with pytest.raises(Refused, match="UnicodeDecodeError"):
        parse_result(PRODUCT, response("Error executing command (UnicodeDecodeError): bad", 1))


@pytest.mark.parametrize(
    ("reply", "field"),
    [
        (response(b"hi"), "output"),
        (response("hi", "0"), "exit_code"),
        (response("hi", truncated=None), "truncated"),
        (response("Timed out.", 124), "output"),
    ],
)
def test_an_altered_reply_is_a_change(reply, field):
    with pytest.raises(Unavailable, match=CHANGED.format("execute", field)):
        parse_result(PRODUCT, reply)
