"""What is published is whole, confirmed, and made from the stored reports."""

import json

import pytest
from jsonschema import Draft202012Validator

from agent_shell_contract import bundled, registry
from agent_shell_contract.reports.text import is_web_address
from published import pages, rows

FINDING_KEYS = {"finding", "fixtures", "command", "seen"}

each_row = pytest.mark.parametrize("name", rows.names())


def stored(name):
    return json.loads(rows.Row(name).path.read_bytes())


@each_row
def test_a_row_is_a_whole_valid_report_with_no_error(name):
    report = stored(name)
    schema = json.loads((bundled.SCHEMAS / "report.schema.json").read_bytes())
    Draft202012Validator(schema).validate(report)
    assert (report["adapter"]["name"], report["partial"]) == (rows.runner_of(name), False)
    assert report["platform"]["shell"].endswith(rows.Row(name).shell)
    assert report["summary"]["error"] == 0


@each_row
def test_no_stored_verdict_is_out_of_date(name):
    current = rows.Row(name).published()
    ids = [result.id for result in current.results] if current else []
    assert [result["id"] for result in stored(name)["results"]] == ids, (
        "run: python tests/scripts/scoreboard.py"
    )


@each_row
def test_each_published_failure_is_among_the_confirmed_findings(name):
    named = {id for finding in rows.notes(name).get("findings", ()) for id in finding["fixtures"]}
    failed = {each["id"] for each in stored(name)["results"] if each["status"] == "fail"}
    assert failed - named == set()


@pytest.mark.parametrize("name", registry.runners())
def test_a_runner_s_notes_have_only_known_keys_and_fixtures(name):
    notes = rows.notes(name)
    assert notes.keys() <= {
        "about",
        "options",
        "limits",
        "unpublished",
        "varies",
        "findings",
        "releases",
        "shells",
    }
    package = registry.runner(name).package
    assert notes.get("releases", [None])[0] == (package and package.tested_from)
    assert notes.get("varies", {}).keys() <= rows.fixtures().keys()
    for finding in notes.get("findings", ()):
        assert finding.keys() - {"design", "documented", "since"} == FINDING_KEYS
        assert "documented" not in finding or is_web_address(finding["documented"])
        assert isinstance(finding.get("since", ""), str), "write the release in quotes"
        assert set(finding["fixtures"]) <= rows.fixtures().keys()


def test_the_pages_are_made_from_those_reports_and_notes():
    made = pages.render(pages.said_to_lag())
    differing = [path.name for path, text in made.items() if path.read_text("utf-8") != text]
    assert differing == [], "run: python tests/scripts/scoreboard.py --no-run"
    assert set(pages.RUNNER_PAGES.iterdir()) <= made.keys()


def test_each_page_says_which_rows_an_earlier_engine_made():
    made = {
        path.name: text
        for path, text in pages.render(["agent/pi"]).items()
        if path.parent != pages.RUNNER_PAGES or path.stem != "README"
    }
    saying = {name for name, text in made.items() if "an earlier engine" in text}
    assert saying == {"README.md", "scoreboard.md", "scoreboard.html", "agent-pi.md"}
    assert all("earlier engine: agent/pi." in made[name] for name in saying - {"agent-pi.md"})


def test_only_rows_are_stored_and_all_of_it_is_small():
    assert set(rows.REPORTS.glob("*.json")) == {rows.Row(name).path for name in rows.names()}
    files = [*rows.REPORTS.glob("*.*"), *rows.REPORTS.glob("notes/*")]
    assert sum(path.stat().st_size for path in files) < 4_000_000
