"""`--failed-in`: narrows a run to the fixtures that failed in an earlier report.

A report may come from anyone. It gives ids, the paths of fixture files, and at most the name of a
built-in adapter: never a command, a module or an option.
"""

import os
from dataclasses import replace

from agent_shell_contract import bundled, loader, registry
from agent_shell_contract.errors import UsageError
from agent_shell_contract.records.results import Report, Result
from agent_shell_contract.reports import json_report, privacy, wording
from agent_shell_contract.suite.options import Options


def narrowed(options: Options) -> Options:
    if (path := options.failed_in) is None:
        return options
    report = json_report.read(path)
    failed = [result for result in report.results if result.failing]
    if not failed:
        state = f"{wording.counts(report.results)}{', of a run that ended early' * report.partial}"
        raise UsageError(f"nothing was run, because nothing failed in {path} ({state})")
    if options.adapter is None and options.adapter_command is None:
        options = replace(options, adapter=_built_in_adapter(path, report))
    if report.partial:
        warning = "the report of --failed-in is partial: what it did not finish is not run now"
        options = replace(options, warnings=(*options.warnings, warning))
    if not options.paths:
        files = tuple(_file(path, result) for result in failed)
        if not all(result.bundled for result in failed):
            options = replace(options, paths=files)
    return replace(options, failed_ids=frozenset(result.id for result in failed))


def _built_in_adapter(path: str, report: Report) -> str:
    match report.arguments:
        case ("--adapter", name) if registry.is_built_in(name):
            return name
    flags = wording.command_line(report, report.arguments)
    raise UsageError(
        "give the runner's flags beside --failed-in, since asc takes no more than a built-in"
        f" adapter's name from a report. {path} was made with: {flags or 'flags that it omits'}"
    )


def _file(path: str, result: Result) -> str:
    if result.bundled:
        if result.id not in loader.bundled_ids():
            raise UsageError(
                f"{path}: this asc has no fixture {result.id!r}; use the version that made the"
                " report, or run without --failed-in"
            )
        return str(bundled.FIXTURES / f"{result.id}.yaml")
    if not os.path.isfile(file := privacy.restored(result.file)):
        raise UsageError(
            f"{path}: the fixture {result.id!r} is not at {result.file!r}; run from the folder in"
            " which the report was made, or give the fixtures' PATH too"
        )
    return file
