"""One trait costs at most one failure, and the runner is judged on all the rest."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.command import results, unruly, verdict, write_fixture

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these runners are for Linux")

TIMEOUTS = ("timeout-*", "session-clean-after-timeout", "output-after-kill", "cancel-kills-tree")
ENDINGS = (
    *("exit-*", "cancel-*", "shell-*", "session-shell-*", "session-redirected-shell"),
    *("background-*exit*", "background-signal-death", "background-stop-[fn]*"),
    *("output-before-exit", "output-invalid-utf8", "timeout-is-*"),
)
NUMBERED = {"exit-shell-killed", "exit-signal-named"}
TWO_TIMEOUTS = {"timeout-is-per-call", "timeout-value-honoured"}


def sound(name, **options):
    flags = [f"--adapter-option={key}={value}" for key, value in options.items()]
    return [f"--adapter=faults.sound.traits:{name}", *flags]


def not_passed(flags, globs):
    """Return the ids of each status but `pass`."""
    found = {}
    for id, result in results(*flags, *(f"--fixture={glob}" for glob in globs)).items():
        found.setdefault(result["status"], set()).add(id)
    assert found.pop("pass")
    return found


def test_no_exit_code_fails_one_fixture():
    assert not_passed(sound("NoExitCode"), ENDINGS) == {
        "fail": {"exit-code-exact"},
        "unsupported": {
            *NUMBERED,
            *("cancel-notice-heeded", "exit-code-number"),
            *("background-signal-death", "background-stop-not-success", "cancel-graceful-exit"),
            *("exit-code-is-no-timeout", "exit-code-not-stale", "exit-failed-test"),
            *("exit-signal-death", "exit-silent-command", "session-redirected-shell"),
        },
    }


def test_failure_only_fails_one_should():
    found = not_passed(sound("FailureOnly"), ENDINGS)
    assert found == {
        "fail": {"exit-code-number"},
        "unsupported": {*NUMBERED, "cancel-notice-heeded", "exit-code-exact"},
    }


def test_a_pass_says_which_exit_code_was_excused(tmp_path):
    body = "steps: [{run: echo a}, {run: echo b; exit 3, expect: {exit_code: 3, stdout: b}}]"
    result = verdict(tmp_path, body, *sound("NoExitCode"))
    assert result["status"] == "pass"
    assert result["message"] == "no-exit-code excuses the exit code of step 2"


def test_failure_only_is_still_held_to_failure_and_success(tmp_path):
    write_fixture(tmp_path, "steps: [{run: exit 0, expect: {exit_code: 3}}]", "a")
    write_fixture(tmp_path, "steps: [{run: exit 3}]", "b")
    found = results(tmp_path, *sound("FailureOnly"))
    assert [result["status"] for result in found.values()] == ["fail", "fail"]


def test_no_kind_of_timeout_fails_a_fixture():
    runners = [
        sound("SessionTimeout"),
        sound("ShortestTimeout", floor=3),
        sound("FixedTimeout", floor=4),
    ]
    with ThreadPoolExecutor() as pool:  # These mostly wait.
        found = list(pool.map(lambda flags: not_passed(flags, TIMEOUTS), runners))
    assert found == [{"unsupported": TWO_TIMEOUTS}, {}, {"unsupported": TWO_TIMEOUTS}]


def test_a_floor_hides_no_fault(tmp_path):
    def failed_step(fault, *arguments):
        flags = f"--adapter=support.floored:{fault}", "--adapter-option=floor=4"
        [result] = results(*flags, *arguments).values()
        return result["status"], result["steps"][-1]["number"], result["steps"][-1]["expected"]

    # The stray outlasts the step's timeout and its slack, which are 3 s here, but not the floor.
    stray = write_fixture(tmp_path, "steps: [{run: sleep 3.5 &}]")
    cases = [
        ("NeverClearsItsTimer", "--fixture=timeout-is-per-call"),
        ("KillsOnlyTheShell", "--fixture=timeout-process-tree"),
        ("WaitsForTheEndOfOutput", stray, "--time-scale=0.2"),
    ]
    with ThreadPoolExecutor() as pool:
        timer, tree, late = pool.map(lambda case: failed_step(*case), cases)
    assert timer[:2] == tree[:2] == ("fail", 2)
    assert "gone within 5 s" in tree[2]
    assert late == ("fail", 1, "an answer within 3 s")


def test_the_preflight_and_the_canary_get_the_session_s_timeout_too(tmp_path):
    hello = {"features": ["shell", "session-timeout"], "min_timeout": 12}
    flags = unruly(log=tmp_path / "log", hello=json.dumps(hello))
    # A failure before any probe has come up calls the canary.
    verdict(tmp_path, "steps: [{run: '${{ probe }} exit 3'}]", *flags)
    requests = map(json.loads, (tmp_path / "log").read_text().splitlines())
    sent = [r["params"].get("timeout") for r in requests if r["method"] in ("open", "run")]
    assert sent == [12] * 6


def test_open_input_fails_none_where_the_model_can_type():
    assert not_passed([*sound("OpenStdin"), "--time-scale=0.5"], ["stdin-*"]) == {
        "unsupported": {"stdin-guard-with-redirect", "stdin-no-hang"},
    }


@pytest.mark.parametrize(
    ("adapter", "globs"),
    [
        ("prompts:ResetsWithoutAResult", ["session-shell-*", "session-strict-mode"]),
        ("ending:IgnoresTheCancelNotice", ["cancel-*"]),
        ("sound.traits:WithholdsLongOutput", ["exit-code-after-*", "output-truncation-keeps-*"]),
    ],
)
def test_a_design_that_the_model_is_told_of_fails_one_should(adapter, globs):
    seen = results(f"--adapter=faults.{adapter}", *(f"--fixture={glob}" for glob in globs))
    failed = [r["level"] for r in seen.values() if r["status"] in ("fail", "error")]
    assert failed == ["should"]


def test_keeping_aliases_fails_none():
    assert not_passed(sound("KeepsAliases"), ["env-*alias*", "cwd-isolation"]) == {}
