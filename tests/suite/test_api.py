"""`agent_shell_contract.run`, as a program with business of its own calls it."""

import inspect
import os
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.command import asc as command_line
from support.command import environment, results, unruly, write_fixture
from support.processes import eventually, is_alive, mentioning

import agent_shell_contract as asc
from agent_shell_contract.suite.keywords import read

HELD = """
    steps:
      - run: ${{ probe }} detach hold end touch %s hold
        timeout: 600
"""


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """The folder for the run's temporary files."""
    (tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
    monkeypatch.setattr(tempfile, "tempdir", tempfile.gettempdir())
    return tmp_path / "tmp"


def test_it_gives_the_verdicts_of_the_command_line_and_prints_nothing(tmp_path, capfd):
    write_fixture(tmp_path, "steps: [{run: echo hi, expect: {stdout: ho}}]", "bad")
    write_fixture(tmp_path, "steps: [{run: echo}]", "good")
    heard = []
    report = asc.run(tmp_path, adapter="pty-reference", on_result=heard.append)
    assert capfd.readouterr() == ("", "")
    assert not report.ok
    assert sorted(heard, key=lambda result: result.id) == list(report.results)
    assert [(r.id, r.status, r.message) for r in report.results] == [
        (r["id"], r["status"], r["message"])
        for r in results(tmp_path, "--adapter", "pty-reference").values()
    ]


def test_keywords_reach_the_engine():
    _, command = unruly()
    report = asc.run(
        adapter_command=command,
        options={"features": "shell cwd"},
        fixtures=["output-exact", "exit-code-exact"],
        tags="output",
        level="must",
        shell="/bin/sh",
        jobs=1,
        repeat=2,
        time_scale=2,
    )
    assert report.ok
    assert [(result.id, result.runs) for result in report.results] == [("output-exact", 2)]
    assert (report.adapter.features, report.time_scale) == (("cwd", "shell"), 2)
    assert report.platform.shell == "/bin/sh"


def test_ok_follows_the_baseline_as_the_exit_code_does(tmp_path):
    fixture, known = write_fixture(tmp_path, "steps: [{run: exit 1}]"), tmp_path / "known.yml"
    command_line("run", fixture, "--baseline", known, "--update-baseline")
    assert asc.run(fixture, baseline=known).ok
    write_fixture(tmp_path, "steps: [{run: exit 0}]")
    report = asc.run(fixture, baseline=known)
    assert not report.ok
    assert "sample now passes" in report.baseline_problems[0]


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"fixtures": ["output-exakt"]}, "did you mean 'output-exact'"),
        ({"adapter": "no.such:Thing"}, "cannot load no.such:Thing"),
        ({"adapter": "pi", "adapter_command": "pi"}, "not both"),
        ({"baseline": "no-such.yaml"}, "no-such.yaml"),
        ({"level": "may"}, "neither must nor should"),
        ({"jobs": "4"}, "whole number"),
    ],
)
def test_what_gives_exit_2_raises(keywords, message):
    with pytest.raises(asc.UsageError, match=message):
        asc.run(**keywords)


@pytest.mark.parametrize("keyword", inspect.signature(asc.run).parameters)
@pytest.mark.parametrize("value", [object(), b"bytes", [object()], {1: 2}])
def test_a_wrong_type_names_its_keyword(keyword, value):
    with pytest.raises(asc.UsageError, match=f"^{keyword}= takes .*; got "):
        asc.run(**{keyword: value})


@pytest.mark.parametrize(
    "keywords",
    [
        {"options": "a=b"},
        {"env": {"A": None}},
        {"env": {"A=B": "c"}},
        {"jobs": True},
        {"keep": "no"},
        {"adapter_command": ["python", "x.py"]},
    ],
)
def test_a_likely_slip_names_its_keyword(keywords):
    with pytest.raises(asc.UsageError, match=f"^{min(keywords)}= "):
        asc.run(**keywords)


