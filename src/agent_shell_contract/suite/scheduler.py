"""Runs many fixtures side by side, each on a worker, and hands back verdicts as they come."""

import contextlib
import os
import queue
import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from agent_shell_contract import bundled
from agent_shell_contract.fixture import Fixture
from agent_shell_contract.host.pool import Pool, Slot
from agent_shell_contract.host.worker import NoAnswer, Worker
from agent_shell_contract.interpreter.attempts import SCALES, Attempt, Conditions, attempt
from agent_shell_contract.interpreter.plan import NotRun, Plan, Target, make_plan
from agent_shell_contract.results import Result, Status
from agent_shell_contract.suite.canary import Canary

#: A fixture that has run for this long is taken to be waiting, not computing.
_SHORT_SECONDS = 0.1
_LOOK_SECONDS = 0.02
# One more than the cores, since even a short fixture waits between its messages.
_MOST_BUSY = (os.cpu_count() or 1) + 1


@dataclass
class _Lane:
    """A thread with a slot. It counts as using a core until `busy_until`."""

    slot: Slot
    busy_until: float = float("inf")


class Scheduler:
    def __init__(self, pool: Pool, target: Target, conditions: Conditions, jobs: int) -> None:
        self._pool = pool
        self._target = target
        self._conditions = conditions
        self._jobs = min(jobs, target.hello.max_jobs or jobs)
        self._canary = Canary(target, conditions)
        self._todo: deque[Plan] = deque()
        self._done: queue.SimpleQueue[Result | Exception] = queue.SimpleQueue()
        self._lanes: list[_Lane] = []
        self._threads: list[threading.Thread] = []

    def run(self, fixtures: Sequence[Fixture], repeat: int, first: Worker) -> Iterator[Result]:
        """Yield each fixture's result. `first` is a worker that has already said hello."""
        plans = []
        for fixture in fixtures:
            if isinstance(plan := make_plan(fixture, self._target), NotRun):
                yield replace(_result(fixture, Attempt(plan.status, plan.reason)), runs=0)
            else:
                plans.append(plan)
        plans.sort(key=lambda plan: -plan.waiting_seconds)
        self._todo.extend(plan for plan in plans for _ in range(repeat))
        self._add_lane(first)
        runs: dict[str, list[Result]] = {}
        for _ in range(len(plans) * repeat):
            result = self._next()
            runs.setdefault(result.id, []).append(result)
            if len(runs[result.id]) == repeat:
                yield _combined(runs.pop(result.id))

    def stop(self) -> None:
        """End the workers, and with them whatever is under way."""
        self._conditions.stopping.set()
        self._pool.close()
        deadline = time.monotonic() + 2
        for thread in self._threads:
            thread.join(max(0, deadline - time.monotonic()))

    def _next(self) -> Result:
        while True:
            self._grow()
            with contextlib.suppress(queue.Empty):
                if isinstance(done := self._done.get(timeout=_LOOK_SECONDS), Exception):
                    raise done
                return done

    def _grow(self) -> None:
        """Add a worker only while a core is idle: for short fixtures it would cost, not save."""
        now = time.monotonic()
        busy = sum(lane.busy_until > now for lane in self._lanes)
        if len(self._lanes) < self._jobs and busy < min(_MOST_BUSY, len(self._todo)):
            self._add_lane(None)

    def _add_lane(self, worker: Worker | None) -> None:
        lane = _Lane(Slot(self._pool, worker))
        thread = threading.Thread(target=self._work, args=(lane,), daemon=True)
        thread.start()
        self._lanes.append(lane)
        self._threads.append(thread)

    def _work(self, lane: _Lane) -> None:
        try:
            # A worker is made ready first, so that no fixture waits for it while others are free.
            # If that fails, the next try costs a fixture its verdict, and says why.
            with contextlib.suppress(NoAnswer):
                lane.slot.worker()
            while plan := self._take():
                lane.busy_until = time.monotonic() + (0 if plan.waiting_seconds else _SHORT_SECONDS)
                self._judge(plan, lane.slot)
            lane.busy_until = 0
        except Exception as error:  # The main thread decides what it means.
            self._done.put(error)

    def _take(self) -> Plan | None:
        with contextlib.suppress(IndexError):
            if not self._conditions.stopping.is_set():
                return self._todo.popleft()
        return None

    def _judge(self, plan: Plan, slot: Slot) -> None:
        began, count = time.monotonic(), 0
        for scale in SCALES:
            count += 1
            made = attempt(plan, slot, self._conditions, scale)
            self._canary.after_attempt(made, slot)
            if not made.inconclusive:
                break
        else:
            made = replace(made, message=f"inconclusive in {count} attempts; {made.message}")
        seconds = round(time.monotonic() - began, 3)
        self._done.put(replace(_result(plan.fixture, made), seconds=seconds, attempts=count))
        self._canary.after_verdict(made, slot)


def _result(fixture: Fixture, made: Attempt) -> Result:
    is_bundled = fixture.path.parent == bundled.FIXTURES
    return Result(
        id=fixture.id,
        title=fixture.title,
        level=fixture.level,
        why=fixture.why,
        issues=fixture.issues,
        file=f"fixtures/{fixture.path.name}" if is_bundled else str(fixture.path),
        bundled=is_bundled,
        status=made.status,
        message=made.message,
        steps=made.steps,
        failures=int(made.status in (Status.FAIL, Status.ERROR)),
        workspace=made.workspace,
    )


def _combined(runs: Sequence[Result]) -> Result:
    """A fixture that failed once has failed; its evidence is that of the first such run."""
    if len(runs) == 1:
        return runs[0]
    worst = min(runs, key=lambda run: (Status.FAIL, Status.ERROR, Status.PASS).index(run.status))
    return replace(
        worst,
        runs=len(runs),
        failures=sum(run.failures for run in runs),
        seconds=round(sum(run.seconds for run in runs), 3),
    )
