"""Sums up what one runner showed of one symptom."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum

from agent_shell_contract.compare import symptoms
from agent_shell_contract.compare.matrix import Column, Matrix
from agent_shell_contract.compare.symptoms import Symptom
from agent_shell_contract.records.results import Result, Status
from agent_shell_contract.reports.groups import Group


class Kind(Enum):
    MUST = "faults at level must: a hang, a leak, a loss or a wrong result"
    SHOULD = "only lesser faults, at level should"
    FOLLOWS = "seen only in failures that may follow from a fault in another column"
    CLEAN = "none found; the fraction is of the symptom's fixtures that passed"
    THIN = "none found, but under half of its fixtures passed"
    UNTESTED = "not tested"


COUNTING = (
    "A number counts faults, and failures that may have one cause are one fault. A runner with"
    " fewer features is tried on fewer fixtures, so it may have faults that were not found."
)


@dataclass(frozen=True)
class Mark:
    symptom: Symptom
    #: Each failure that showed it and follows from no other, with those that follow from it.
    faults: tuple[Group, ...]
    #: Failures that showed it, and are counted with a fault of another symptom.
    follow_ons: tuple[Result, ...]
    passed: int
    #: The fixtures that look for it on this platform, whether or not the runner could take them.
    total: int

    @property
    def kind(self) -> Kind:
        if self.faults:
            return Kind.MUST if any(map(_is_must, self.faults)) else Kind.SHOULD
        if self.follow_ons:
            return Kind.FOLLOWS
        if not self.passed:
            return Kind.UNTESTED
        return Kind.CLEAN if 2 * self.passed >= self.total else Kind.THIN

    @property
    def figure(self) -> str:
        """What stands beside its sign."""
        if self.faults:
            return str(sum(map(_is_must, self.faults)) or len(self.faults))
        return f"{self.passed}/{self.total}" if self.kind in (Kind.CLEAN, Kind.THIN) else ""

    @property
    def words(self) -> str:
        must = sum(map(_is_must, self.faults))
        counts = (("must", must), ("should", len(self.faults) - must))
        found = " and ".join(
            f"{count} fault{'s' * (count > 1)} at level {level}" for level, count in counts if count
        )
        if not found and self.kind is Kind.UNTESTED:
            return "not tested"
        otherwise = "only follow-on failures" if self.follow_ons else "none found"
        return f"{found or otherwise}; {self.passed} of {self.total} fixtures passed"


def of(column: Column, matrix: Matrix) -> list[Mark]:
    """One for each of the matrix's symptoms, in their order."""
    faults = [(symptoms.shown(group.root), group) for group in _faults(column.report.results)]
    marks = []
    for symptom, rows in matrix.symptoms.items():
        cells = [(row, row.cells[column.number - 1]) for row in rows]
        # A fixture that this report lacks counts against it, unless it is for another platform.
        due = [
            cell
            for row, cell in cells
            if (cell.status is not Status.SKIP if cell else not row.skipped)
        ]
        others = (result for s, group in faults if s is not symptom for result in group.followers)
        marks.append(
            Mark(
                symptom,
                tuple(group for shown, group in faults if shown is symptom),
                tuple(result for result in others if symptoms.shown(result) is symptom),
                sum(bool(cell and cell.status is Status.PASS) for cell in due),
                len(due),
            )
        )
    return marks


def _faults(results: Sequence[Result]) -> Iterator[Group]:
    """Unlike a run's own groups, these take no account of a baseline, and leave errors out."""
    failed = {result.id: result for result in results if result.status is Status.FAIL}
    roots = {name for name, result in failed.items() if result.follows not in failed}
    groups = (
        Group(root, tuple(r for r in failed.values() if r.follows == root.id and root.id in roots))
        for root in failed.values()
        if root.follows not in roots
    )
    yield from sorted(groups, key=lambda group: not _is_must(group))


def _is_must(group: Group) -> bool:
    return any(result.level == "must" for result in (group.root, *group.followers))
