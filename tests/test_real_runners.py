"""The whole suite on two agents, and a part of it on the product of each other profile."""

import pytest
from support import real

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
KNOWN = {
    "agent/claude-code": "pass pass fail pass fail",
    "agent/codex": "pass pass unsupported pass pass",
    "agent/copilot-cli": "pass pass fail pass fail",
    "agent/gemini-cli": "pass pass fail pass fail",
    "agent/qwen-code": "pass pass fail pass fail",
    "mcp/desktop-commander": "pass pass unsupported pass fail",
    "mcp/serena": "pass unsupported unsupported fail fail",
}


def assert_known_verdicts(name, report):
    seen = {r["id"]: r["status"] for r in report["results"] if r["id"] in PART}
    assert seen == dict(zip(PART, KNOWN[name].split(), strict=True))


@pytest.mark.parametrize("name", WHOLE)
def test_the_whole_suite_ends_with_no_error(name):
    report = real.report(name)
    assert [(r["id"], r["message"]) for r in report["results"] if r["status"] == "error"] == []
    assert not report["partial"]
    assert report["summary"]["pass"] >= 75
    assert_known_verdicts(name, report)


@pytest.mark.parametrize("name", [n for n in registry.bundled_profiles() if n not in WHOLE])
def test_a_profile_gets_its_known_verdicts(name):
    assert_known_verdicts(name, real.report(name, *(f"--fixture={id}" for id in PART)))
