"""The whole suite on two agents, and a part of it on each other profile, beside reports/."""

import pytest
from published import rows
from support import real

from agent_shell_contract import loader
from agent_shell_contract.suite import registry

pytestmark = pytest.mark.real_runner

WHOLE = ("agent/codex", "agent/claude-code")
PART = (
    "exit-code-exact",
    "background-output-while-running",
    "cancel-keeps-output",
    "timeout-process-tree",
    "timeout-daemon",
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


@pytest.mark.parametrize("name", WHOLE)
def test_the_whole_suite_gets_the_published_verdicts(name):
    assert_published_verdicts(name, real.report(name), loader.bundled_ids())


@pytest.mark.parametrize("name", [n for n in registry.bundled_profiles() if n not in WHOLE])
def test_a_part_gets_the_published_verdicts(name):
    report = real.report(name, *(f"--fixture={id}" for id in PART))
    assert_published_verdicts(name, report, PART)
