"""The scoreboard as one HTML page that needs no other file and no network."""

import base64
import hashlib
from collections.abc import Iterable, Iterator
from html import escape
from importlib import resources

from agent_shell_contract.phrases import clipped
from agent_shell_contract.reports import wording
from agent_shell_contract.reports.scoreboard.matrix import (
    LEVELS,
    MEANINGS,
    NOT_RUN,
    Column,
    Matrix,
    Row,
)
from agent_shell_contract.reports.text import is_web_address, one_line, printable
from agent_shell_contract.results import Result, Status

_TITLE = "Shell contract scoreboard"
# Each status has its own shape, so that the page reads without colour.
_MARKS = {
    Status.PASS: "✓",
    Status.FAIL: "✕",
    Status.ERROR: "!",
    Status.UNSUPPORTED: "\N{EN DASH}",
    Status.SKIP: "○",
}
# How many characters of each command and stream a cell holds. Passes make up most of the page.
_EVIDENCE_OF_FAILURE, _EVIDENCE_OF_PASS = 2400, 400
# With more columns than this, their names stand upright.
_MOST_LEVEL_NAMES = 4
# The names stay on the screen, so they must leave room for the rows.
_LONGEST_NAME = 72


class _Markup(str):
    """Text that is HTML already. Any other text is escaped on its way into a tag."""


_Content = str | Iterable["_Content"]


def _join(content: _Content) -> str:
    if isinstance(content, _Markup):
        return content
    if isinstance(content, str):
        return escape(printable(content), quote=False)
    return "".join(map(_join, content))


def _tag(name: str, /, *content: _Content, **attributes: str) -> _Markup:
    pairs = (
        f' {key.rstrip("_").replace("_", "-")}="{escape(printable(value))}"'
        for key, value in attributes.items()
    )
    end = "" if name in ("meta", "input") else f"{_join(content)}</{name}>"
    # Line breaks keep the page's diffs readable.
    line_break = "\n" if name in ("tr", "template", "section", "meta") else ""
    return _Markup(f"<{name}{''.join(pairs)}>{end}{line_break}")


def render(matrix: Matrix) -> str:
    style, script = (
        _Markup(resources.files(__package__).joinpath(name).read_text(encoding="utf-8"))
        for name in ("page.css", "page.js")
    )
    # A second guard: the browser runs and loads nothing but these two.
    policy = f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}"
    head = _tag(
        "head",
        _tag("meta", charset="utf-8"),
        _tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        _tag("meta", http_equiv="Content-Security-Policy", content=policy),
        _tag("title", _TITLE),
        _tag("style", style),
    )
    main = _tag("main", _header(matrix), _changes(matrix), _runners(matrix), _fixtures(matrix))
    body = _tag("body", main, _dialog(), _tag("script", script))
    return f"<!doctype html>\n{_tag('html', head, body, lang='en')}\n"


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _header(matrix: Matrix) -> _Markup:
    versions = ", ".join(sorted({column.report.tool_version for column in matrix.columns}))
    days = sorted({column.report.started[:10] for column in matrix.columns})
    when = f"on {days[0]}" if len(days) == 1 else f"from {days[0]} to {days[-1]}"
    about = (
        "What each runner does with timeouts, output, processes and state, as"
        f" agent-shell-contract {versions} found {when}."
    )
    return _tag("header", _tag("h1", _TITLE), _tag("p", about))


def _changes(matrix: Matrix) -> Iterator[_Markup]:
    if not matrix.changes:
        return
    lists = (
        _tag(
            "div",
            _tag("h3", f"{kind}: {len(rows) or 'nothing'}"),
            _tag("ul", map(_change, rows)),
        )
        for kind, rows in matrix.changes.items()
    )
    title = "From {} to {}".format(*(column.label for column in matrix.columns))
    yield _tag("section", _tag("h2", title), _tag("div", lists, class_="changes"), id="changes")


def _change(row: Row) -> _Markup:
    opener = _tag("button", row.fixture.id, data_open=row.fixture.id)
    return _tag("li", opener, _tag("small", f"{' → '.join(row.states)}: {row.fixture.title}"))


def _mark(status: Status) -> _Markup:
    return _tag("span", _MARKS[status], class_=f"mark {status}", aria_hidden="true")


def _legend() -> _Markup:
    items = (
        _tag("li", _mark(status), _tag("b", status), f" {meaning}")
        for status, meaning in MEANINGS.items()
    )
    return _tag("ul", items, class_="legend")


def _runners(matrix: Matrix) -> _Markup:
    top = _tag(
        "tr",
        _tag("th", "Runner", rowspan="2", scope="col"),
        (_tag("th", level, colspan=str(len(MEANINGS)), scope="colgroup") for level in LEVELS),
    )
    statuses = [_tag("th", _mark(s), _tag("small", s), scope="col") for s in MEANINGS]
    table = _tag(
        "table",
        _tag("thead", top, _tag("tr", statuses * len(LEVELS))),
        _tag("tbody", map(_runner, matrix.columns)),
    )
    about = (
        "A must fixture is about a hang, a leak, a loss or a wrong result; a should fixture is"
        " about anything less. Open a runner for its features and options, or untick it to leave"
        " it out of the table below."
    )
    return _tag(
        "section",
        _tag("h2", "Runners"),
        _tag("p", about),
        _legend(),
        table,
        (_tag("p", caveat, class_="caveat") for caveat in matrix.caveats),
        id="runners",
    )