@pytest.mark.parametrize("keyword", ["paths", "fixtures", "tags"])
@pytest.mark.parametrize("nothing", [[], (), "", iter([])])
def test_an_empty_selection_runs_nothing(keyword, nothing):
    with pytest.raises(asc.UsageError, match=f"^{keyword}= is empty"):
        asc.run(**{keyword: nothing})


@pytest.mark.parametrize(
    ("env", "variables"),
    [({"A": "b=c", "D": ""}, ("A=b=c", "D=")), ("A", ("A",)), (["A", "B=c"], ("A", "B=c"))],
)
def test_env_is_a_mapping_or_what_the_flag_takes(env, variables):
    assert read(env=env).options.env == variables


def test_from_a_thread_it_leaves_the_callers_children_handlers_and_folder_alone(tmp_path):
    body = f"""
        steps:
          - run: (env -i setsid sleep 600 >/dev/null 2>&1 & echo $! >{tmp_path}/pid)
          - run: ${{{{ probe }}}} touch {tmp_path}/up until {tmp_path}/go
            timeout: 120
    """

    def state():
        return os.getcwd(), dict(os.environ), list(map(signal.getsignal, signal.Signals))

    def child(script):
        return subprocess.Popen(["sh", "-c", script], stdin=subprocess.PIPE)

    before = state()
    with ThreadPoolExecutor() as thread, child("read line; exit 3") as earlier:
        run = thread.submit(asc.run, write_fixture(tmp_path, body))
        assert eventually((tmp_path / "up").exists)
        with child("exit 7") as brief, child("read line; exit 5") as later:
            assert eventually(lambda: not is_alive(brief.pid))
            assert state() == before
            (tmp_path / "go").touch()
            assert run.result().ok
            assert (earlier.poll(), later.poll()) == (None, None)
    assert (earlier.returncode, brief.returncode, later.returncode) == (3, 7, 5)
    # What the runner leaked is ended all the same, however well it hid.
    assert sys.platform != "linux" or not is_alive((tmp_path / "pid").read_text())


def test_an_exception_in_the_caller_ends_the_run_and_leaves_nothing(tmp_path, scratch):
    write_fixture(tmp_path, HELD % (tmp_path / "up"), "held")
    write_fixture(tmp_path, f"steps:\n  - run: ${{{{ probe }}}} until {tmp_path}/up", "quick")

    def give_up(_result):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        asc.run(tmp_path, on_result=give_up)
    assert not mentioning(scratch)
    assert not list(scratch.iterdir())


def test_a_caller_that_is_killed_leaves_nothing(tmp_path, scratch):
    fixture = write_fixture(tmp_path, HELD % (tmp_path / "up"))
    script = f"import agent_shell_contract as asc; asc.run({str(fixture)!r})"
    with subprocess.Popen([sys.executable, "-c", script], env=environment()) as caller:
        assert eventually((tmp_path / "up").exists)
        caller.kill()
    assert eventually(lambda: not mentioning(scratch) and not list(scratch.iterdir()))


def test_an_adapter_is_found_where_the_caller_would_import_it(tmp_path, monkeypatch):
    (tmp_path / "beside_me.py").write_text(
        "from agent_shell_contract.runners.reference.fresh_shell import SubprocessReference as Mine"
    )
    monkeypatch.syspath_prepend(tmp_path)
    assert asc.run(adapter="beside_me:Mine", fixtures="output-exact").ok


def test_importing_it_loads_no_third_party_library():
    script = (
        "import sys; before = set(sys.modules); from agent_shell_contract import *;"
        "print(*{name.partition('.')[0] for name in sys.modules.keys() - before}"
        " - sys.stdlib_module_names)"
    )
    done = subprocess.run([sys.executable, "-c", script], env=environment(), capture_output=True)
    assert done.stdout.split() == [b"agent_shell_contract"]


def test_a_function_is_given_by_its_name():
    with pytest.raises(asc.UsageError, match="adapter= takes a name"):
        asc.run(adapter=subprocess.run)
