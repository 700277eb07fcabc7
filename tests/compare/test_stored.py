import os
from dataclasses import replace

import pytest
from support.command import asc
from support.records import report, result

from agent_shell_contract.compare import stored
from agent_shell_contract.reports import json_report

EMPTY = {"title": "", "why": "", "symptom": "", "issues": (), "file": "", "bundled": False}


@pytest.mark.skipif(os.name != "posix", reason="a plain form needs a POSIX shell")
def test_a_slim_report_gets_back_what_the_run_had_said(tmp_path):
    chosen = "--fixture=output-after-kill", "--fixture=exit-code-exact"
    fault = "--adapter=faults.results:DropsOutputOnAKill"
    asc("run", *chosen, fault, "--json=r.json", cwd=tmp_path)
    whole = json_report.read(tmp_path / "r.json")
    passed, failed = whole.results
    assert (passed.status, failed.status) == ("pass", "fail")
    assert failed.without_asc
    slim = tuple(replace(each, **EMPTY, fix="", without_asc="") for each in whole.results)
    assert stored.filled([replace(whole, results=slim)]) == [whole]


def test_what_a_report_says_is_kept():
    (after,) = stored.filled([report(result(title="As it was", level="should", fix="Old"))])
    (kept,) = after.results
    assert (kept.title, kept.level, kept.fix) == ("As it was", "should", "Old")
    assert kept.symptom == "leaks-processes"


@pytest.mark.parametrize(
    "other",
    [
        result(bundled=False, file="mine/timeout-process-tree.yaml"),
        result("since-removed"),
        result("timeout-*"),
    ],
)
def test_only_a_bundled_fixture_is_filled_in(other):
    assert stored.filled([report(other)]) == [report(other)]
    assert stored.general_forms([report(replace(other, without_asc="mine"))]) == {}


def test_a_plain_form_is_for_the_runners_features_and_the_general_one_for_any():
    def form(*features):
        failure = result("cwd-isolation", steps=())
        step = replace(result().steps[-1], number=2 if features else 3)
        return stored.filled([report(replace(failure, steps=(step,)), features=features)])

    sticky, fresh = form("sticky-cwd"), form()
    texts = [reports[0].results[0].without_asc for reports in (sticky, fresh)]
    assert texts[0] != texts[1]
    assert not any("if the runner" in text for text in texts)
    assert "if the runner" in stored.general_forms(sticky)["cwd-isolation"]


def test_the_machine_that_reads_a_report_needs_none_of_its_programs(monkeypatch):
    step = replace(result().steps[-1], number=1)
    failure = result("pty-no-pager-or-editor", steps=(step,))
    reports = [report(failure, features=("pty", "tty"))]
    here = stored.filled(reports)
    monkeypatch.setenv("PATH", "")
    assert stored.filled(reports) == here
    assert "git" in here[0].results[0].without_asc
