"""The calls that a profile's actions make."""

import pytest
from support import toys
from support.command import asc, verdict

from agent_shell_contract.adapters.profiles.templates import fill

STOPS_BOTH = """
steps:
  - run: sleep 60
    timeout: 1
    expect: {timed_out: true}
  - start: sleep 60
  - stop: main
"""


def jobs(folder, job):
    running = {"match": r"\A\[running( as (?P<job>\w+))?\]\Z", "set": {"running": True}}
    return toys.server(
        folder,
        package={"pypi": "toy", "version": "2.0"},
        start={"tool": "sh", "args": {"command": "${{ command }}", "job": True}},
        poll={"tool": "look", "args": {"id": job}},
        stop={"tool": "interrupt", "args": {"id": job}},
        result=[{"one_of": [toys.EXITED, running]}],
    )


@pytest.mark.parametrize(
    ("job", "status", "words"),
    [("${{ job | optional }}", "pass", ""), ("${{ job }}", "error", "no rule has given 'job'")],
)
def test_only_an_optional_value_need_not_have_been_captured(tmp_path, job, status, words):
    result = verdict(tmp_path, STOPS_BOTH, *jobs(tmp_path, job))
    assert result["status"] == status, result["message"]
    assert words in result["message"]


def test_a_text_can_be_given_as_code_points():
    assert fill({"keys": "${{ text | codes }}"}, {"text": "\u00e9\n"}) == {"keys": [233, 10]}


def test_a_fixture_s_shell_variable_stands_over_the_profile_s(tmp_path):
    fixture = """
host_env: {SHELL: /no/such/bash}
steps: [{run: printenv SHELL, expect: {stdout: /no/such/bash}}]
"""
    result = verdict(tmp_path, fixture, *toys.server(tmp_path, env={"SHELL": "${{ shell }}"}))
    assert result["status"] == "pass", result["message"]


def test_a_product_is_given_no_command_that_it_forbids(tmp_path):
    flags = toys.server(tmp_path, forbids={r"\bexec\b": "its policy"})
    result = verdict(tmp_path, "steps: [{run: exec true}]", *flags)
    assert (result["status"], "its policy" in result["message"]) == ("unsupported", True)
    inspected = asc("inspect", *flags).stdout
    assert "echo early; sleep" in inspected
    assert "exec" not in inspected
