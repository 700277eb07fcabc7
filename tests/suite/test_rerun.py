import json

import pytest
from support.command import asc, write_fixture
from support.records import report, result

import agent_shell_contract
from agent_shell_contract import UsageError
from agent_shell_contract.reports import json_report
from agent_shell_contract.suite.options import Options
from agent_shell_contract.suite.rerun import narrowed
from agent_shell_contract.suite.selection import select

BUILT_IN = ("--adapter", "pty-reference")
FAILED = result("output-exact")


@pytest.fixture
def stored(tmp_path):
    def store(*results, arguments=BUILT_IN, **fields):
        path = tmp_path / "report.json"
        path.write_text(json_report.render(report(*results, arguments=arguments, **fields)))
        return str(path)

    return store


def chosen(**options):
    return [fixture.id for fixture in select(narrowed(Options(**options)))[0]]


def test_a_report_is_rerun_into_itself_until_nothing_fails(tmp_path):
    write_fixture(tmp_path, "steps: [{run: echo}]", "good")
    write_fixture(tmp_path, "steps: [{run: exit 1}]", "bad")
    # The report then has a placeholder in the path.
    where = {"cwd": tmp_path, "env": {"HOME": tmp_path}}
    assert asc("run", tmp_path, "--json", "r.json", **where).returncode == 1
    write_fixture(tmp_path, "steps: [{run: exit 0}]", "bad")
    rerun = ("run", "--failed-in", "r.json", "--json", "r.json")
    assert asc(*rerun, **where).returncode == 0
    written = (tmp_path / "r.json").read_bytes()
    assert [each["id"] for each in json.loads(written)["results"]] == ["bad"]
    done = asc(*rerun, **where)
    assert (done.returncode, (tmp_path / "r.json").read_bytes()) == (2, written)
    assert "nothing failed in r.json (1 pass)" in done.stderr


def test_python_reruns_on_the_built_in_adapter_of_the_report(stored):
    again = agent_shell_contract.run(failed_in=stored(FAILED, result("exit-code-exact", "pass")))
    assert (again.adapter.name, [r.id for r in again.results]) == ("pty-reference", [FAILED.id])


def test_errors_and_own_fixtures_count_and_other_filters_narrow(stored, tmp_path):
    own = write_fixture(tmp_path, "steps: [{run: echo}]", "own")
    write_fixture(tmp_path, "steps: [{run: echo}]", "passed")
    path = stored(FAILED, result("own", "error", file=str(own), bundled=False))
    assert chosen(failed_in=path) == ["output-exact", "own"]
    assert chosen(failed_in=path, tags=("output",)) == ["output-exact"]
    assert chosen(failed_in=path, paths=(str(tmp_path),)) == ["own"]
    with pytest.raises(UsageError, match="none of the chosen fixtures failed in"):
        chosen(failed_in=path, paths=(str(tmp_path / "passed.yaml"),))


def test_an_id_that_did_not_fail_is_not_said_to_be_unknown(stored, tmp_path):
    own = write_fixture(tmp_path, "steps: [{run: echo}]", "own")
    for failed in (FAILED, result("own", file=str(own), bundled=False)):
        with pytest.raises(UsageError, match="failed in"):
            chosen(failed_in=stored(failed), fixtures=("exit-code-exact",))


@pytest.mark.parametrize(
    "arguments",
    [
        ("--adapter-command", "my-adapter"),
        ("--adapter", "theirs.py:run"),
        ("--adapter", "theirs.yaml"),
        ("--adapter", "agent/codex", "--adapter-option", "executable=theirs"),
        (*BUILT_IN, "--shell", "theirs"),
    ],
    ids=" ".join,
)
def test_no_program_is_taken_from_a_report(stored, arguments):
    path = stored(FAILED, arguments=arguments)
    with pytest.raises(UsageError, match=f"was made with: .*{arguments[-1]}"):
        narrowed(Options(failed_in=path))
    assert narrowed(Options(failed_in=path, adapter="mine:run")).flags() == (
        "--adapter",
        "mine:run",
    )


@pytest.mark.parametrize(
    ("gone", "said"),
    [
        (result("gone"), "this asc has no fixture 'gone'"),
        (result("own", file="moved.yaml", bundled=False), "'own' is not at 'moved.yaml'"),
    ],
)
def test_a_failure_that_cannot_be_rerun_is_not_passed_over(stored, gone, said):
    with pytest.raises(UsageError, match=said):
        chosen(failed_in=stored(FAILED, gone))


def test_a_partial_report_draws_a_warning(stored):
    assert "partial" in narrowed(Options(failed_in=stored(FAILED, partial=True))).warnings[0]
