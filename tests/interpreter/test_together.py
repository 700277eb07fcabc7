import pytest
from support.command import verdict

TWO = """
    steps:
      - together:
          - run: ${{ probe }} as slow sleep 0.3 out one
            witness: slow
            expect: {output: ONE}
          - run: ${{ probe }} out two exit 3
            name: the quick one
            expect: {output: %s, exit_code: 3}
      - run: echo
"""


@pytest.mark.parametrize("adapter", ["subprocess-reference", "pty-reference"])
def test_each_call_has_a_record_under_the_steps_number(tmp_path, adapter):
    result = verdict(tmp_path, TWO % "TWO", "--adapter", adapter)
    assert result["status"] == "pass"
    records = [(step["number"], step["kind"]) for step in result["steps"]]
    assert records == [(1, "together"), (1, "together"), (2, "run")]


def test_a_failure_names_its_call(tmp_path):
    result = verdict(tmp_path, TWO % "OTHER")
    failed = result["steps"][-1]
    assert (result["status"], failed["name"], failed["line"]) == ("fail", "the quick one", 9)


def test_the_reference_really_makes_them_at_once(tmp_path):
    body = """
        steps:
          - together:
              - run: ${{ probe }} until go
              - run: ${{ probe }} touch go
    """
    assert verdict(tmp_path, body)["status"] == "pass"


def test_a_runner_that_takes_them_in_turn_has_the_time_for_all(tmp_path):
    call = "{run: '${{ probe }} hold', timeout: 1, expect: {timed_out: true}}"
    body = f"steps: [together: [{call}, {call}]]"
    assert verdict(tmp_path, body, "--adapter", "pty-reference")["status"] == "pass"


def test_a_refusal_of_one_is_that_of_all(tmp_path):
    result = verdict(tmp_path, "steps: [together: [{run: echo}, {run: echo, cwd: missing}]]")
    assert (result["status"], len(result["steps"])) == ("fail", 1)
    assert "a refusal" in result["message"]


def test_it_needs_the_feature(tmp_path):
    result = verdict(tmp_path, TWO % "TWO", "--adapter", "faults.sound.plain:Plain")
    assert (result["status"], result["message"]) == ("unsupported", "needs the feature parallel")
