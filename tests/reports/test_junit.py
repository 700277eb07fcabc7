from dataclasses import replace

import pytest
from hypothesis import given
from junitparser import JUnitXml
from support.records import driven, filled_with, hostile_text, report, result, seeded

from agent_shell_contract.reports import junit
from agent_shell_contract.reports.text import one_line


def suite_of(run):
    (suite,) = JUnitXml.fromstring(junit.render(run).encode())
    return suite


def test_each_fixture_is_one_case_and_only_a_pass_is_green():
    results = [result(name, name) for name in ("pass", "fail", "error", "skip", "unsupported")]
    suite = suite_of(report(*results, result("known", expected=True)))
    assert {case.name: [type(each).__name__ for each in case.result] for case in suite} == {
        "pass": [],
        "fail": ["Failure"],
        "error": ["Error"],
        "skip": ["Skipped"],
        "unsupported": ["Skipped"],
        "known": ["Skipped"],
    }
    assert (suite.tests, suite.failures, suite.errors, suite.skipped) == (6, 1, 1, 3)


def test_a_failure_carries_its_evidence_and_the_suite_its_setting():
    suite = suite_of(report(result(runs=3, failures=2), partial=True))
    (failure,) = next(iter(suite)).result
    assert failure.message == "the reason for fail (2 of 3 runs)"
    for part in ("child gone within 5 s", "pid 4312", "STARTED", "asc run --adapter demo"):
        assert part in failure.text
    properties = {each.name: each.value for each in suite.properties()}
    assert (properties["runner"], properties["partial"]) == ("demo 1.0", "true")


@seeded
@given(hostile_text)
def test_any_text_gives_xml_that_parses_to_the_same_cases(text):
    run = filled_with(text)
    assert [case.name for case in suite_of(run)] == [
        *(one_line(each.id) for each in run.results),
        "(the baseline)",
    ]


def test_a_failure_names_the_layer_and_the_mode():
    text = junit.render(driven(report(result()), layer="api", mode="on pipes"))
    failure = text[text.index("<failure") :]
    assert "layer     api (" in failure
    assert "mode      on pipes" in failure


@pytest.mark.parametrize("partial", [False, True])
@pytest.mark.parametrize("problems", [(), ("known.yaml:5: a now passes \x1b<",)])
@pytest.mark.parametrize("expected", [False, True])
@pytest.mark.parametrize("status", ["pass", "fail", "error", "skip", "unsupported"])
def test_it_is_red_just_when_the_run_is_not_ok(status, expected, problems, partial):
    run = report(result("a", status, expected=expected), partial=partial)
    run = replace(run, baseline_problems=problems)
    suite = suite_of(run)
    assert bool(suite.failures or suite.errors) is not run.ok
    told = [case.result[0].text for case in suite if case.name == "(the baseline)"]
    assert ["known.yaml:5: a now passes" in text for text in told] == [True] * len(problems)
