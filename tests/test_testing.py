"""`contract_tests`, in a pytest of its own."""

import subprocess
import sys
import textwrap
from xml.etree import ElementTree

import pytest
from support.command import environment, write_fixture
from support.processes import mentioning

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


def outcomes(folder, arguments, *flags, around="{}"):
    """Give pytest's output, and each test's outcome and text by its fixture."""
    (folder / "test_mine.py").write_text(
        "import pathlib, pytest\nfrom agent_shell_contract.testing import contract_tests\n"
        + textwrap.dedent(around).format(f"test_contract = contract_tests({arguments})")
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
        name = f"{case.get('classname')}.{name}".removeprefix("test_mine.")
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


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("'own', fixtures='god'", "did you mean 'good'?"),
        ("[]", "paths= is empty"),
        ("'own', options=3", "options= takes a mapping"),
    ],
)
def test_a_bad_argument_is_an_error_with_no_traceback(project, arguments, said):
    output, found = outcomes(project, arguments)
    assert [kind for kind, _ in found.values()] == ["error"]
    assert said in output
    assert "__init__.py:" not in output.replace("importlib/__init__.py", "")


BY_VARIABLE = """
    @pytest.fixture(autouse=True, params=["on", "off"], scope="%s")
    def bug(request):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("BUG", request.param)
            yield
    {}
"""
# The switch is gone after each test, so a run that outlasted one would pass.
BY_FILE = """
    @pytest.fixture(autouse=True, params=["on", "off"])
    def bug(request):
        pathlib.Path("bug").write_text(request.param)
        yield
        pathlib.Path("bug").write_text("off")
    {}
"""
BY_MARK = """
    pytestmark = pytest.mark.parametrize("state", ["on", "off"])
    @pytest.fixture(autouse=True)
    def bug(state, monkeypatch):
        monkeypatch.setenv("BUG", state)
    {}
"""
XDIST = ("-p", "xdist", "-n", "2")


@pytest.mark.parametrize(
    ("around", "flags"),
    [
        (BY_VARIABLE % "function", ()),
        (BY_VARIABLE % "function", XDIST),
        (BY_VARIABLE % "module", ()),
        (BY_FILE, ()),
        (BY_MARK, ()),
    ],
    ids=["function", "xdist", "module", "file", "mark"],
)
def test_each_variant_has_one_run_in_its_own_setting(tmp_path, around, flags):
    (own := tmp_path / "own").mkdir()
    state = f"echo $BUG $(cat {tmp_path}/bug)"
    for name in ("one", "two"):
        steps = f"steps:\n- run: sleep 0.3; echo ran-{name} ; {state} | grep off"
        write_fixture(own, steps, name)
    arguments = "'own', adapter='support.first_draft:Draft', jobs=1"
    _, found = outcomes(tmp_path, arguments, *flags, around=around)
    assert ran(tmp_path) == ["one", "one", "two", "two"]
    verdicts = {frozenset(name.split("-")): bool(failed) for name, failed in found.items()}
    assert verdicts == {
        frozenset((name, state)): state == "on"
        for name in ("one", "two")
        for state in ("on", "off")
    }


def test_in_a_class_each_subclass_has_its_own_run(tmp_path):
    write_fixture(tmp_path, "steps: [{run: test $BUG = off}]")
    around = """
        class TestOff:
            state = "off"
            @pytest.fixture(autouse=True)
            def bug(self, monkeypatch):
                monkeypatch.setenv("BUG", self.state)
            {}
        class TestOn(TestOff):
            state = "on"
    """
    _, found = outcomes(tmp_path, "'*.yaml', adapter='support.first_draft:Draft'", around=around)
    assert (found["TestOff.sample"], found["TestOn.sample"][0]) == (None, "failure")


@pytest.mark.parametrize("around", ["{}", BY_VARIABLE % "function"], ids=["plain", "autouse"])
@pytest.mark.parametrize(("flag", "failures"), [("-x", 1), ("--maxfail=2", 2)])
def test_the_run_ends_when_pytest_stops(tmp_path, around, flag, failures):
    (own := tmp_path / "own").mkdir()
    for name in ("a", "b"):
        write_fixture(own, FAILS % name, name)
    for name in ("c", "d"):
        write_fixture(
            own, f"steps: [{{run: sleep 600; echo ran-{name} {tmp_path}, timeout: 600}}]", name
        )
    arguments = "'own', adapter='support.first_draft:Draft', jobs=1"
    _, found = outcomes(tmp_path, arguments, flag, around=around)
    assert [kind for kind, _ in found.values()] == ["failure"] * failures
    assert "d" not in ran(tmp_path)
    assert not mentioning(tmp_path)


def test_a_test_ends_as_soon_as_its_own_fixture_has(tmp_path):
    (own := tmp_path / "own").mkdir()
    write_fixture(own, "steps: [{run: echo}]", "a")
    write_fixture(own, f"steps:\n- run: ${{{{ probe }}}} until {tmp_path}/reported", "b")
    (tmp_path / "conftest.py").write_text(
        "def pytest_runtest_logfinish():\n    open('reported', 'w').close()\n"
    )
    assert outcomes(tmp_path, "'own'")[1] == {"a": None, "b": None}
