"""The scoreboard as Markdown."""

from collections.abc import Iterator

from agent_shell_contract.reports import wording
from agent_shell_contract.reports.markdown_text import code, prose, table
from agent_shell_contract.reports.scoreboard.matrix import (
    LEVELS,
    MEANINGS,
    SETTINGS,
    Column,
    Matrix,
)
from agent_shell_contract.results import Result, Status

_CELLS = {
    Status.PASS: "pass",
    Status.FAIL: "**FAIL**",
    Status.ERROR: "**ERROR**",
    Status.UNSUPPORTED: "n/a",
    Status.SKIP: "skip",
}


def render(matrix: Matrix) -> str:
    parts = [
        "# Shell contract scoreboard",
        *_changes(matrix),
        "## Counts",
        counts(matrix),
        *map(prose, matrix.caveats),
        *_fixtures(matrix),
        "## Runners",
        _runners(matrix),
    ]
    return "\n\n".join(parts) + "\n"


def counts(matrix: Matrix) -> str:
    """The headline table: each runner's counts by level and status."""
    rows = [
        (
            str(column.number),
            prose(column.label),
            prose(column.report.platform.os),
            *(_count(column, level) for level in LEVELS),
        )
        for column in matrix.columns
    ]
    return table(("Column", "Runner", "OS", *(level.title() for level in LEVELS)), rows)


def _count(column: Column, level: str) -> str:
    found = column.counts(level).items()
    return ", ".join(f"{count} {status}" for status, count in found if count) or "none"


def _changes(matrix: Matrix) -> Iterator[str]:
    if matrix.changes:
        yield "## From {} to {}".format(*(prose(column.label) for column in matrix.columns))
    for kind, rows in matrix.changes.items():
        yield f"**{kind}: {len(rows) or 'nothing'}**"
        if rows:
            yield "\n".join(
                f"- {code(row.fixture.id)} ({' → '.join(row.states)}): {prose(row.fixture.title)}"
                for row in rows
            )


def _fixtures(matrix: Matrix) -> Iterator[str]:
    yield "## Fixtures"
    legend = (f"{_CELLS[status]}: {meaning}" for status, meaning in MEANINGS.items())
    yield f"{'. '.join(legend)}. An empty cell was not run."
    headers = ("Fixture", "Level", *(prose(column.label) for column in matrix.columns))
    for family, rows in matrix.families.items():
        yield f"### {prose(family)}"
        yield table(
            headers, [(code(r.fixture.id), r.fixture.level, *map(_cell, r.cells)) for r in rows]
        )


def _cell(result: Result | None) -> str:
    if result is None:
        return ""
    flaky = 0 < result.failures < result.runs
    return _CELLS[result.status] + (f" ({result.failures} of {result.runs})" if flaky else "")


def _runners(matrix: Matrix) -> str:
    settings = [dict(wording.setting(column.report)) for column in matrix.columns]
    wanted = (*SETTINGS, "started")
    shown = [label for label in wanted if any(label in setting for setting in settings)]
    rows = [
        (prose(column.label), *(prose(setting.get(label, "")) for label in shown))
        for column, setting in zip(matrix.columns, settings, strict=True)
    ]
    return table(("Runner", *(label.capitalize() for label in shown)), rows)
