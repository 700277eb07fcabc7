"""Every file that is made from the published reports and notes."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from support.command import ROOT

from agent_shell_contract import registry
from agent_shell_contract.compare import categories, markdown_symptoms, matrix, stored
from agent_shell_contract.reports import json_report
from published import rows, runner_pages

README = ROOT / "README.md"
RUNNER_PAGES = ROOT / "docs" / "runners"
TABLE = re.compile(r"(?<=<!-- scoreboard -->\n).*?(?=<!-- /scoreboard -->)", re.DOTALL)


def render():
    """Each file's text, by its path."""
    reports = sorted(rows.REPORTS.glob("*.json"))
    readme = TABLE.sub(lambda _: _products(reports), README.read_text(encoding="utf-8"))
    made = {
        README: readme,
        **_scoreboard(reports),
        RUNNER_PAGES / "README.md": runner_pages.index(),
    }
    for name in registry.runners():
        made[RUNNER_PAGES / f"{rows.file_stem(name)}.md"] = runner_pages.page(name)
    return made


def write():
    for path, text in render().items():
        path.write_text(text, encoding="utf-8")


def _products(paths):
    """Side doors and references are on the scoreboard alone."""
    groups = matrix.join(stored.filled(list(map(json_report.read, paths)))).categories
    products = [
        each.report for group in (categories.MODEL, categories.DIRECT) for each in groups[group]
    ]
    return markdown_symptoms.render(matrix.join(products), "reports/scoreboard.md")


def _scoreboard(paths):
    names = {"--markdown": "scoreboard.md", "--html": "scoreboard.html"}
    with tempfile.TemporaryDirectory() as folder:
        flags = [f"{flag}={Path(folder, name)}" for flag, name in names.items()]
        command = [sys.executable, "-m", "agent_shell_contract", "compare", *paths, *flags]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        return {rows.REPORTS / n: Path(folder, n).read_text("utf-8") for n in names.values()}