def _runner(column: Column) -> _Markup:
    report = column.report
    tick = _tag("input", type="checkbox", checked="", aria_label=f"Show {column.label}")
    name = _tag(
        "summary",
        _tag("span", str(column.number), class_="number"),
        column.label,
        _tag("span", report.adapter.layer, class_="tag") if report.adapter.layer else "",
        _tag("span", "partial", class_="tag") if report.partial else "",
    )
    details = _tag("details", name, _facts(wording.setting(report)))
    counts = (
        _tag(
            "td",
            _tag("span", level, class_="level") if status is Status.PASS else "",
            _mark(status),
            str(count),
            class_=f"count-{status}" if count else "zero",
            title=f"{level}: {status}",
        )
        for level in LEVELS
        for status, count in column.counts(level).items()
    )
    return _tag("tr", _tag("th", _tag("div", tick, details), scope="row"), counts)


def _facts(facts: Iterable[wording.Fact]) -> _Markup:
    return _tag("dl", ((_tag("dt", label), _tag("dd", text)) for label, text in facts))


def _fixtures(matrix: Matrix) -> _Markup:
    names = (
        _tag(
            "th",
            _tag("span", one_line(column.label, _LONGEST_NAME), class_="name"),
            _tag("span", str(column.number), class_="number"),
            scope="col",
            title=column.label,
        )
        for column in matrix.columns
    )
    families = (
        _tag(
            "tbody",
            _tag(
                "tr",
                _tag("th", family, scope="rowgroup"),
                _tag("td", colspan=str(len(matrix.columns))),
                class_="family",
            ),
            (_row(row, matrix) for row in rows),
        )
        for family, rows in matrix.families.items()
    )
    table = _tag(
        "table",
        _tag("thead", _tag("tr", _tag("th", "Fixture", scope="col"), names)),
        families,
        id="matrix",
        class_="upright" if len(matrix.columns) > _MOST_LEVEL_NAMES else "",
    )
    return _tag(
        "section",
        _tag("h2", "Fixtures"),
        _tag("p", f"Open a cell to see its evidence. An empty cell was {NOT_RUN}."),
        _legend(),
        _filters(matrix),
        _tag("div", table, class_="scroller"),
    )


def _filters(matrix: Matrix) -> _Markup:
    def menu(name: str, values: Iterable[str]) -> _Markup:
        options = [_tag("option", value, value=value) for value in values]
        return _tag(
            "label", name.title(), _tag("select", _tag("option", "all", value=""), options, id=name)
        )

    return _tag(
        "form",
        menu("family", matrix.families),
        menu("level", LEVELS),
        _tag("label", "Find", _tag("input", type="search", id="find")),
        _tag("label", _tag("input", type="checkbox", id="differences"), "Only differences"),
        _tag("label", _tag("input", type="checkbox", id="failures"), "Only failures"),
        _tag("output", id="shown"),
        id="filters",
        hidden="",
    )


def _row(row: Row, matrix: Matrix) -> _Markup:
    fixture = row.fixture
    links = [
        _tag("li", _tag("a", url, href=url, rel="noreferrer") if is_web_address(url) else url)
        for url in fixture.issues
    ]
    name = _tag(
        "th",
        _tag("code", fixture.id),
        "" if fixture.level == "must" else _tag("span", fixture.level, class_="tag"),
        _tag("small", fixture.title),
        _tag(
            "template",
            (_tag("h3", "Why it matters"), _tag("p", fixture.why)) if fixture.why else "",
            (_tag("h3", "Related reports"), _tag("ul", links)) if links else "",
        ),
        scope="row",
    )
    cells = map(_cell, row.cells, matrix.columns)
    return _tag(
        "tr", name, cells, data_id=fixture.id, data_family=row.family, data_level=fixture.level
    )


def _cell(result: Result | None, column: Column) -> _Markup:
    if result is None:
        return _tag("td", title=NOT_RUN)
    button = _tag(
        "button", _MARKS[result.status], class_=f"mark {result.status}", aria_label=result.status
    )
    return _tag("td", button, _evidence(result, column), data_status=result.status)


def _evidence(result: Result, column: Column) -> _Markup:
    verdict = ", ".join([result.status, *wording.remarks(result)])
    content: list[_Content] = [
        _tag("p", _mark(result.status), _tag("b", verdict), class_="verdict")
    ]
    if result.status is not Status.PASS:
        content.append(_facts(wording.mismatch(result)))
    limit = _EVIDENCE_OF_FAILURE if result.failing else _EVIDENCE_OF_PASS
    for step in result.steps:
        facts = [
            (label, clipped(text.rstrip("\n"), limit)) for label, text in wording.exchange(step)
        ]
        title = _tag("h3", f"{wording.heading(step)}: {step.status}, {step.seconds:.2f} s")
        content += [title, _facts(facts) if facts else ""]
    if result.failing:
        content += [
            _tag("h3", "To see it again"),
            _tag("pre", wording.again(column.report, result)),
        ]
        content += [_tag("p", caveat, class_="caveat") for caveat in wording.caveats(column.report)]
    return _tag("template", content)


def _dialog() -> _Markup:
    close = _tag("form", _tag("button", "Close"), method="dialog")
    head = _tag("div", _tag("h2", id="evidence-name"), _tag("p", id="evidence-title"))
    body = _tag(
        "article",
        _tag("header", head, close),
        _tag("div", id="evidence-body"),
        _tag("p", wording.PLACEHOLDERS.replace("`", ""), class_="caveat"),
    )
    return _tag("dialog", body, id="evidence", aria_labelledby="evidence-name")
