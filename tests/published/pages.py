"""Every file that is made from the published reports and notes."""

import re
from functools import cache

from support.command import ROOT

from agent_shell_contract import registry
from agent_shell_contract.compare import html, matrix, stored
from agent_shell_contract.compare.notes import Note, Notes
from agent_shell_contract.phrases import listed
from agent_shell_contract.reports import json_report
from agent_shell_contract.reports.privacy import Privacy
from published import rows, runner_pages, summaries

README = ROOT / "README.md"
RUNNER_PAGES = ROOT / "docs" / "runners"
SUMMARY = re.compile(r"(?<=<!-- scoreboard -->\n).*?(?=<!-- /scoreboard -->)", re.DOTALL)
LINK = re.compile(r"\[([^]]+)\]\([^)\s]+\)")
LAG = f"This row was made with {runner_pages.LAGS} of asc, and may lag behind the suite."


def render(lagging):
    """Each file's text, by its path. `lagging` names the rows that an earlier engine made."""
    joined, age = board(lagging), _age(lagging)
    summary = summaries.for_readme(joined, age)
    made = {
        README: SUMMARY.sub(lambda _: summary, README.read_text(encoding="utf-8")),
        rows.REPORTS / "scoreboard.md": summaries.scoreboard(joined, age),
        rows.REPORTS / "scoreboard.html": html.render(joined, age),
        RUNNER_PAGES / "README.md": runner_pages.index(),
    }
    for name in registry.runners():
        made[rows.page_path(name)] = runner_pages.page(name, lagging)
    return made


def board(lagging):
    """The published rows, with their notes."""
    names = sorted(name for name in rows.names() if rows.Row(name).path.exists())
    reports = list(map(_report, names))
    notes = [_notes(name, name in lagging) for name in names]
    return matrix.join(reports, stored.general_forms(reports), notes)


def write():
    for path, text in render([name for name in rows.names() if rows.Row(name).lags()]).items():
        path.write_text(text, encoding="utf-8")


def said_to_lag():
    """The rows that lagged when the pages were written. The engine may have changed since."""
    pages = {name: path for name in rows.names() if (path := rows.page_path(name)).exists()}
    return [
        name
        for name, path in pages.items()
        if runner_pages.says_it_lags(path.read_text("utf-8"), name)
    ]


def _age(lagging):
    """What it says stays true when the engine changes, so no such commit has to rewrite it."""
    said = "Each row was made with the engine of its day, and may lag behind the suite."
    if not lagging:
        return said
    others = [name for name in rows.names() if name not in lagging]
    which = listed(lagging, "and")
    if len(others) < len(lagging):
        which = f"all but {listed(others, 'and')}" if others else "all"
    return f"{said} Rows made with an earlier engine: {which}."


@cache
def _report(name):
    redacted = Privacy.of_no_host().report(json_report.read(rows.Row(name).path))
    return stored.filled([redacted])[0]


def _notes(name, lags):
    said, runner = rows.notes(name), rows.runner_of(name)
    return Notes(
        key=rows.file_stem(name),
        # Their links lead into the manual, which the page is shared without.
        about=LINK.sub(r"\1", said["about"]),
        limits=tuple(LINK.sub(r"\1", limit) for limit in runner_pages.limits(runner)),
        findings=tuple(
            Note(**each | {"fixtures": tuple(each["fixtures"])})
            for each in said.get("findings", ())
        ),
        lag=LAG if lags else "",
    )
