"""The whole suite on some real runners, and a part of it on the product of each other profile."""

import json

import pytest
from scripts import scoreboard
from support import real

from agent_shell_contract.suite import registry

pytestmark = pytest.mark.real_runner

WHOLE = ("agent/codex", "agent/claude-code", "acp-local-terminal", "pi", "pydantic-ai-harness")
#: A job, a cancel, a plain call, the end of a session, and a timeout.
PART = (
    "background-output-while-running",
    "cancel-keeps-output",
    "exit-code-exact",
    "session-end-cleans-strays",
    "timeout-process-tree",
)


def verdicts(report):
    return {r["id"]: r["status"] for r in report["results"] if r["id"] in PART}


def assert_is_as_published(report):
    assert [(r["id"], r["message"]) for r in report["results"] if r["status"] == "error"] == []
    published = json.loads(scoreboard.path_of(report["adapter"]["name"]).read_bytes())
    assert report["adapter"]["runner"] == published["adapter"]["runner"]
    assert verdicts(report) == verdicts(published)


@pytest.mark.parametrize("name", WHOLE)
def test_the_whole_suite_ends_with_no_error(name):
    report = real.report(name)
    assert_is_as_published(report)
    assert not report["partial"]
    assert report["summary"]["pass"] >= 75


@pytest.mark.parametrize("name", [n for n in registry.bundled_profiles() if n not in WHOLE])
def test_a_profile_gets_its_published_verdicts(name):
    assert_is_as_published(real.report(name, *(f"--fixture={id}" for id in PART)))
