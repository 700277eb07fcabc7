"""The calls that a profile's actions make."""

import pytest
from support import toys
from support.command import verdict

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
