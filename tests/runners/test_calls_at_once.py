"""Calls made at once, on the real runners that have no stand-in for them."""

import pytest
from support import real
from support.command import write_fixture

pytestmark = pytest.mark.real_runner

APART = """steps:
  - together:
      - {run: sleep 0.1; echo a, expect: {stdout: {contains: a}, exit_code: 0}}
      - {run: echo b; exit 3, expect: {stdout: {contains: b}, exit_code: 3}}
"""


def status(runner, fixture):
    [result] = real.report(runner, fixture)["results"]
    return result["status"]


@pytest.mark.parametrize("runner", ["pydantic-ai-harness", "swe-rex"])
def test_each_call_gets_its_own_result(tmp_path, runner):
    assert status(runner, write_fixture(tmp_path, APART)) == "pass"


def test_waiting_for_many_terminals_does_not_hold_up_their_kills(tmp_path):
    call = "      - {run: sleep 30, timeout: 0.2, expect: {timed_out: true}}\n"
    fixture = write_fixture(tmp_path, "steps:\n  - together:\n" + call * 8)
    assert status("acp-local-terminal", fixture) == "pass"
