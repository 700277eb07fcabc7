"""`asc run`: from checked input to reports and an exit code."""

import argparse
import platform
import sys
import threading
import time
from contextlib import ExitStack, closing
from dataclasses import replace

from agent_shell_contract import __version__
from agent_shell_contract.errors import UsageError
from agent_shell_contract.host import launcher
from agent_shell_contract.host.pool import Pool
from agent_shell_contract.host.worker import NoAnswer
from agent_shell_contract.interpreter.attempts import Conditions
from agent_shell_contract.interpreter.plan import Target, choose_target
from agent_shell_contract.os2shell import get_os_platform
from agent_shell_contract.processes import orphans
from agent_shell_contract.reports.text import printable
from agent_shell_contract.results import AdapterInfo, PlatformInfo, Report, Result
from agent_shell_contract.suite.canary import AlwaysBreaks
from agent_shell_contract.suite.causes import traced
from agent_shell_contract.suite.interruption import Interruption
from agent_shell_contract.suite.outputs import Outputs
from agent_shell_contract.suite.scheduler import Scheduler
from agent_shell_contract.suite.selection import select
from agent_shell_contract.workspace import RunFolder


def run(arguments: argparse.Namespace) -> int:
    began = time.monotonic()
    outputs = Outputs(arguments)
    if arguments.adapter_command is None:
        adapter = launcher.for_name(arguments.adapter)
    else:
        adapter = launcher.for_command(arguments.adapter_command)
    options = dict(arguments.adapter_option)
    results: list[Result] = []
    with Interruption() as interruption:
        with ExitStack() as stack:
            folder = stack.enter_context(closing(RunFolder()))
            stack.enter_context(orphans.adopted())
            pool = stack.enter_context(Pool(adapter, options, folder.home, arguments.time_scale))
            pool.warm_up(arguments.jobs)
            with interruption.allowed():
                fixtures = select(arguments)
            try:
                first = pool.launch()
                with interruption.allowed():
                    hello = pool.await_hello(first)
            except NoAnswer as error:
                raise UsageError(f"the adapter is unavailable: {error}") from None
            target = choose_target(hello, get_os_platform(), arguments.shell)
            report = _heading(arguments, target)
            outputs.begin(report)
            conditions = Conditions(
                folder, arguments.time_scale, arguments.keep, outputs.scrub, threading.Event()
            )
            scheduler = Scheduler(pool, target, conditions, arguments.jobs)
            stack.callback(scheduler.stop)
            try:
                with interruption.allowed():
                    for result in scheduler.run(fixtures, arguments.repeat, first):
                        results.append(outputs.marked(result))
                        outputs.show(results[-1])
            except KeyboardInterrupt:
                print("asc: interrupted; cleaning up", file=sys.stderr)
            except AlwaysBreaks as error:
                print(f"asc: stopped early: {printable(str(error))}", file=sys.stderr)
        report = replace(
            report,
            results=tuple(sorted(traced(results, fixtures), key=lambda result: result.id)),
            seconds=round(time.monotonic() - began, 3),
            partial=len(results) < len(fixtures),
        )
        as_expected = outputs.finish(report)
    return 130 if interruption.happened else int(not as_expected)


def _heading(arguments: argparse.Namespace, target: Target) -> Report:
    """Describe the run, in a report that has no results yet."""
    hello = target.hello
    flags = ["--adapter", arguments.adapter]
    if arguments.adapter_command:
        flags = ["--adapter-command", arguments.adapter_command]
    for key, value in arguments.adapter_option:
        flags += ["--adapter-option", f"{key}={value}"]
    if arguments.shell:
        flags += ["--shell", arguments.shell]
    if arguments.time_scale != 1:
        flags += ["--time-scale", f"{arguments.time_scale:g}"]
    return Report(
        tool_version=__version__,
        adapter=AdapterInfo(
            name=hello.name,
            version=hello.version,
            runner=hello.runner,
            features=tuple(sorted(hello.features)),
            options=dict(arguments.adapter_option),
            startup_seconds=hello.startup_seconds,
        ),
        platform=PlatformInfo(
            os=str(target.system or sys.platform),
            release=platform.release(),
            python=platform.python_version(),
            shell=target.shell,
        ),
        started=time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
        time_scale=arguments.time_scale,
        arguments=tuple(flags),
    )
