"""Write docs/contract.md from the bundled fixtures: `python tests/scripts/contract.py`."""

import itertools
import re
from pathlib import Path

from agent_shell_contract import loader
from agent_shell_contract.reports.markdown_text import commentary

PAGE = Path(__file__).resolve().parents[2] / "docs" / "contract.md"
HEAD = """\
# The contract

<!-- Made from fixtures/ by tests/scripts/contract.py. Edit the fixtures, not this page. -->

The {count} bundled fixtures, by family. `must` is what any correct runner does, whatever its
architecture: breaking it is a hang, a leak, a loss or a wrong result. `should` needs help from the
OS, or is a matter of taste. The levels are model-labelled.

`asc explain ID` adds how to fix a failure, and how to see it in plain shell.

A report shows that the bug has existed somewhere; many are fixed, and of each only an excerpt was
read. What today's runners do is on the [scoreboard](../reports/scoreboard.md).

{families}
"""


def link(url):
    found = re.fullmatch(r"https://github\.com/(.+)/(?:issues|pull)/(\d+)", url)
    return f"[{found[1]}#{found[2]}]({url})" if found else f"<{url}>"


def row(fixture):
    cells = (
        f"[{fixture.id}](../fixtures/{fixture.id}.yaml)",
        fixture.level,
        f"**{commentary(fixture.title, 400)}.** {commentary(fixture.why, 2000)}",
        ", ".join(map(link, fixture.issues)),
    )
    return "| " + " | ".join(re.sub(r"(?<!\\)\|", r"\\|", cell) for cell in cells) + " |"


def render():
    fixtures = loader.load_bundled().fixtures
    families = {
        name: list(group) for name, group in itertools.groupby(fixtures, lambda f: f.family)
    }
    index = " · ".join(f"[{name}](#{name}) ({len(group)})" for name, group in families.items())
    lines = [HEAD.format(count=len(fixtures), families=index)]
    for name, group in families.items():
        lines += [f"## {name}\n", "| fixture | level | behaviour | reports |", "|---|---|---|---|"]
        lines += [*map(row, group), ""]
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(render(), encoding="utf-8")
