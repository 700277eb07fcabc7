"""The scoreboard as one HTML page that needs no other file and no network."""

import base64
import hashlib
from collections.abc import Iterable, Iterator
from importlib import resources

from agent_shell_contract.compare import anchors, html_details, html_matrix, marks
from agent_shell_contract.compare.marks import Kind
from agent_shell_contract.compare.markup import Markup, tag
from agent_shell_contract.compare.matrix import LEVELS, MEANINGS, Column, Matrix, Row
from agent_shell_contract.records.results import Status
from agent_shell_contract.reports import wording

_TITLE = "Shell contract scoreboard"
# Each kind has its own shape, so that the page reads without colour.
_SIGNS = {
    Kind.MUST: "✕",
    Kind.SHOULD: "△",
    Kind.FOLLOWS: "↳",
    Kind.CLEAN: "✓",
    Kind.THIN: "?",
    Kind.UNTESTED: "\N{EN DASH}",
}


def render(matrix: Matrix) -> str:
    style, script = (
        Markup(resources.files(__package__).joinpath(name).read_text(encoding="utf-8"))
        for name in ("page.css", "page.js")
    )
    # A second guard: the browser runs and loads nothing but these two.
    policy = f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}"
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", name="referrer", content="no-referrer"),
        tag("meta", http_equiv="Content-Security-Policy", content=policy),
        tag("title", _TITLE),
        tag("style", style),
    )
    sections = _changes(matrix), _symptoms(matrix), html_matrix.section(matrix), _counts(matrix)
    main = tag("main", _header(matrix), sections)
    body = tag("body", main, _dialog(), html_details.templates(matrix), tag("script", script))
    return f"<!doctype html>\n{tag('html', head, body, lang='en')}\n"


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _header(matrix: Matrix) -> Markup:
    versions = ", ".join(sorted({column.report.tool_version for column in matrix.columns}))
    days = sorted({column.report.started[:10] for column in matrix.columns})
    when = f"on {days[0]}" if len(days) == 1 else f"from {days[0]} to {days[-1]}"
    about = (
        "What each runner does with timeouts, output, processes and state, as"
        f" agent-shell-contract {versions} found {when}. A verdict holds for the release, layer"
        " and mode that its row names."
    )
    places = {"symptoms": "By symptom", "fixtures": "Every fixture", "runners": "Counts"}
    links = (tag("a", text, href=f"#{place}") for place, text in places.items())
    return tag("header", tag("h1", _TITLE), tag("p", about), tag("nav", links))


def _changes(matrix: Matrix) -> Iterator[Markup]:
    if not matrix.changes:
        return
    lists = (
        tag("div", tag("h3", f"{kind}: {len(rows) or 'nothing'}"), tag("ul", map(_change, rows)))
        for kind, rows in matrix.changes.items()
    )
    title = "From {} to {}".format(*(column.label for column in matrix.columns))
    yield tag("section", tag("h2", title), tag("div", lists, class_="changes"), id="changes")


def _change(row: Row) -> Markup:
    link = tag("a", row.fixture.title, href=f"#{anchors.fixture(row.fixture.id)}")
    return tag("li", link, tag("small", f"{row.fixture.id}: {' → '.join(row.states)}"))


def _name(column: Column) -> Markup:
    return tag(
        "th",
        tag("span", str(column.number), class_="number"),
        tag("a", column.label, href=f"#{anchors.runner(column.key)}"),
        tag("span", "partial", class_="tag") if column.report.partial else "",
        tag("small", column.driven),
        scope="row",
    )


def _symptoms(matrix: Matrix) -> Markup:
    headings = (
        tag(
            "th",
            tag("a", symptom.heading, href=f"#{anchors.fixtures(symptom)}"),
            scope="col",
            title=f"A runner with this symptom {symptom.meaning}.",
        )
        for symptom in matrix.symptoms
    )
    span = str(len(matrix.symptoms) + 1)
    groups = (
        tag(
            "tbody",
            _band(category.heading, category.meaning, span),
            (tag("tr", _name(column), _marks(column, matrix)) for column in columns),
        )
        for category, columns in matrix.categories.items()
    )
    head = tag("thead", tag("tr", tag("th", "Runner, layer and mode", scope="col"), headings))
    legend = (tag("li", _sign(kind), kind.value) for kind in Kind)
    return tag(
        "section",
        tag("h2", "By symptom"),
        tag("p", f"Open a mark for its fixtures and their evidence. {marks.COUNTING}"),
        tag("ul", legend, class_="legend"),
        tag("table", head, groups, role="grid", aria_label="Runners by symptom"),
        id="symptoms",
    )


def _band(heading: str, meaning: str, span: str) -> Markup:
    text = tag("b", heading), " ", tag("span", meaning)
    return tag("tr", tag("th", text, colspan=span, scope="rowgroup"), class_="band")


def _sign(kind: Kind) -> Markup:
    return tag("span", _SIGNS[kind], class_=f"mark {kind.name.lower()}", aria_hidden="true")


def _marks(column: Column, matrix: Matrix) -> Iterable[Markup]:
    for mark in marks.of(column, matrix):
        link = tag(
            "a",
            f"{_SIGNS[mark.kind]} {mark.figure}".strip(),
            href=f"#{anchors.mark(column.key, mark.symptom)}",
            class_=mark.kind.name.lower(),
            title=mark.words,
        )
        yield tag("td", link)


def _counts(matrix: Matrix) -> Markup:
    top = tag(
        "tr",
        tag("th", "Runner, layer and mode", rowspan="2", scope="col"),
        (tag("th", level, colspan=str(len(MEANINGS)), scope="colgroup") for level in LEVELS),
    )
    states = [tag("th", html_matrix.sign(s), tag("small", s), scope="col") for s in MEANINGS]
    rows = (tag("tr", _name(column), _numbers(column)) for column in matrix.columns)
    table = tag("table", tag("thead", top, tag("tr", states * len(LEVELS))), tag("tbody", rows))
    about = (
        "A must fixture is about a hang, a leak, a loss or a wrong result; a should fixture is"
        " about anything less. Open a runner for its features and options."
    )
    return tag(
        "section",
        tag("h2", "Counts"),
        tag("p", about),
        table,
        (tag("p", caveat, class_="caveat") for caveat in matrix.caveats),
        id="runners",
    )


def _numbers(column: Column) -> Iterator[Markup]:
    for level in LEVELS:
        for state, count in column.counts(level).items():
            first = level if state == Status.PASS else None
            kind = "count" if count else "zero"
            yield tag("td", str(count), class_=kind, data_state=state, data_level=first)


def _dialog() -> Markup:
    close = tag("form", tag("button", "Close"), method="dialog")
    head = tag("div", tag("h2", id="evidence-name"), tag("p", id="evidence-title"))
    body = tag(
        "article",
        tag("header", head, close),
        tag("div", id="evidence-body"),
        tag("p", wording.PLACEHOLDERS.replace("`", ""), class_="caveat"),
    )
    return tag("dialog", body, id="evidence", aria_labelledby="evidence-name")
