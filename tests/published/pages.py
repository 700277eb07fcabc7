"""Every file that is made from the published reports and notes."""

import re
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from support.command import ROOT

from agent_shell_contract import registry
from agent_shell_contract.compare import categories, markdown_symptoms, matrix, stored
from agent_shell_contract.phrases import listed
from agent_shell_contract.reports import json_report
from published import rows, runner_pages

README = ROOT / "README.md"
RUNNER_PAGES = ROOT / "docs" / "runners"
TABLE = re.compile(r"(?<=<!-- scoreboard -->\n).*?(?=<!-- /scoreboard -->)", re.DOTALL)


def render(lagging):
    """Each file's text, by its path. `lagging` names the rows that an earlier engine made."""
    table = f"{_products()}\n{_age(lagging)}\n"
    made = {
        README: TABLE.sub(lambda _: table, README.read_text(encoding="utf-8")),
        **_scoreboard(_age(lagging)),
        RUNNER_PAGES / "README.md": runner_pages.index(),
    }
    for name in registry.runners():
        made[_page_of(name)] = runner_pages.page(name, name in lagging)
    return made


def write():
    for path, text in render([name for name in rows.names() if rows.Row(name).lags()]).items():
        path.write_text(text, encoding="utf-8")


def said_to_lag():
    """The rows that lagged when the pages were written. The engine may have changed since."""
    pages = {name: path for name in rows.names() if (path := _page_of(name)).exists()}
    return [name for name, path in pages.items() if runner_pages.LAGS in path.read_text("utf-8")]


def _page_of(name):
    return RUNNER_PAGES / f"{rows.file_stem(name)}.md"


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
def _products():
    """Side doors and references are on the scoreboard alone."""
    groups = matrix.join(stored.filled(list(map(json_report.read, _reports())))).categories
    products = [
        each.report for group in (categories.MODEL, categories.DIRECT) for each in groups[group]
    ]
    return markdown_symptoms.render(matrix.join(products), "reports/scoreboard.md")


def _scoreboard(remark):
    markdown, html = _compared()
    return {
        rows.REPORTS / "scoreboard.md": markdown.replace("\n", f"\n\n{remark}\n", 1),
        rows.REPORTS / "scoreboard.html": html.replace("<nav>", f"<p>{remark}</p>\n<nav>", 1),
    }


@cache
def _compared():
    with tempfile.TemporaryDirectory() as folder:
        paths = {flag: Path(folder, flag) for flag in ("markdown", "html")}
        flags = [f"--{flag}={path}" for flag, path in paths.items()]
        command = [sys.executable, "-m", "agent_shell_contract", "compare", *_reports(), *flags]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        return [path.read_text("utf-8") for path in paths.values()]


def _reports():
    return sorted(rows.REPORTS.glob("*.json"))
