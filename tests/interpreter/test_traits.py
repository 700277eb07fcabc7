"""How anybody's fixture is fitted to a runner that lacks exit codes or a timeout for each call."""

import threading
from pathlib import Path

import pytest

from agent_shell_contract.interpreter import exit_codes, timeouts
from agent_shell_contract.interpreter.plan import NotRun, Plan, Target, make_plan
from agent_shell_contract.os2shell import VirtualOS
from agent_shell_contract.protocol import CommandResult, Feature, Hello
from agent_shell_contract.records.fixture import (
    Check,
    Command,
    Expect,
    Fixture,
    Run,
    Start,
    TextMatcher,
)

FIRES = Expect(timed_out=True)
SAYS_A = Expect(exit_code=(0,), stdout=TextMatcher(equals="a"))


def run(text="PROBE hold", timeout=10, expect=None, **keys):
    command = Command({"default": text.replace("PROBE", "${{ probe }}")})
    return Run(command=command, timeout=timeout, expect=expect, **keys)


def plan(*steps, features="", floor=None):
    declared = frozenset(["background", "cancel", *features.split()])
    hello = Hello("it", "1", "it 1", declared, min_timeout=floor)
    fixture = Fixture(id="a", title="A", steps=steps, path=Path())
    return make_plan(fixture, Target(hello, VirtualOS.LINUX, "/bin/bash"))


def clock(made, scale=1):
    return made.timing.clock(scale, threading.Event())


@pytest.mark.parametrize(
    "expect",
    [
        None,
        Expect(signal="SIGKILL"),
        Expect(exit_code=(0,), within=5),
        Expect(exit_code=(3,), stdout=TextMatcher(lacks=("a",))),
        Expect(any_of=(Expect(exit_code="nonzero"), Expect(stdout=TextMatcher(equals="a")))),
    ],
)
def test_a_fixture_that_rests_on_exit_codes_is_unsupported_without_them(expect):
    made = plan(run(expect=expect), features="no-exit-code")
    assert (made.status, "only evidence is an exit code" in made.reason) == ("unsupported", True)
    assert isinstance(plan(run(expect=expect), features="failure-only"), Plan)


@pytest.mark.parametrize(
    "steps",
    [
        [run(), run(expect=SAYS_A)],
        [run(), Check(files={"a": True})],
        [run(expect=Expect(within=5))],
        [run(if_any=("no-exit-code",))],
    ],
)
def test_one_with_anything_else_to_judge_is_run(steps):
    assert isinstance(plan(*steps, features="no-exit-code"), Plan)


@pytest.mark.parametrize("trait", [Feature.NO_EXIT_CODE, Feature.FAILURE_ONLY])
@pytest.mark.parametrize("code", [0, 2])
def test_a_wrong_code_that_the_runner_does_tell_is_not_excused(trait, code):
    assert not exit_codes.is_excused(Expect(exit_code=(3,)), CommandResult("", "", code), trait)


def test_a_fixture_that_one_feature_rules_out_names_it():
    assert plan(run(unless_any=("tty",)), features="tty").reason.endswith("a terminal (tty)")


@pytest.mark.parametrize(
    ("steps", "seconds"),
    [
        ([run(timeout=1, expect=FIRES)], 1),
        ([run(timeout=1, expect=FIRES), run()], 10),
        ([run("sleep 600", timeout=1, expect=FIRES), run()], 10),
        ([Start(command=run().command), run(timeout=1, expect=FIRES)], 10),
        ([run(timeout=120), run()], 120),
    ],
)
def test_a_session_s_timeout_leaves_every_step_its_time(steps, seconds):
    made = plan(*steps, features="session-timeout")
    for scale in (1, 3):
        given = {clock(made, scale).timeout(s.timeout) for s in steps if isinstance(s, Run)}
        assert given == {made.timing.at_open(clock(made, scale))} == {seconds * scale}


def test_no_other_runner_is_told_a_timeout_at_open():
    made = plan(run(timeout=1, expect=FIRES), run(), floor=5)
    assert made.timing.at_open(clock(made)) is None
    assert [clock(made).timeout(seconds) for seconds in (1, 10)] == [5, 10]


@pytest.mark.parametrize(
    "second", [run(timeout=3, expect=FIRES), run("PROBE sleep 2"), run(timeout=120)]
)
@pytest.mark.parametrize(("trait", "floor"), [("session-timeout", None), ("fixed-timeout", 30)])
def test_two_timeouts_are_unsupported_where_there_is_one(trait, floor, second):
    made = plan(run(timeout=1, expect=FIRES), second, features=trait, floor=floor)
    assert (made.status, made.reason[:6]) == ("unsupported", "needs ")


@pytest.mark.parametrize(
    "command",
    ["sleep 5", "PROBE as a; sleep 5", "Start-Sleep -Seconds 5", "./slow.sh", "sleep 2m"],
)
def test_a_wait_that_would_not_follow_a_raised_timeout_is_unsupported(command):
    step = run(command, timeout=1, expect=FIRES)
    assert "timeout of 1 s would be 30 s" in plan(step, floor=30).reason
    assert not isinstance(plan(step, floor=1), NotRun)


def test_time_is_stretched_only_where_probes_sleep():
    holds, sleeps = (
        plan(run(text, timeout=2, expect=FIRES), floor=30)
        for text in ("PROBE hold", "PROBE sleep 3")
    )
    assert [clock(made).timeout(2) for made in (holds, sleeps)] == [30, 30]
    assert [clock(made).scaled(3) for made in (holds, sleeps)] == [3, 45]
    assert clock(holds).hang_limit() == clock(sleeps).hang_limit()
    assert holds.waiting_seconds == sleeps.waiting_seconds == 30


def test_a_retry_does_not_multiply_the_floor():
    made = plan(run("PROBE sleep 3", timeout=2, expect=FIRES), floor=30)
    assert [clock(made, scale).timeout(2) for scale in (3, 20)] == [30, 40]
    assert [clock(made, scale).scaled(3) for scale in (3, 20)] == [45, 60]


def test_no_scale_outgrows_a_fixed_timeout():
    made = plan(run("PROBE sleep 4"), features="fixed-timeout", floor=30)
    assert (clock(made, 60).timeout(10), clock(made, 60).scaled(4)) == (30, 12)


def test_the_times_that_count_from_a_timeout_move_with_it():
    step = run(timeout=3, expect=Expect(timed_out=True, within=9, not_before=2.8))
    moved = timeouts.expectation(step, step.expect, clock(plan(step, floor=30)), frozenset())
    assert (moved.within, moved.not_before) == (36, 28)
