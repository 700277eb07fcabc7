"""`contract_tests`, in a pytest of its own."""

import subprocess
import sys
from xml.etree import ElementTree

import pytest
from support.command import environment, write_fixture

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the runner's shell is /bin/sh")

FAILS = "steps: [{run: echo ran-%s, expect: {stdout: other}}]"


@pytest.fixture
def project(tmp_path):
    (own := tmp_path / "own").mkdir()
    for name in ("good", "mended", "unwanted"):
        write_fixture(own, f"steps: [{{run: echo ran-{name}}}]", name)
    write_fixture(own, "why: It matters.\nfix: Do it so.\n" + FAILS % "bad", "bad")
    write_fixture(own, FAILS % "known", "known")
    write_fixture(own, "steps: [{run: cat, stdin: x}]", "fed")
    return tmp_path


def outcomes(folder, arguments, *flags):
    """Give pytest's output, and each test's outcome and text by its fixture."""
    (folder / "test_mine.py").write_text(
        "from agent_shell_contract.testing import contract_tests\n"
        f"test_contract = contract_tests({arguments})\n"
    )
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "--junitxml=out.xml", "--basetemp=tmp", *flags],
        cwd=folder,
        env=environment(
            FIRST_DRAFT_LOG=folder / "log", PYTEST_DISABLE_PLUGIN_AUTOLOAD=1, PYTEST_ADDOPTS=""
        ),
        capture_output=True,
        text=True,
    )
    found = {}
    for case in ElementTree.parse(folder / "out.xml").iter("testcase"):
        name = case.get("name").removeprefix("test_contract[").removesuffix("]")
        found[name] = next(((e.get("type", e.tag), e.text or e.get("message")) for e in case), None)
    return done.stdout, found


def ran(folder):
    words = (folder / "log").read_text().split()
    return sorted(word.removeprefix("ran-") for word in words if word.startswith("ran-"))


def test_each_selected_fixture_is_a_test_with_its_outcome_and_the_rest_do_not_run(project):
    (project / "known.yaml").write_text(
        "format: 1\nfeatures: {}\nfailures:\n"
        "- {id: known, reason: later}\n- {id: mended, reason: later}\n"
    )
    arguments = "'own', adapter='support.first_draft:run', baseline='known.yaml'"
    output, found = outcomes(project, arguments, "-k", "not unwanted")
    assert ran(project) == ["bad", "good", "known", "mended"]
    assert {name: outcome and outcome[0] for name, outcome in found.items()} == {
        "bad": "failure",
        "fed": "pytest.skip",
        "good": None,
        "known": "pytest.xfail",
        "mended": "failure",
    }
    assert 'saw       stdout "ran-bad' in found["bad"][1]
    assert "why       It matters.\nfix       Do it so.\nagain     asc run " in found["bad"][1]
    assert "unsupported: needs the feature stdin" in found["fed"][1]
    assert "known.yaml:5: mended now passes" in found["mended"][1]
    # What concerns the whole run is told once.
    assert ["are not recorded" in found[name][1] for name in ("bad", "mended")] == [True, False]
    assert output.count("missing a declaration of 'merged-streams'") == 1


def test_under_xdist_each_fixture_runs_once(project):
    arguments = "'own', adapter='support.first_draft:Draft', fixtures=['bad', 'good', 'mended']"
    _, found = outcomes(project, arguments, "-p", "xdist", "-n", "2")
    assert ran(project) == ["bad", "good", "mended"]
    assert (found["bad"][0], found["good"], found["mended"]) == ("failure", None, None)


def test_an_adapter_that_is_missing_fails_every_test(project):
    _, found = outcomes(project, "'own', adapter='gone.py:run'")
    assert len(found) == 6
    assert all("there is no file" in text and kind == "failure" for kind, text in found.values())


def test_a_filter_that_matches_nothing_is_an_error_with_no_traceback(project):
    output, found = outcomes(project, "'own', fixtures='god'")
    assert [kind for kind, _ in found.values()] == ["error"]
    assert "did you mean 'good'?" in output
    assert "testing.py" not in output
