"""What the HTML page shows, as data. All judging and grouping is done here, and none in it."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict

from agent_shell_contract.compare import anchors, changes, evidence, marks, symptoms
from agent_shell_contract.compare.findings import DOCUMENTED, LEVELS, Finding
from agent_shell_contract.compare.matrix import MEANINGS, NOT_RUN, Column, Matrix, Row, state
from agent_shell_contract.records.results import Result, Status
from agent_shell_contract.reports import wording
from agent_shell_contract.reports.text import is_web_address

Data = dict[str, object]

#: What a fixture may have given on a runner. A failure is told by its level.
_STATES = {
    **LEVELS,
    **{name: meaning for name, meaning in MEANINGS.items() if name != Status.FAIL},
    NOT_RUN: "the report has no result for it",
}


def of(matrix: Matrix, remark: str) -> Data:
    days = sorted({column.report.started[:10] for column in matrix.columns})
    limit = evidence.limit(matrix)
    texts = {row.fixture.id: _shared_texts(row) for row in matrix.rows}
    return {
        "when": f"on {days[0]}" if len(days) == 1 else f"from {days[0]} to {days[-1]}",
        "remark": remark,
        "caveats": matrix.caveats,
        "counting": marks.COUNTING,
        "placeholders": wording.PLACEHOLDERS,
        "levels": list(LEVELS),
        "kinds": dict(marks.KINDS),
        "states": _STATES,
        "categories": [asdict(category) for category in matrix.categories],
        "symptoms": [asdict(symptom) for symptom in matrix.symptoms],
        "changes": _changes(matrix),
        "fixtures": [_fixture(row, texts[row.fixture.id]) for row in matrix.rows],
        "runners": [_runner(column, matrix, texts, limit) for column in matrix.columns],
    }


def _changes(matrix: Matrix) -> Data | None:
    if not (found := changes.of(matrix)):
        return None
    lists = {name: [_key(row.fixture) for row in rows] for name, rows in found.lists.items()}
    return {"title": found.title, "lists": lists}


def _key(result: Result) -> str:
    return anchors.exact(result.id)


def _fixture(row: Row, texts: list[str]) -> Data:
    fixture = row.fixture
    # Links are for one who has a failure to look into, and they are long.
    issues = fixture.issues if row.failures else ()
    return _said(
        key=_key(fixture),
        id=fixture.id,
        title=fixture.title or fixture.id,
        level=fixture.level,
        family=row.family,
        symptom=symptoms.named(fixture).name,
        why=" ".join(fixture.why.split()),
        issues=[{"text": url, "url": _link(url)} for url in issues],
        forms=[texts.index(form) for form in row.plain_forms],
        texts=texts,
    )


def _shared_texts(row: Row) -> list[str]:
    """Many runners fail alike, so a failure names its fix and plain form by their place here."""
    texts = (text for each in row.failures for text in (each.fix, each.without_asc))
    return sorted(set(filter(None, (*texts, *row.plain_forms))))


def _runner(column: Column, matrix: Matrix, texts: Mapping[str, list[str]], limit: int) -> Data:
    report, notes = column.report, column.notes
    cells = [row.cells[column.number - 1] for row in matrix.rows]
    documented = {r.id for f in column.findings if f.level == DOCUMENTED for r in f.failures}
    counted = [finding.note for finding in column.findings]
    return _said(
        key=column.key,
        label=column.label,
        name=column.product,
        release=column.release,
        details=column.details,
        category=column.category.name,
        partial=report.partial,
        lag=notes.lag,
        about=notes.about,
        limits=notes.limits,
        driven=column.driven,
        setting=wording.setting(report),
        caveats=column.caveats,
        # A digit for each fixture: the place of its state in `states`.
        states="".join(str(list(_STATES).index(_state(cell, documented))) for cell in cells),
        reasons=_reasons(cells),
        marks=[mark.kind for mark in marks.of(column, matrix)],
        findings=[_finding(finding, column) for finding in column.findings],
        uncounted=[asdict(note) for note in notes.findings if note not in counted],
        failures={
            _key(cell): _failure(cell, texts[cell.id], column, limit)
            for cell in cells
            if cell and cell.failing
        },
    )


def _state(result: Result | None, documented: set[str]) -> str:
    if not result or result.status is not Status.FAIL:
        return state(result)
    if result.id in documented:
        return DOCUMENTED
    return "must" if result.level == "must" else "should"


def _reasons(results: Sequence[Result | None]) -> list[Data]:
    """Why a fixture was not run, or what qualifies a pass. Many fixtures share each reason."""
    places: dict[str, list[int]] = {}
    for place, result in enumerate(results):
        if result and result.message and not result.failing:
            places.setdefault(result.message, []).append(place)
    return [{"text": text, "fixtures": each} for text, each in places.items()]


def _finding(finding: Finding, column: Column) -> Data:
    note = finding.note
    return _said(
        headline=finding.headline,
        level=finding.level,
        symptom=finding.symptom.name,
        sideEffects=[symptom.name for symptom in finding.side_effects],
        fixtures=list(map(_key, finding.failures)),
        command=finding.command(column.report),
        noted=bool(note),
        seen=note and note.seen,
        design=note and note.design,
        documented=note and _link(note.documented),
        since=note and note.since,
    )


def _failure(result: Result, texts: list[str], column: Column, limit: int) -> Data:
    remarks = [remark for remark in wording.remarks(result) if remark != result.level]
    places = {text: place for place, text in enumerate(texts)}
    return {
        "facts": [("note", ", ".join(remarks))] * bool(remarks) + evidence.facts(result, limit),
        "why": bool(wording.why(result)),
        "fix": places.get(result.fix),
        "form": places.get(result.without_asc),
        "again": wording.again(column.report, result),
    }


def _link(url: str) -> str:
    return url if is_web_address(url) else ""


def _said(**fields: object) -> Data:
    """Leave out what is absent. An empty list stays, so that the page can loop over it."""
    return {key: value for key, value in fields.items() if value or isinstance(value, list | tuple)}
