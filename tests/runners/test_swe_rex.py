import pytest
from support import real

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


@pytest.mark.real_runner
def test_the_real_runner_gets_its_known_verdicts():
    expected = {
        "cwd-param-one-command": "pass",
        "env-boundary": "pass",
        "env-param-adds": "pass",
        "exit-signal-named": "pass",
        "output-before-exit": "pass",
        "output-after-kill": "fail",
    }
    report = real.report("swe-rex", "--jobs=1", *(f"--fixture={id}" for id in expected))
    assert report["adapter"]["runner"] == "swe-rex 1.4.0"
    assert {result["id"]: result["status"] for result in report["results"]} == expected
