"""Fits a fixture to a runner whose timeout has a floor, is fixed, or is one for the session.

Such a runner is given a longer timeout than the fixture names. Where the fixture's probes sleep,
all of its time is stretched to match. Otherwise only the timeouts are longer.
"""

import math
import re
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace

from agent_shell_contract.interpreter.clock import Clock
from agent_shell_contract.protocol import Feature, Hello
from agent_shell_contract.records.fixture import (
    Expect,
    Launch,
    ParallelRun,
    Run,
    Start,
    Step,
)
from agent_shell_contract.shell_text import ProbeCall, Script, Word

#: The timeout of a step that names none.
USUAL_SECONDS = 10
# A session's timeout is that of its longest step. It stays below the first figure if another step's
# timeout is the fixture's subject, and below the second if a hang would have to wait for it.
_LONGEST_AWAITED, _LONGEST_SHARED = 30, 600
# For the call itself, when asc's clock stands in for a timeout that was raised.
_SLACK_SECONDS = 5
_NUMBER = re.compile(r"[0-9]{1,9}(?:\.[0-9]{1,9})?")
# Of a shell or any other program, as in `Start-Sleep 5` or `time.sleep(5)`.
_SLEEP = re.compile(rf"(?i)\bsleep\b(?:[ (]({_NUMBER.pattern})(?![\w.]))?")


class Unfair(Exception):
    """The fixture cannot be run with such timeouts. The message is the reason."""


@dataclass(frozen=True)
class Timing:
    """How one fixture is timed on one runner."""

    hello: Hello
    #: With `session-timeout`: what every `run` asks for, before any scale.
    shared: float | None = None
    #: The timeout that the probes' sleeps are measured against, and must keep in step with.
    paced: float | None = None
    #: The most time that can be given, as a factor. Only a fixed timeout limits it.
    largest_scale: float = math.inf

    def clock(self, scale: float, stopping: threading.Event) -> Clock:
        hello, floor = self.hello, self.hello.min_timeout or 0
        clock = Clock(min(scale, self.largest_scale), hello.startup_seconds, stopping, floor=floor)
        if Feature.FIXED_TIMEOUT in hello.features:
            clock = replace(clock, only_timeout=floor)
        elif self.shared:
            clock = replace(clock, only_timeout=clock.timeout(self.shared))
        if self.paced and clock.delay(self.paced) > 0:
            clock = replace(clock, stretch=clock.timeout(self.paced) / (self.paced * clock.scale))
        return clock

    def at_open(self, clock: Clock) -> float | None:
        return clock.only_timeout if Feature.SESSION_TIMEOUT in self.hello.features else None


def settle(steps: Sequence[Step], hello: Hello) -> Timing:
    """Raise `Unfair` if the timeouts that the runner can be given would change the verdict."""
    runs = [step for step in steps if isinstance(step, Run)]
    if Feature.CLIENT_TIMEOUT in hello.features and any(fires(run.expect) for run in runs):
        raise Unfair(f"needs a timeout, and the runner has none ({Feature.CLIENT_TIMEOUT})")
    telling = [run for run in runs if _is_telling(run)]
    timing, given = Timing(hello), hello.min_timeout or 0
    if Feature.FIXED_TIMEOUT in hello.features:
        limit = f"the runner's timeout is always {given:g} s"
        needs = [_need(r) if r in telling or _need(r) > USUAL_SECONDS else 0 for r in runs]
        if (longest := max(needs, default=0)) > given:
            raise Unfair(f"needs a timeout of {longest:g} s, and {limit}")
        longest = min(max(map(_need, runs), default=0), given)
        timing = replace(timing, largest_scale=given / longest if longest else math.inf)
        _check_one_will_do(runs, telling, given, limit)
    elif Feature.SESSION_TIMEOUT in hello.features:
        limit = "the runner has one for the whole session"
        # A job has no timeout, but the call that starts it may.
        needs = [
            *(r.timeout for r in runs),
            *(USUAL_SECONDS for s in steps if isinstance(s, Start)),
        ]
        timing = replace(timing, shared=(shared := max(needs, default=USUAL_SECONDS)))
        most = _LONGEST_AWAITED if telling else _LONGEST_SHARED
        if shared > max(most, given, min(needs, default=0)):
            raise Unfair(f"needs two different timeouts, and {limit}")
        _check_one_will_do(runs, telling, given := max(given, shared), limit)
    if raised := [run for run in telling if run.timeout < given]:
        _check_waits_follow(steps, raised, given)
    if telling and any(map(probe_seconds, steps)):
        timing = replace(timing, paced=min(run.timeout for run in telling))
    return timing


