"""The manual agrees with the program."""

import argparse
import doctest
import importlib
import inspect
import json
import re

import pytest
from jsonschema import Draft202012Validator
from scripts import scoreboard
from support.command import ROOT, asc

import agent_shell_contract
from agent_shell_contract import bundled, cli
from agent_shell_contract.catalog import BUILT_IN
from agent_shell_contract.cli import run
from agent_shell_contract.suite import registry

PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]


def text(path):
    return path.read_text(encoding="utf-8")


def test_every_command_and_flag_is_described():
    parser = argparse.ArgumentParser()
    run.configure(parser)
    flags = set(re.findall(r"--[a-z-]+", parser.format_usage()))
    page = text(ROOT / "docs" / "cli.md")
    assert [flag for flag in flags if f"`{flag}" not in page] == []
    assert [name for name in cli.COMMANDS if f"`asc {name}" not in page] == []


@pytest.mark.parametrize(("page", "examples"), [("os2shell.md", 3), ("python.md", 4)])
def test_the_python_examples_give_what_they_show(page, examples):
    outcome = doctest.testfile(str(ROOT / "docs" / page), False, encoding="utf-8")
    assert (outcome.failed, outcome.attempted) == (0, examples)


def test_the_public_names_and_keywords_are_those_that_are_listed():
    page = text(ROOT / "docs" / "python.md")
    rows = re.findall(r"(?m)^\| `(agent_shell_contract[\w.]*)` \|([^|]+)", page)
    assert len(rows) == 7
    for name, cell in rows:
        module, listed = importlib.import_module(name), set(re.findall(r"`(\w+)`", cell))
        assert [each for each in listed if not hasattr(module, each)] == []
        assert listed == set(getattr(module, "__all__", listed))
    keywords = inspect.signature(agent_shell_contract.run).parameters
    assert [keyword for keyword in keywords if f"`{keyword}`" not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)", text(page)):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.+)", text(path))
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


@pytest.mark.parametrize("name", [*BUILT_IN, *registry.bundled_profiles()])
def test_every_adapter_has_a_whole_valid_report_with_no_error(name):
    report = json.loads(text(scoreboard.path_of(name)))
    Draft202012Validator(json.loads(text(bundled.SCHEMAS / "report.schema.json"))).validate(report)
    assert (report["adapter"]["name"], report["partial"]) == (name, False)
    assert report["summary"]["error"] == 0


@pytest.mark.parametrize("name", registry.bundled_profiles())
def test_each_published_failure_of_a_profile_is_among_its_confirmed_findings(name):
    path = scoreboard.path_of(name)
    findings = text(ROOT / "docs" / "runners" / f"{path.stem}.md").partition("## Findings")[2]
    named = set(re.findall(r"`([\w-]+)`", findings))
    failed = [result for result in json.loads(text(path))["results"] if result["status"] == "fail"]
    assert [r["id"] for r in failed if not named & {r["id"], r["follows"]}] == []


def test_the_scoreboard_is_made_from_those_reports(tmp_path):
    names = sorted(path.name for path in scoreboard.REPORTS.glob("*.json"))
    pages = {"--markdown": "scoreboard.md", "--html": "scoreboard.html"}
    flags = [f"{flag}={tmp_path / name}" for flag, name in pages.items()]
    assert asc("compare", *names, *flags, cwd=scoreboard.REPORTS).returncode == 0
    current = [text(tmp_path / n) == text(scoreboard.REPORTS / n) for n in pages.values()]
    current.append(scoreboard.headline() in text(scoreboard.README))
    assert all(current), "run: python tests/scripts/scoreboard.py --no-run"
