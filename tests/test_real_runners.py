"""The whole suite on one agent, and a part of it on each other profile, beside reports/."""

import pytest
from published import rows
from support import real

from agent_shell_contract import loader, registry

pytestmark = pytest.mark.real_runner

WHOLE = "agent/claude-code"
# One for each thing that a profile describes: a result, a job, a cancel and a timeout.
PART = (
    "exit-code-exact",
    "background-output-while-running",
    "cancel-keeps-output",
    "timeout-process-tree",
)


def assert_published_verdicts(name, report, ids):
    """Where none is published, any verdict will do, but there has to be one."""
    assert ({result["id"] for result in report["results"]}, report["partial"]) == (set(ids), False)
    published = rows.Row(name).published()
    known = {result.id: result.status for result in published.results} if published else {}
    differing = [
        (result["id"], result["status"], result["message"])
        for result in report["results"]
        if result["status"] == "error"
        or result["status"] != known.get(result["id"], result["status"])
    ]
    assert differing == [], f"read each, then run: python tests/scripts/scoreboard.py --anew {name}"


def test_the_whole_suite_gets_the_published_verdicts():
    assert_published_verdicts(WHOLE, real.report(WHOLE), loader.bundled_ids())


@pytest.mark.parametrize("name", [n for n in registry.bundled_profiles() if n != WHOLE])
def test_a_part_gets_the_published_verdicts(name):
    report = real.report(name, *(f"--fixture={id}" for id in PART))
    assert_published_verdicts(name, report, PART)
