"""Runs a command of the user's on one runner. It may have effects, so it is never run twice."""

import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import psutil

from agent_shell_contract import startup
from agent_shell_contract.dialects import dialect_of
from agent_shell_contract.errors import UsageError
from agent_shell_contract.host.worker import Hung, RunnerDown
from agent_shell_contract.interpreter.attempts import Attempt, Conditions, attempt
from agent_shell_contract.interpreter.plan import NotRun, Target, make_plan
from agent_shell_contract.machine.load import FIT_SLOWDOWN, Machine
from agent_shell_contract.processes import unless_unreadable
from agent_shell_contract.processes.interruption import Interruption
from agent_shell_contract.protocol import Feature
from agent_shell_contract.records.fixture import Check, Command, Expect, Fixture, Run, Step
from agent_shell_contract.records.options import RunnerOptions
from agent_shell_contract.records.results import Status, StepRecord
from agent_shell_contract.reports.privacy import Privacy
from agent_shell_contract.startup import preflight
from agent_shell_contract.tryout.kept import users_files
from agent_shell_contract.tryout.records import SLACK_SECONDS, Ending, Request, Tryout

_ANY_ANSWER = Expect(any_of=(Expect(), Expect(timed_out=True), Expect(refused=True)))
_OWN = "the user's command"
_UNFIT = "the machine was overloaded, or asc was stopped, so do not trust the time"


def check_runners(runners: Sequence[RunnerOptions]) -> None:
    """Raise a UsageError for a name that is wrong, before the command has run anywhere."""
    for options in runners:
        with tempfile.TemporaryDirectory(prefix="asc-") as folder:
            startup.adapter_for(options, Path(folder))


def try_on(options: RunnerOptions, request: Request, interruption: Interruption) -> Tryout:
    scrub = Privacy.of_host(options.flags(), request.command).text
    name = scrub(options.adapter_command or options.adapter_name)
    try:
        tryout = _observe(name, options, request, interruption)
    except UsageError as error:
        return Tryout(name=name, notes=(scrub(str(error)),))
    return replace(tryout, unended=tuple(s.pid for s in tryout.leftovers or () if _lives(s.pid)))


def _observe(
    name: str, options: RunnerOptions, request: Request, interruption: Interruption
) -> Tryout:
    with startup.workers(options) as (folder, pool):
        target, slot, heading, warnings = startup.introduce(options, folder, pool, interruption)
        plan = make_plan(_fixture(request, target), target)
        if isinstance(plan, NotRun):
            raise UsageError(plan.reason)
        privacy = Privacy.of_run(heading, request.command)
        conditions = Conditions(folder, options.time_scale, True, privacy.text, threading.Event())
        made = None
        with suppress(KeyboardInterrupt), Machine(folder.path) as machine, interruption.allowed():
            preflight.check_needs(folder, [plan])
            if not request.folder:
                preflight.check_directory(folder, target, slot, options.time_scale)
            began = time.monotonic()
            made = attempt(plan, slot, conditions, 1)
            if machine.paused(began) or machine.slowdown(began) > FIT_SLOWDOWN:
                warnings.append(_UNFIT)
            if not made.steps and pool.hint:
                warnings.append(pool.hint)
        pool.close()
        kept = users_files(request.command, pool.homes, folder.workspace_paths())
        for path in kept:
            folder.keep_files(path)
    if not (made or kept):
        raise KeyboardInterrupt
    notes = tuple(map(privacy.text, warnings))
    blank = Tryout(name=name, setting=privacy.report(heading), notes=notes, kept=tuple(kept))
    if not made:
        return replace(blank, notes=(*notes, "it was interrupted"))
    return _read(made, blank, target.hello.startup_seconds)


def _fixture(request: Request, target: Target) -> Fixture:
    hello, dialect = target.hello, dialect_of(target.shell)
    floor = hello.min_timeout or 0
    timeout = floor if Feature.FIXED_TIMEOUT in hello.features else max(request.timeout, floor)

    def run(text: str, name: str | None = None, expect: Expect | None = None) -> Run:
        command = Command({"default": text}, literal=True)
        return Run(command=command, timeout=timeout, name=name, expect=expect)

    steps: list[Step] = [run(entering)] if (entering := request.entering(dialect)) else []
    steps += [run(request.text(dialect), _OWN, _ANY_ANSWER), Check(leftovers="none")]
    writable = (request.folder,) if request.folder else ()
    return Fixture(id="try", title="", path=Path(), steps=tuple(steps), writable=writable)


def _read(made: Attempt, blank: Tryout, startup: float) -> Tryout:
    run = next((step for step in made.steps if step.name == _OWN), None)
    if run is None:
        return replace(blank, notes=(*blank.notes, _why_not_run(made)))
    last = made.steps[-1]
    # The check's own complaint would only repeat the list.
    explained = last is not run and last.status is Status.FAIL
    note = "" if explained or run.refusal is not None else last.saw or made.message
    return replace(
        blank,
        ending=_ending(made, run, startup),
        timeout=run.timeout,
        seconds=run.seconds,
        output=run.output,
        refusal=run.refusal,
        leftovers=last.survivors or (() if last.status in (Status.PASS, Status.FAIL) else None),
        notes=(*blank.notes, *filter(None, [note])),
    )


def _why_not_run(made: Attempt) -> str:
    if not made.steps:
        return f"the command was not run: {made.message}"
    entering = made.steps[0]
    said = f" {entering.output.stdout}{entering.output.stderr}" if entering.output else ""
    return f"the command was not run, since `{entering.command}` gave {entering.saw}.{said}".strip()


def _ending(made: Attempt, run: StepRecord, startup: float) -> Ending:
    if run.refusal is not None:
        return Ending.REFUSED
    if run.output is None:
        if isinstance(made.cause, RunnerDown):
            return Ending.HUNG if isinstance(made.cause, Hung) else Ending.CRASHED
        return Ending.UNKNOWN
    if run.output.timed_out:
        return Ending.TIMED_OUT
    is_late = run.seconds > (run.timeout or 0) + startup + SLACK_SECONDS
    return Ending.LATE if is_late else Ending.RETURNED


def _lives(pid: int) -> bool:
    with unless_unreadable():
        return bool(psutil.Process(pid).status() != psutil.STATUS_ZOMBIE)
    return False
