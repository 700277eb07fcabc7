"""Witnesses, retries and the time scale."""

import json

import pytest
from support.command import asc, results, unruly, verdict, write_fixture

KILLED = """
    steps:
      - run: %s
        timeout: 1
        witness: it
        expect: {timed_out: true}
      - check: {processes: {it: gone}}
"""


def test_a_slow_start_is_tried_again_with_more_time(tmp_path):
    result = verdict(tmp_path, KILLED % "sleep 1.5; ${{ probe }} as it hold")
    assert result["status"] == "pass"
    assert result["attempts"] > 1


def test_a_witness_that_comes_up_after_the_timeout_does_not_count(tmp_path):
    # This adapter has no timeout, so the probe does come up, and `timed_out` is unmet as well.
    result = verdict(
        tmp_path, KILLED % "${{ probe }} sleep 1.2 as it", *unruly(), "--time-scale", 0.99
    )
    assert (result["status"], result["attempts"]) == ("error", 3)
    assert "inconclusive" in result["message"]


@pytest.mark.parametrize("check", ["processes: {it: gone}", "ports: {it: closed}"])
def test_a_probe_that_never_started_is_not_taken_for_gone(tmp_path, check):
    body = f"""
        steps:
          - run: ${{{{ probe }}}} exit 0 as it serve
          - check: {{{check}}}
            timeout: 0.1
    """
    result = verdict(tmp_path, body)
    assert result["status"] == "error"
    assert result["attempts"] >= 3  # One that a busy machine pauses is made again.
    assert "never came up" in result["message"]


def test_each_attempt_has_a_fresh_workspace(tmp_path):
    body = """
        steps:
          - run: mkdir once && ${{ probe }} exit 0 as it
          - check: {processes: {it: gone}}
            timeout: 0.1
    """
    assert [step["status"] for step in verdict(tmp_path, body)["steps"]] == ["pass", "error"]


def test_a_failure_is_never_tried_again(tmp_path):
    result = verdict(tmp_path, "steps: [{run: exit 1}]")
    assert (result["status"], result["attempts"]) == ("fail", 1)


def test_the_scale_reaches_the_runner_in_whole_seconds_and_the_probe_too(tmp_path):
    log = tmp_path / "log"
    body = "steps: [{run: '${{ probe }} sleep 0.4', timeout: 9, expect: {not_before: 0.4}}]"
    assert verdict(tmp_path, body, *unruly(log=log), "--time-scale", 2.5)["status"] == "pass"
    assert json.loads(log.read_text().splitlines()[-2])["params"]["timeout"] == 23


def test_a_runners_start_up_cost_is_added_to_deadlines(tmp_path):
    body = "steps: [{run: sleep 0.3, expect: {within: 0.1}}]"
    assert verdict(tmp_path, body, *unruly(hello='{"startup_seconds": 10}'))["status"] == "pass"


def test_a_runner_that_cannot_run_the_probe_gets_one_message():
    done = asc("run", "--tag", "exit", *unruly(fault="runs-nothing", at="run"), "--time-scale", 0.3)
    assert done.returncode == 2
    assert done.stderr.count("cannot run asc's probe") == 1
    assert "read-only file system" in done.stderr
    assert "ERROR" not in done.stdout


def test_a_fixture_that_fails_once_fails_and_says_how_often(tmp_path):
    path = write_fixture(tmp_path, f"steps: [{{run: '! mkdir {tmp_path}/once'}}]")
    result = results(path, "--repeat", 4)["sample"]
    assert (result["status"], result["runs"], result["failures"]) == ("fail", 4, 1)
