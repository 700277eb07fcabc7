"""Joins reports into the matrix that every form of the scoreboard shows."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from agent_shell_contract.reports import wording
from agent_shell_contract.results import Report, Result, Status

LEVELS = ("must", "should")
NOT_RUN = "not run"
#: The labels of `wording.setting` that describe a column.
SETTINGS = (
    "layer",
    "mode",
    "adapter",
    "options",
    "features",
    "timeouts",
    "platform",
    "shell",
    "time scale",
)
MEANINGS: Mapping[Status, str] = {
    Status.PASS: "every expectation held",
    Status.FAIL: "the runner broke one",
    Status.ERROR: "no verdict",
    Status.UNSUPPORTED: "needs a feature that the runner lacks; not a pass",
    Status.SKIP: "not for this platform or shell",
}

# What may tell two runs of one runner apart, in the order in which a reader would ask.
_TRAITS: Sequence[Callable[[Report], str]] = (
    lambda report: report.adapter.name,
    lambda report: report.adapter.mode or "",
    lambda report: report.platform.shell,
    lambda report: " ".join(f"{key}={value}" for key, value in report.adapter.options.items()),
    lambda report: f"OS {report.platform.release}",
    lambda report: report.started,
)


@dataclass(frozen=True)
class Column:
    number: int
    # The runner and its version, with whatever it takes to tell it from the other columns.
    label: str
    report: Report

    def counts(self, level: str) -> Mapping[Status, int]:
        found = Counter(r.status for r in self.report.results if r.level == level)
        return {status: found[status] for status in MEANINGS}


@dataclass(frozen=True)
class Row:
    # Its title, level and reasons are the fixture's, as the last report that ran it has them.
    fixture: Result
    cells: tuple[Result | None, ...]

    @property
    def family(self) -> str:
        return self.fixture.id.partition("-")[0]

    @property
    def states(self) -> list[str]:
        return [cell.status if cell else NOT_RUN for cell in self.cells]


@dataclass(frozen=True)
class Matrix:
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]

    @property
    def families(self) -> Mapping[str, Sequence[Row]]:
        families: dict[str, list[Row]] = {}
        for row in self.rows:
            families.setdefault(row.family, []).append(row)
        return families

    @property
    def changes(self) -> Mapping[str, Sequence[Row]]:
        """From the first of two reports to the second. Only a `fail` that now passes is fixed."""
        if len(self.columns) != 2:
            return {}
        changes: dict[str, list[Row]] = {"Broke": [], "Fixed": [], "Changed otherwise": []}
        kinds = {("pass", "fail"): "Broke", ("fail", "pass"): "Fixed"}
        for row in self.rows:
            before, after = row.states
            if before != after:
                changes[kinds.get((before, after), "Changed otherwise")].append(row)
        return changes

    @property
    def caveats(self) -> list[str]:
        """What makes the columns less alike than they look."""
        said = []
        if len(self.columns) == 2:
            before, after = (column.report.adapter.features for column in self.columns)
            if change := wording.feature_change(before, after):
                said.append(f"The features differ: the second {change}.")
        if len(versions := sorted({c.report.tool_version for c in self.columns})) > 1:
            said.append(
                f"The reports come from different versions of the suite ({', '.join(versions)}),"
                " so a fixture may itself have changed."
            )
        for caveat in (wording.PARTIAL, *wording.TRAIT_CAVEATS.values()):
            numbers = [str(c.number) for c in self.columns if caveat in wording.caveats(c.report)]
            if numbers:
                said.append(f"Column{'s' * (len(numbers) > 1)} {', '.join(numbers)}: {caveat}")
        return said


def join(reports: Sequence[Report]) -> Matrix:
    """Make a column of each report, in the order given, and a row of each fixture that any ran."""
    by_id = [{result.id: result for result in report.results} for report in reports]
    fixtures = {result.id: result for report in reports for result in report.results}
    rows = (
        Row(fixtures[name], tuple(results.get(name) for results in by_id))
        for name in sorted(fixtures)
    )
    columns = (
        Column(number, _label(report, reports), report) for number, report in enumerate(reports, 1)
    )
    return Matrix(tuple(columns), tuple(rows))


def _label(report: Report, reports: Sequence[Report]) -> str:
    several_systems = len({other.platform.os for other in reports}) > 1
    details = [report.platform.os] if several_systems else []
    alike = [
        other
        for other in reports
        if (other.adapter.runner, other.platform.os) == (report.adapter.runner, report.platform.os)
    ]
    for trait in _TRAITS:
        same = [other for other in alike if trait(other) == trait(report)]
        if len(same) < len(alike) and trait(report):
            details.append(trait(report))
        alike = same
    return report.adapter.runner + (f" ({', '.join(details)})" if details else "")
