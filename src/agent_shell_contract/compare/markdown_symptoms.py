"""The table of products by symptom, as Markdown that is narrow enough for a README."""

from collections.abc import Iterator

from agent_shell_contract.compare import anchors, marks
from agent_shell_contract.compare.categories import REFERENCE, SIDE_DOOR
from agent_shell_contract.compare.marks import Kind, Mark
from agent_shell_contract.compare.matrix import Column, Matrix
from agent_shell_contract.reports.markdown_text import prose, table, tooltip

_SIGNS = {
    Kind.MUST: "❌",
    Kind.SHOULD: "⚠️",
    Kind.FOLLOWS: "↳",
    Kind.CLEAN: "✓",
    Kind.THIN: "?",
    Kind.UNTESTED: "\N{EN DASH}",
}


def render(matrix: Matrix, page: str = "") -> str:
    """`page` is the path or URL of the same matrix's scoreboard, as Markdown or HTML."""
    page = page.replace(" ", "%20").replace("(", "%28").replace(")", "%29")
    return "\n\n".join(_parts(matrix, page)) + "\n"


def _parts(matrix: Matrix, page: str) -> Iterator[str]:
    headings = [
        f"<sub>[{symptom.heading}]({page}#{anchors.fixtures(symptom)})</sub>"
        for symptom in matrix.symptoms
    ]
    used = set()
    for category, columns in matrix.categories.items():
        found = [marks.of(column, matrix) for column in columns]
        used |= {mark.kind for row in found for mark in row}
        rows = [
            (_name(column, page), *(_cell(column, mark, page) for mark in row))
            for column, row in zip(columns, found, strict=True)
        ]
        first = "Runner" if category in (SIDE_DOOR, REFERENCE) else "Product"
        yield f"**{category.heading}.** {category.meaning}"
        yield table((f"<sub>{first}, layer</sub>", *headings), rows)
        # A mode is a long phrase, and eight symptoms leave a name little room.
        if modes := [column for column in columns if column.report.adapter.mode]:
            yield "<details><summary>The mode in which each ran</summary>"
            yield "\n".join(f"- {prose(c.label)}, {prose(c.driven)}" for c in modes)
            yield "</details>"
    yield "\n".join(f"- {_SIGNS[kind]} {kind.value}" for kind in Kind if kind in used)
    yield marks.COUNTING


def _name(column: Column, page: str) -> str:
    target = f"{page}#{anchors.runner(column.key)} {tooltip(column.driven)}"
    return f"[{prose(column.label, 80)}]({target}) <sub>{prose(column.layer)}</sub>"


def _cell(column: Column, mark: Mark, page: str) -> str:
    sign = _SIGNS[mark.kind]
    if mark.faults:
        return f"[{sign}&nbsp;**{mark.figure}**]({page}#{anchors.mark(column.key, mark.symptom)})"
    if mark.follow_ons:
        return f"[{sign}]({page}#{anchors.mark(column.key, mark.symptom)})"
    text = f"{sign}&nbsp;{mark.figure}" if mark.figure else sign
    return f"<sub>[{text}]({page}#{anchors.fixtures(mark.symptom)})</sub>"
