"""The page's table of every fixture on every runner, with its filters."""

from collections.abc import Iterable, Iterator

from agent_shell_contract.compare import anchors
from agent_shell_contract.compare.markup import Markup, tag
from agent_shell_contract.compare.matrix import (
    LEVELS,
    MEANINGS,
    NOT_RUN,
    UNREACHED,
    Column,
    Matrix,
    Row,
    state,
)
from agent_shell_contract.records.results import Result, Status
from agent_shell_contract.reports.text import one_line

# Each has its own shape, so that the page reads without colour. The script knows a cell by it.
_SIGNS = {
    Status.PASS: "✓",
    Status.FAIL: "✕",
    Status.ERROR: "!",
    Status.UNSUPPORTED: "\N{EN DASH}",
    UNREACHED: "?",
    Status.SKIP: "○",
}
# The names stay on the screen, so they must leave room for the rows.
_LONGEST_NAME = 60


def sign(name: str) -> Markup:
    return tag("span", _SIGNS[name], class_=f"mark {name}", aria_hidden="true")


def section(matrix: Matrix) -> Markup:
    legend = (
        tag("li", sign(name), tag("span", tag("b", name), f" {meaning}"), data_state=name)
        for name, meaning in MEANINGS.items()
    )
    head = tag("tr", tag("th", "Fixture", scope="col"), map(_name, matrix.columns))
    table = tag(
        "table",
        tag("thead", head),
        _groups(matrix),
        id="matrix",
        role="grid",
        aria_label="Fixtures by runner",
    )
    about = (
        "Open a cell for its evidence, or a runner's name for its mode. The arrow keys move between"
        f" cells. An empty cell was {NOT_RUN}."
    )
    return tag(
        "section",
        tag("h2", "Fixtures"),
        tag("p", about),
        tag("ul", legend, class_="legend"),
        _filters(matrix),
        tag("div", table, class_="scroller"),
        id="fixtures",
    )


def _name(column: Column) -> Markup:
    name = one_line(column.label, _LONGEST_NAME), tag("small", one_line(column.layer, 20))
    return tag(
        "th",
        tag("a", name, href=f"#{anchors.runner(column.key)}", class_="name"),
        tag("span", str(column.number), class_="number"),
        scope="col",
        title=column.driven,
        data_label=column.label,
        data_key=column.key,
        data_category=column.category.name,
    )


def _filters(matrix: Matrix) -> Markup:
    def menu(name: str, choices: Iterable[tuple[str, str]]) -> Markup:
        options = (tag("option", text, value=value) for value, text in (("", "all"), *choices))
        return tag("label", name.title(), tag("select", options, id=name))

    def tick(column: Column) -> Markup:
        box = tag("input", type="checkbox", checked="", value=column.key)
        return tag("label", box, tag("span", column.label, tag("small", column.driven)))

    groups = (
        tag("fieldset", tag("legend", category.heading), map(tick, columns), name=category.name)
        for category, columns in matrix.categories.items()
    )
    choices = {"all": "All", "none": "None"}
    choices |= {s.name: f"Only {s.heading[0].lower()}{s.heading[1:]}" for s in matrix.categories}
    buttons = (tag("button", text, type="button", value=value) for value, text in choices.items())
    return tag(
        "form",
        menu("symptom", ((anchors.fixtures(s), s.heading) for s in matrix.symptoms)),
        menu("family", ((family, family) for family in matrix.families)),
        menu("level", ((level, level) for level in LEVELS)),
        tag("label", "Find", tag("input", type="search", id="find")),
        tag("label", tag("input", type="checkbox", id="differences"), "Only differences"),
        tag("label", tag("input", type="checkbox", id="failures"), "Only failures"),
        tag("output", id="shown"),
        tag("details", tag("summary", "Choose runners"), tag("p", buttons), groups, id="choose"),
        id="filters",
        hidden="",
    )


def _groups(matrix: Matrix) -> Iterator[Markup]:
    for symptom, rows in matrix.symptoms.items():
        band = tag(
            "tr",
            tag("th", symptom.heading, scope="rowgroup"),
            tag("td", colspan=str(len(matrix.columns))),
            class_="band",
        )
        lines = (_row(row, matrix) for row in rows)
        yield tag("tbody", band, lines, id=anchors.fixtures(symptom))


def _row(row: Row, matrix: Matrix) -> Markup:
    fixture = row.fixture
    name = tag(
        "th",
        tag("a", fixture.title or fixture.id, href=f"#{anchors.fixture(fixture.id)}"),
        tag("small", fixture.id, "" if fixture.level == "must" else f" · {fixture.level}"),
        scope="row",
    )
    cells = map(_cell, row.cells, matrix.columns)
    return tag("tr", name, cells, data_id=fixture.id, data_level=fixture.level)


def _cell(result: Result | None, column: Column) -> Markup:
    """There are thousands, so one that has no evidence is its sign and nothing else."""
    shown = _SIGNS.get(state(result), "")
    if result and result.failing:
        return tag("td", tag("a", shown, href=f"#{anchors.failure(column.key, result.id)}"))
    return tag("td", shown)
