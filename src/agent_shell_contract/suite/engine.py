"""One run, from its options to its report.

It needs a process that is `asc`'s alone, since it adopts orphans and ends them. The command line is
such a process, and `api` starts one.
"""

import platform
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path

from agent_shell_contract import __version__
from agent_shell_contract.baseline import Baseline
from agent_shell_contract.errors import UsageError
from agent_shell_contract.host import launcher
from agent_shell_contract.host.pool import Pool, Slot
from agent_shell_contract.host.worker import NoAnswer
from agent_shell_contract.interpreter.attempts import Conditions
from agent_shell_contract.interpreter.plan import NotRun, Plan, Target, choose_target, make_plan
from agent_shell_contract.os2shell import get_os_platform
from agent_shell_contract.processes import orphans
from agent_shell_contract.protocol import Hello
from agent_shell_contract.reports.privacy import Privacy
from agent_shell_contract.results import AdapterInfo, PlatformInfo, Report, Result
from agent_shell_contract.suite import preflight, registry, rerun, resources
from agent_shell_contract.suite.canary import AlwaysBreaks
from agent_shell_contract.suite.causes import traced
from agent_shell_contract.suite.detect import declarations, function
from agent_shell_contract.suite.detect.session import Session
from agent_shell_contract.suite.interruption import Interruption
from agent_shell_contract.suite.machine import Machine
from agent_shell_contract.suite.options import Options
from agent_shell_contract.suite.scheduler import Scheduler, not_run
from agent_shell_contract.suite.selection import select
from agent_shell_contract.workspace import RunFolder

_STOP_REASONS: Mapping[type, str] = {
    KeyboardInterrupt: "it was interrupted",
    BrokenPipeError: "nothing was reading its output any more",
}


@dataclass(frozen=True)
class Outcome:
    report: Report
    #: What cut the run short, for the caller to raise once it has put the report to use.
    error: BaseException | None = None


def run(
    options: Options,
    baseline: Baseline | None,
    interruption: Interruption,
    on_begin: Callable[[Report], object],
    on_result: Callable[[Result], object],
    on_progress: Callable[[int, Sequence[str]], object] = lambda total, running: None,
) -> Outcome:
    """Run the fixtures. Once `on_begin` has returned, there is a report however the run ends.

    `on_progress` is told how many fixtures there are and which are running: before the first
    result, and then many times a second.
    """
    began = time.monotonic()
    options = rerun.narrowed(options)
    results: list[Result] = []
    error: BaseException | None = None
    with ExitStack() as stack:
        folder, pool = stack.enter_context(workers(options))
        pool.warm_up(jobs := resources.most_jobs(options.jobs))
        with interruption.allowed():
            fixtures, known_ids = select(options)
        target, first, report, warnings = introduce(options, folder, pool, interruption)
        planned = [(fixture, make_plan(fixture, target)) for fixture in fixtures]
        plans = [plan for _, plan in planned if isinstance(plan, Plan)]
        with interruption.allowed():
            preflight.check_run(folder, target, first, plans)
        scrub = Privacy.of_run(report, known_ids).text
        warnings += baseline.unknown_ids(known_ids) if baseline else ()
        report = replace(report, warnings=(*options.warnings, *map(scrub, warnings)))
        on_begin(report)
        conditions = Conditions(folder, options.time_scale, options.keep, scrub, threading.Event())
        machine = stack.enter_context(Machine(folder.path))
        scheduler = Scheduler(pool, target, conditions, machine, jobs)
        left_out = [not_run(fixture, why) for fixture, why in planned if isinstance(why, NotRun)]
        stack.callback(scheduler.stop)
        try:
            with interruption.allowed():
                on_progress(len(fixtures), ())
                ran = scheduler.run(
                    plans, options.repeat, first, partial(on_progress, len(fixtures))
                )
                for result in chain(left_out, ran):
                    results.append(
                        baseline.mark(result, report.platform.os) if baseline else result
                    )
                    on_result(results[-1])
                with Session(pool, folder, target, options.time_scale) as session:
                    doubts = map(scrub, declarations.warnings(session, results, fixtures))
                report = replace(report, warnings=(*report.warnings, *doubts))
        except (Exception, KeyboardInterrupt) as raised:
            error = raised
    report = replace(
        report,
        results=tuple(sorted(traced(results, fixtures), key=lambda result: result.id)),
        seconds=round(time.monotonic() - began, 3),
        partial=len(results) < len(fixtures),
    )
    if error and report.partial:
        report = replace(report, stop_reason=_STOP_REASONS.get(type(error)) or scrub(str(error)))
    report = gated(report, baseline) if baseline else report
    # An adapter that always breaks is a finding like any other, and the report tells it.
    return Outcome(report, None if isinstance(error, AlwaysBreaks) else error)


@contextmanager
def workers(options: Options) -> Iterator[tuple[RunFolder, Pool]]:
    """Give a folder and the adapter's pool. On leaving, all that came of them is ended."""
    with closing(RunFolder()) as folder:
        preflight.check_machine(folder)
        adapter = adapter_for(options, folder.path)
        with (
            orphans.adopted(),
            Pool(adapter, options.adapter_options, folder.home, options.time_scale) as pool,
        ):
            yield folder, pool


def adapter_for(options: Options, folder: Path) -> launcher.Launcher:
    if options.adapter_command is not None:
        return launcher.for_command(options.adapter_command)
    return registry.launcher_for(options.adapter_name, options.adapter_options, folder / "shared")


def introduce(
    options: Options, folder: RunFolder, pool: Pool, interruption: Interruption
) -> tuple[Target, Slot, Report, list[str]]:
    """Start the runner. Return what it is, its first worker, an empty report and any warnings."""
    declared, first = first_worker(pool, interruption)
    hello, warnings = preflight.checked_hello(declared, first.worker().protocol)
    warnings += pool.warnings
    if function.is_function(hello):
        session = Session(pool, folder, function.provisional(hello), options.time_scale)
        with session, interruption.allowed():
            target, detection = function.describe(session, options.shell)
        declared = target.hello
        warnings += detection.warnings
    else:
        target = choose_target(hello, get_os_platform(), options.shell)
    return target, first, _heading(options, replace(target, hello=declared)), warnings


def first_worker(pool: Pool, interruption: Interruption) -> tuple[Hello, Slot]:
    try:
        worker = pool.launch()
        with interruption.allowed():
            return pool.await_hello(worker), Slot(pool, worker)
    except NoAnswer as error:
        raise UsageError(f"the adapter is unavailable: {error}") from None


def gated(report: Report, baseline: Baseline) -> Report:
    """Hold a report against a baseline."""
    results = tuple(baseline.mark(result, report.platform.os) for result in report.results)
    return replace(report, results=results, baseline_problems=tuple(baseline.problems(report)))


def _heading(options: Options, target: Target) -> Report:
    """Describe the run, in a report that has no results yet."""
    hello = target.hello
    return Report(
        tool_version=__version__,
        adapter=AdapterInfo(
            name=hello.name,
            version=hello.version,
            runner=hello.runner,
            features=tuple(sorted(map(str, hello.features))),
            options=dict(options.adapter_options),
            startup_seconds=hello.startup_seconds,
            layer=hello.layer and str(hello.layer),
            mode=hello.mode,
            min_timeout=hello.min_timeout,
            product=hello.product,
        ),
        platform=PlatformInfo(
            os=str(target.system or sys.platform),
            release=platform.release(),
            python=platform.python_version(),
            shell=target.shell,
        ),
        started=time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
        time_scale=options.time_scale,
        arguments=options.flags(),
        partial=True,
    )
