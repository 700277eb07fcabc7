"""The scoreboard on a terminal."""

from collections.abc import Iterator, Sequence
from typing import TextIO

from tabulate import tabulate

from agent_shell_contract.reports import wording
from agent_shell_contract.reports.scoreboard.matrix import (
    LEVELS,
    MEANINGS,
    NOT_RUN,
    SETTINGS,
    Matrix,
)
from agent_shell_contract.reports.terminal import Screen
from agent_shell_contract.reports.text import one_line
from agent_shell_contract.results import Result, Status

_MARKS = {
    Status.PASS: ".",
    Status.FAIL: "F",
    Status.ERROR: "E",
    Status.UNSUPPORTED: "u",
    Status.SKIP: "s",
}
# With more columns than this, words would not fit on a line.
_MOST_WORDS = 4


def show(matrix: Matrix, stream: TextIO) -> None:
    screen = Screen(stream)
    caveats = [one_line(caveat) for caveat in matrix.caveats]
    parts = (_changes(matrix), _runners(matrix), _grid(matrix, screen), _counts(matrix), caveats)
    screen.write(["\n\n".join(text for part in parts if (text := "\n".join(part)))])


def _table(rows: Sequence[Sequence[str]], headers: Sequence[str] = ()) -> list[str]:
    style = "simple" if headers else "plain"
    drawn = tabulate(rows, headers, tablefmt=style, disable_numparse=True)
    return [line.rstrip() for line in drawn.split("\n")]


def _changes(matrix: Matrix) -> Iterator[str]:
    if matrix.changes:
        yield "From {} to {}".format(*(one_line(column.label) for column in matrix.columns))
    for kind, rows in matrix.changes.items():
        yield f"{kind}: {len(rows) or 'nothing'}"
        cells = [
            (one_line(row.fixture.id), " -> ".join(row.states), one_line(row.fixture.title))
            for row in rows
        ]
        yield from (f"  {line}" for line in _table(cells) if line)


def _runners(matrix: Matrix) -> Iterator[str]:
    for column in matrix.columns:
        yield f"{column.number:>2}  {one_line(column.label)}"
        facts = [fact for fact in wording.setting(column.report) if fact[0] in SETTINGS]
        yield from (f"    {line}" for line in wording.columns(facts))


def _grid(matrix: Matrix, screen: Screen) -> Iterator[str]:
    words = len(matrix.columns) <= _MOST_WORDS

    def mark(cell: Result | None) -> str:
        if cell is None:
            return NOT_RUN if words else ""
        return screen.paint(cell.status if words else _MARKS[cell.status], cell.status)

    numbers = [str(column.number) for column in matrix.columns]
    table: list[list[str]] = []
    for family, rows in matrix.families.items():
        # Each family has the numbers again, since the first line soon scrolls away.
        table += [[""], [one_line(family).upper(), "", *numbers]]
        table += [[one_line(r.fixture.id), r.fixture.level, *map(mark, r.cells)] for r in rows]
    yield from _table(table[1:])
    if not words:
        marks = (f"{mark} {status}" for status, mark in _MARKS.items())
        yield f"\n{'   '.join(marks)}   (blank) {NOT_RUN}"


def _counts(matrix: Matrix) -> list[str]:
    rows = []
    for column in matrix.columns:
        names = [str(column.number), one_line(column.label, 48)]
        for level in LEVELS:
            rows.append([*names, level, *map(str, column.counts(level).values())])
            names = ["", ""]
    return _table(rows, ("", "runner", "level", *MEANINGS))
