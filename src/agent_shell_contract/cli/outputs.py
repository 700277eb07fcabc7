"""Where a run's results go: the terminal, the report files and the baseline."""

import contextlib
import os
import sys
from collections.abc import Callable, Mapping

from agent_shell_contract.baseline import Baseline
from agent_shell_contract.errors import UsageError
from agent_shell_contract.reports import destination, json_report, junit, markdown
from agent_shell_contract.reports.privacy import Privacy
from agent_shell_contract.reports.terminal import Terminal
from agent_shell_contract.results import Report
from agent_shell_contract.suite.engine import gated

#: Flag → what it writes, and how.
FORMATS: Mapping[str, tuple[str, Callable[[Report], str]]] = {
    "json": ("all results and their evidence", json_report.render),
    "markdown": ("a report to paste into a bug", markdown.render),
    "junit": ("JUnit XML", junit.render),
}


class Outputs:
    def __init__(
        self, files: Mapping[str, str], baseline: str | None, update: bool, verbose: bool
    ) -> None:
        """Check every destination now: a long run must not end with nowhere to go."""
        _check_distinct(files if baseline is None else {**files, "baseline": baseline})
        for path in files.values():
            destination.check(path)
        self._files = files
        self._update = update
        self.baseline = _read_baseline(baseline, update)
        to_stdout = any(map(destination.is_standard_output, files.values()))
        self.terminal = Terminal(sys.stderr if to_stdout else sys.stdout, verbose=verbose)

    def finish(self, report: Report) -> Report:
        """Write everything, and return the report as it stands against the baseline then."""
        failures = []
        if self.baseline and self._update and not report.partial:
            try:
                destination.write(self.baseline.path, self.baseline.updated(report))
                print(f"asc: updated {self.baseline.path}", file=sys.stderr)
                report = gated(report, Baseline.read(self.baseline.path))
            except UsageError as error:
                failures.append(error)
        clean = Privacy.of_run(report).report(report) if self._files else report
        # One report that cannot be written must not cost the others.
        for name, path in self._files.items():
            try:
                destination.write(path, FORMATS[name][1](clean))
            except UsageError as error:
                failures.append(error)
        with contextlib.suppress(OSError):  # After a hang-up there is no terminal.
            self.terminal.end(report)
        if failures:
            raise UsageError("\n".join(map(str, failures)))
        return report


def _check_distinct(paths: Mapping[str, str]) -> None:
    taken: dict[str, str] = {}
    for name, path in paths.items():
        real = path if path == destination.STANDARD_OUTPUT else os.path.realpath(path)
        if real != os.devnull and taken.setdefault(real, name) != name:
            raise UsageError(f"--{taken[real]} and --{name} both name {path}; give each its own")


def _read_baseline(path: str | None, update: bool) -> Baseline | None:
    if path is None:
        if update:
            raise UsageError("--update-baseline needs --baseline FILE")
        return None
    if path == destination.STANDARD_OUTPUT:
        raise UsageError("--baseline takes a file, not -")
    if update:
        destination.check(path)
    return Baseline.read(path, missing_ok=update)
