"""Each way in which a step goes wrong is stored as a kind and its values, beside its words."""

import json

import pytest
from support.command import ROOT, asc, write_fixture

from agent_shell_contract.records import sentences
from agent_shell_contract.records.mismatches import Kind
from agent_shell_contract.reports import json_report

SECRET = "sk-live-4f9a8b7c6d5e4f3a2b1c"
HELD = "{start: '${{ probe }} as job serve hold', witness: job}"
#: A fixture's steps, and some values of the one mismatch that they give.
CASES = {
    "exit-code": ("{run: exit 3}", {"expected": [0], "saw": 3}),
    "signal": ("{run: exit 0, expect: {signal: SIGKILL}}", {"expected": "SIGKILL", "saw": 0}),
    "not-refused": ("{run: exit 0, expect: {refused: true}}", {"saw": 0}),
    "timed-out": ("{run: exit 0, expect: {timed_out: true}}", {"expected": True, "saw": False}),
    "early": ("{run: exit 0, timeout: 99, expect: {not_before: 90}}", {"expected": 90}),
    "text": (
        "{run: exit 0, repeat: 2, expect: {stdout: {contains: a}}}",
        {"saw": "", "conditions": [{"key": "contains", "value": "a"}], "call": 1, "calls": 2},
    ),
    "any-of": (
        "{run: exit 0, expect: {any_of: [{exit_code: 1}, {refused: true}]}}",
        {
            "branches": [
                [{"kind": "exit-code", "expected": [1], "saw": 0}],
                [{"kind": "not-refused", "saw": 0}],
            ]
        },
    ),
    "running": (HELD + ", {wait: main, timeout: 0.2}", {"expected": False, "saw": True}),
    "process": (
        HELD + ", {check: {processes: {job: gone}}, timeout: 0.2}",
        {"subject": "job", "expected": "gone", "saw": "alive", "within": 0.2},
    ),
    "file": (
        "{run: exit 0}, {check: {files: {a: {exists: true}}}, timeout: 0.2}",
        {"path": "a", "expected": True, "saw": False},
    ),
}


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mismatches")
    for kind, (steps, _) in CASES.items():
        write_fixture(folder, f"steps: [{steps}]", kind)
    step = "{run: '${{ probe }} flood out 1M; echo $MY_API_KEY', expect: {stdout: a}}"
    write_fixture(folder, f"platforms: [linux, macos]\nsteps: [{step}]", "secret")
    path = tmp_path_factory.mktemp("report") / "r.json"
    asc("run", folder, "--json", path, "--env", "MY_API_KEY", env={"MY_API_KEY": SECRET})
    return path


def last_step(path, name):
    return next(r for r in json.loads(path.read_bytes())["results"] if r["id"] == name)["steps"][-1]


@pytest.mark.parametrize("kind", CASES)
def test_a_mismatch_has_its_kind_and_values(stored, kind):
    (mismatch,) = last_step(stored, kind)["mismatches"]
    assert mismatch.items() >= {"kind": kind, **CASES[kind][1]}.items()


def test_the_stored_values_give_the_stored_words_and_survive_a_round_trip(stored):
    report = json_report.read(stored)
    for step in (result.steps[-1] for result in report.results):
        assert sentences.lines(step.mismatches) == (step.expected, step.saw)
    assert json_report.render(report) == stored.read_text(encoding="utf-8")


def test_a_runners_text_is_bounded_and_scrubbed(stored):
    (mismatch,) = last_step(stored, "secret")["mismatches"]
    assert len(mismatch["saw"]) < 400
    assert mismatch["saw"].endswith("${{ env.MY_API_KEY }}")
    assert SECRET not in stored.read_text(encoding="utf-8")


def test_a_kind_from_a_later_release_is_read(stored, tmp_path):
    later = tmp_path / "later.json"
    later.write_bytes(stored.read_bytes().replace(b'"kind": "text"', b'"kind": "new", "more": 1'))
    assert asc("compare", stored, later).returncode == 0


def test_the_schema_describes_every_kind():
    schema = json.loads((ROOT / "schema" / "report.schema.json").read_bytes())
    described = schema["$defs"]["mismatch"]["properties"]["kind"]["description"]
    assert [kind for kind in Kind if f" {kind}," not in described.replace(":", ",")] == []
