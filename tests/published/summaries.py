"""The published scoreboard in short, as Markdown: in reports/, and in the README."""

from collections import Counter

from support.command import ROOT

from agent_shell_contract.compare import categories, markdown_symptoms
from agent_shell_contract.reports.markdown_text import table
from published import rows

PICTURE = "docs/scoreboard.png"


def scoreboard(board, age):
    return _blocks(
        "# Shell contract scoreboard",
        "<!-- Made by tests/scripts/scoreboard.py. -->",
        "What [`asc`](../README.md) found in the shell tools of coding agents, on Linux. A name"
        " leads to that runner's findings, and to the layer and mode for which they hold. For"
        " search, comparisons and evidence, open [scoreboard.html](scoreboard.html) in a browser.",
        *markdown_symptoms.parts(board, lambda column: f"../{_page(column)}"),
        f"{age} See [how a row is made](../docs/scoreboard.md).",
    )


def for_readme(board, age):
    """Side doors and references are on the scoreboard alone."""
    groups = board.categories
    columns = [*groups[categories.MODEL], *groups[categories.DIRECT]]
    return _blocks(
        f"[![The scoreboard: findings by product and symptom]({PICTURE})](reports/scoreboard.md)",
        table(
            ("symptom", "products", "for example"),
            filter(None, (_line(symptom, columns) for symptom in board.symptoms)),
        ),
        "A product counts if it has a finding of level `must`: a hang, a leak, a loss or a wrong"
        f" result.\n{age}",
    )


def _line(symptom, columns):
    found = [
        (column, finding)
        for column in columns
        for finding in column.findings
        if finding.symptom is symptom and finding.level == "must"
    ]
    if not found:
        return None
    [(commonest, _)] = Counter(finding.failures[0].id for _, finding in found).most_common(1)
    column, example = min(
        (pair for pair in found if pair[1].failures[0].id == commonest),
        key=lambda pair: len(pair[1].headline),
    )
    products = ({each.product for each, _ in found}, {each.product for each in columns})
    return (
        symptom.heading,
        "{} of {}".format(*map(len, products)),
        f"[{column.product}]({_page(column)}#findings): {example.headline}",
    )


def _page(column):
    return rows.page_path(column.report.adapter.name).relative_to(ROOT).as_posix()


def _blocks(*blocks):
    return "\n\n".join(blocks) + "\n"
