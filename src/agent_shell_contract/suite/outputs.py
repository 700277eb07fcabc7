"""Where a run's results go: the terminal, the report files and the baseline."""

import argparse
import contextlib
import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from agent_shell_contract.errors import UsageError
from agent_shell_contract.reports import destination
from agent_shell_contract.reports.privacy import Privacy
from agent_shell_contract.reports.terminal import Terminal
from agent_shell_contract.results import Report, Result

if TYPE_CHECKING:
    from agent_shell_contract.baseline import Baseline

_FORMATS = ("json", "markdown", "junit")


class Outputs:
    def __init__(self, arguments: argparse.Namespace) -> None:
        """Check every destination now: a long run must not end with nowhere to go."""
        given = {name: getattr(arguments, name) for name in (*_FORMATS, "baseline")}
        paths = {name: path for name, path in given.items() if path is not None}
        _check_distinct(paths)
        self._files = {name: path for name, path in paths.items() if name in _FORMATS}
        for path in self._files.values():
            destination.check(path)
        self._update = arguments.update_baseline
        self._baseline = _read_baseline(arguments.baseline, self._update)
        to_stdout = any(map(destination.is_standard_output, self._files.values()))
        self._terminal = Terminal(
            sys.stderr if to_stdout else sys.stdout, verbose=arguments.verbose
        )
        self._privacy = Privacy.of_host()
        self.scrub = self._privacy.text

    def begin(self, report: Report) -> None:
        self._os = report.platform.os
        self._terminal.begin(report)

    def marked(self, result: Result) -> Result:
        return self._baseline.mark(result, self._os) if self._baseline else result

    def show(self, result: Result) -> None:
        self._terminal.result(result)

    def finish(self, report: Report) -> bool:
        """Write everything, and say whether the run went as expected."""
        failures = []
        if self._baseline and self._update and not report.partial:
            try:
                report = self._update_baseline(self._baseline, report)
            except UsageError as error:
                failures.append(error)
        problems = self._baseline.problems(report) if self._baseline else []
        clean = self._privacy.report(report) if self._files else report
        # One report that cannot be written must not cost the others.
        for name, path in self._files.items():
            try:
                destination.write(path, _render(name, clean, list(map(self.scrub, problems))))
            except UsageError as error:
                failures.append(error)
        with contextlib.suppress(OSError):  # After a hang-up there is no terminal.
            self._terminal.end(report, problems)
        if failures:
            raise UsageError("\n".join(map(str, failures)))
        unexpected = any(r.failing and not r.expected for r in report.results)
        return not (unexpected or problems or report.partial)

    def _update_baseline(self, baseline: "Baseline", report: Report) -> Report:
        destination.write(baseline.path, baseline.updated(self._privacy.report(report)))
        print(f"asc: updated {baseline.path}", file=sys.stderr)
        self._baseline = _read_baseline(baseline.path, update=False)
        return replace(report, results=tuple(map(self.marked, report.results)))


def _check_distinct(paths: dict[str, str]) -> None:
    taken: dict[str, str] = {}
    for name, path in paths.items():
        real = path if path == destination.STANDARD_OUTPUT else os.path.realpath(path)
        if real != os.devnull and taken.setdefault(real, name) != name:
            raise UsageError(f"--{taken[real]} and --{name} both name {path}; give each its own")


def _read_baseline(path: str | None, update: bool) -> "Baseline | None":
    if path is None:
        if update:
            raise UsageError("--update-baseline needs --baseline FILE")
        return None
    if path == destination.STANDARD_OUTPUT:
        raise UsageError("--baseline takes a file, not -")
    from agent_shell_contract.baseline import Baseline

    if update:
        destination.check(path)
    return Baseline.read(path, missing_ok=update)


def _render(name: str, report: Report, problems: Sequence[str]) -> str:
    from agent_shell_contract.reports import json_report, junit, markdown

    if name == "markdown":
        return markdown.render(report, problems)
    return json_report.render(report) if name == "json" else junit.render(report)