def expectation(step: Run, expect: Expect, clock: Clock, features: frozenset[str]) -> Expect:
    """Return what to expect, given that the runner may have been told a longer timeout."""
    if (delay := clock.delay(step.timeout)) <= 0:
        return expect
    if may_fire(expect):
        return _delayed(expect, step.timeout, delay / clock.factor)
    # A call's answer comes only with those of the others, which may have run in turn.
    unknowable = isinstance(step, ParallelRun) or Feature.IDLE_TIMEOUT in features
    if expect.within or step.cancel_after or unknowable:
        return expect
    # The timeout that the fixture names would have caught an answer this late.
    return replace(expect, within=step.timeout + _SLACK_SECONDS)


def fires(expect: Expect | None) -> bool:
    """Whether only a timeout meets it."""
    return expect is not None and bool(
        expect.timed_out or (expect.any_of and all(map(fires, expect.any_of)))
    )


def may_fire(expect: Expect | None) -> bool:
    return expect is not None and (bool(expect.timed_out) or any(map(may_fire, expect.any_of)))


def probe_seconds(step: Step) -> float:
    """At most how long the probes of one command sleep, before any scale."""
    return max((sum(map(_call_seconds, script.calls)) for script in _scripts(step)), default=0)


def shell_seconds(step: Step) -> list[float]:
    """The command's other sleeps, which no scale reaches. One that cannot be read counts as 0."""
    texts = (script.without([*script.calls, *script.placeholders]) for script in _scripts(step))
    return [float(found or 0) for text in texts for found in _SLEEP.findall(text)]


def _scripts(step: Step) -> tuple[Script, ...]:
    return step.command.scripts if isinstance(step, Launch) else ()


def _call_seconds(call: ProbeCall) -> float:
    seconds = sum(_number(word, USUAL_SECONDS) for word in call.given_to("sleep"))
    return seconds and math.prod((_number(w, 1) for w in call.given_to("repeat")), start=seconds)


def _number(word: Word | None, if_unknown: float) -> float:
    found = _NUMBER.fullmatch(word.literal or "") if word else None
    return float(found[0]) if found else if_unknown


def _is_telling(run: Run) -> bool:
    """Whether the length of its timeout is part of what the fixture shows."""
    return fires(run.expect) or run.timeout < max(USUAL_SECONDS, probe_seconds(run))


def _need(run: Run) -> float:
    """Its timeout, unless that is long only to keep clear of the runner's end and a check after."""
    return min(run.timeout, (run.terminate_after or math.inf) + 2 * USUAL_SECONDS)


def _check_one_will_do(
    runs: Sequence[Run], telling: Sequence[Run], given: float, limit: str
) -> None:
    lengths = {run.timeout for run in telling}
    # Sleeps are stretched with a telling timeout, so it is that which they must stay well within.
    room = min(lengths, default=given) / 2
    cramped = any(
        probe_seconds(run) > room if lengths else run.timeout > given and _takes(run) > room
        for run in runs
        if run not in telling
    )
    if len(lengths) > 1 or cramped:
        what = "two different timeouts" if lengths else "a longer timeout"
        raise Unfair(f"needs {what}, and {limit}")


def _takes(run: Run) -> float:
    return run.cancel_after or run.terminate_after or probe_seconds(run) + sum(shell_seconds(run))


def _check_waits_follow(steps: Sequence[Step], raised: Sequence[Run], given: float) -> None:
    """A command that waits by a clock of its own could end before the longer timeout."""
    too_short = any(seconds < 2 * given for step in steps for seconds in shell_seconds(step))
    unknown = any(
        fires(run.expect)
        and not shell_seconds(run)
        and not any(script.calls for script in _scripts(run))
        for run in raised
    )
    if too_short or unknown:
        raise Unfair(
            f"its timeout of {raised[0].timeout:g} s would be {given:g} s on this runner, and only "
            "the probe's 'sleep' and 'hold' are sure to last as much longer"
        )


def _delayed(expect: Expect, timeout: float, delay: float) -> Expect:
    """Move the times that are counted from the timeout along with it."""
    within, not_before = expect.within, expect.not_before
    return replace(
        expect,
        within=within + delay if within and within >= timeout else within,
        not_before=not_before * (1 + delay / timeout)
        if not_before and fires(expect)
        else not_before,
        any_of=tuple(_delayed(branch, timeout, delay) for branch in expect.any_of),
    )
