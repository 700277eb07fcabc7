import pytest

from agent_shell_contract.adapters.product import Product
from agent_shell_contract.protocol import CommandResult, Unavailable
from agent_shell_contract.runners.swe_rex_session import parse_result

PRODUCT = Product("runner", "9.9", "1.0")
CHANGED = r"in {}, .*'{}'.*version seen 9\.9, version tested 1\.0"


REPLY = {"output": "out\n", "exit_code": 0}


def test_the_exit_code_of_an_interruption_is_not_that_of_the_command():
    assert parse_result(PRODUCT, REPLY) == CommandResult("out\n", "", 0)
    assert parse_result(PRODUCT, REPLY, timed_out=True) == CommandResult("out\n", "", None, True)


@pytest.mark.parametrize("field", REPLY)
def test_a_missing_field_is_a_change(field):
    with pytest.raises(Unavailable, match=CHANGED.format("run_in_session", field)):
        parse_result(PRODUCT, {name: REPLY[name] for name in REPLY if name != field})
