"""Files of format 1, which every later release must still open. Never regenerate them."""

from pathlib import Path

from support.command import results

from agent_shell_contract.baseline import Baseline
from agent_shell_contract.loader import profiles
from agent_shell_contract.reports import json_report

STORED = Path(__file__).with_name("format_1")


def test_the_stored_report_opens_with_its_evidence():
    failed, passed = json_report.read(STORED / "report.json").results
    assert (failed.id, failed.status, failed.expected) == ("stored-fail", "fail", True)
    assert [survivor.name for survivor in failed.steps[-1].survivors] == ["server"]
    assert (passed.steps[0].output.stdout, passed.steps[0].output.exit_code) == ("ONE\n", 3)


def test_the_stored_baseline_still_accepts_the_stored_report():
    report, baseline = (
        json_report.read(STORED / "report.json"),
        Baseline.read(STORED / "baseline.yaml"),
    )
    assert baseline.problems(report) == []
    assert [baseline.mark(result, "linux").expected for result in report.results] == [True, False]
    assert baseline.updated(report).encode() == (STORED / "baseline.yaml").read_bytes()


def test_the_stored_profile_opens_in_each_mode():
    file = profiles.load(STORED / "profile.yaml", "stored")
    usual, direct = file.profile(), file.profile("direct")
    assert {"background", "input", "pty", "soft-timeout"} <= usual.features
    assert [each.calls["run"][0].tool for each in (usual, direct)] == ["exec", "exec_command"]


def test_the_stored_fixtures_give_the_stored_verdicts():
    now = results(STORED / "stored-*.yaml")
    assert {name: result["status"] for name, result in now.items()} == {
        result.id: result.status for result in json_report.read(STORED / "report.json").results
    }
