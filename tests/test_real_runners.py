"""The whole suite on the real runners that are quick enough. The others have their own tests."""

import pytest
from support import real

pytestmark = pytest.mark.real_runner


@pytest.mark.parametrize(
    "name",
    [
        "acp-local-terminal",
        "codex-app-server",
        "pi",
        "pydantic-ai-harness",
        "swe-rex-session",
    ],
)
def test_the_whole_suite_ends_with_no_error(name):
    report = real.report(name)
    assert [(r["id"], r["message"]) for r in report["results"] if r["status"] == "error"] == []
    assert not report["partial"]
    assert report["summary"]["pass"] >= 75
