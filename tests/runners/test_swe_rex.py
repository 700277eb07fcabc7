import pytest

from agent_shell_contract.adapters.product import Product
from agent_shell_contract.protocol import CommandResult, Unavailable
from agent_shell_contract.runners.swe_rex import parse_result

PRODUCT = Product("runner", "9.9", "1.0")
CHANGED = r"in {}, .*'{}'.*version seen 9\.9, version tested 1\.0"


REPLY = {"stdout": "out\n", "stderr": "err\n", "exit_code": 7}


def test_a_reply_is_passed_on_as_it_is():
    assert parse_result(PRODUCT, REPLY) == CommandResult("out\n", "err\n", 7)


@pytest.mark.parametrize("field", REPLY)
def test_a_field_of_another_type_is_a_change(field):
    with pytest.raises(Unavailable, match=CHANGED.format("execute", field)):
        parse_result(PRODUCT, {**REPLY, field: b""})
