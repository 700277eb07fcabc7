import json
import os
import subprocess
from pathlib import Path

import pytest
from support.command import ASC, asc, environment, results, write_fixture

from agent_shell_contract import __version__, registry
from agent_shell_contract.cli import COMMANDS
from agent_shell_contract.records.catalog import BUILT_IN


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["no-such.yaml"], "no-such.yaml"),
        (["no-such-*.yaml"], "no-such-*.yaml"),
        (["--fixture", "sampel"], "did you mean 'sample'?"),
        (["--fixture", "sample", "--fixture", "other"], "'other' matches no fixture"),
        (["--tag", "nothing"], "--tag 'nothing' matches no fixture"),
        (["--level", "should"], "--level should"),
        (["--adapter", "subproces-reference"], "did you mean 'subprocess-reference'?"),
        (["--adapter", "no.such:Thing"], "cannot load no.such:Thing"),
        (["--adapter", "pathlib:Path"], "not a subclass"),
        (["--adapter", "swe-rex"], "pip install swe-rex"),
        (["--adapter-command", "no-such-program"], "'no-such-program' was not found"),
        (["--adapter-command", "'open"], "no closing quotation"),
        (["--adapter-command", ""], "is empty"),
        (["--adapter-option", "colour"], "KEY=VALUE"),
        (["--adapter-option", "colour=red"], "unknown --adapter-option 'colour'"),
        (["--shell", "/no/such/shell"], "/no/such/shell was not found"),
        (["--json", "no/such/report.json"], "cannot write no/such/report.json"),
        (["--json", "-", "--markdown", "-"], "both name -"),
        (["--update-baseline"], "needs --baseline"),
        (["--jobs", "0"], "whole number"),
        (["--time-scale", "nan"], "not a number"),
    ],
)
def test_bad_input_is_refused_before_any_command_runs(tmp_path, arguments, message):
    fixture = write_fixture(tmp_path, f"steps: [{{run: touch {tmp_path}/ran}}]")
    done = asc("run", fixture, *arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert not (tmp_path / "ran").exists()


def test_one_invalid_fixture_keeps_all_from_running(tmp_path):
    write_fixture(tmp_path, f"steps: [{{run: touch {tmp_path}/ran}}]", "good")
    write_fixture(tmp_path, "steps:\n  - run: echo\n    timout: 1", "bad")
    done = asc("run", tmp_path)
    assert done.returncode == 2
    assert "bad.yaml:5:5" in done.stderr
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("flags", "ids"),
    [
        (["--fixture", "x-*", "--fixture", "z"], ["x-one", "x-two", "z"]),
        (["--tag", "y", "--tag", "slow"], ["x-two", "y-one"]),
        (["--tag", "x", "--level", "must"], ["x-one"]),
    ],
)
def test_filters_choose_fixtures(tmp_path, flags, ids):
    for name, keys in {
        "x-one": "",
        "x-two": "tags: [slow]\nlevel: should\n",
        "y-one": "",
        "z": "",
    }.items():
        write_fixture(tmp_path, keys + "steps: [{run: echo}]", name)
    assert list(results(tmp_path, *flags)) == ids


def test_a_failure_says_where_what_and_how_to_see_it_again(tmp_path):
    write_fixture(tmp_path, "steps:\n  - run: echo\n  - run: echo hi\n    expect: {stdout: ho}")
    done = asc("run", "sample.yaml", cwd=tmp_path)
    assert done.returncode == 1
    assert (
        "FAIL  sample  A sample\n"
        "      sample.yaml:5  step 2, run\n"
        '      expected  stdout equals "ho"\n'
        '      saw       stdout "hi"\n'
        "      again     asc run --adapter subprocess-reference sample.yaml\n"
    ) in done.stdout


def test_verbose_shows_each_step_and_keep_leaves_the_workspace(tmp_path):
    fixture = write_fixture(tmp_path, "steps: [{run: echo hi | tr a-z A-Z | tee made}]")
    done = asc("run", fixture, "-v", "--keep", env={"TMPDIR": tmp_path})
    assert "echo hi | tr a-z A-Z" in done.stdout
    assert "HI" in done.stdout
    kept = Path(done.stdout.split("kept  ")[1].splitlines()[0].strip())
    assert (kept / "made").read_text() == "HI\n"
    assert os.listdir(kept.parent.parent) == [kept.parent.name]


def test_a_report_on_standard_output_stands_alone():
    done = asc("run", "--fixture", "output-exact", "--json", "-")
    assert json.loads(done.stdout)["summary"]["pass"] == 1
    assert "PASS" in done.stderr


def test_a_runner_gets_an_empty_home_and_an_input_that_stays_open(tmp_path):
    (tmp_path / "nosy.py").write_text(
        "import os, select, stat\n"
        "from agent_shell_contract.adapters import Adapter\n"
        "from agent_shell_contract.protocol import CommandResult, Hello\n"
        "print('a banner', flush=True)\n"
        "class Nosy(Adapter):\n"
        "    def hello(self): return Hello('nosy', '1', 'nosy 1', frozenset())\n"
        "    def open(self, request): pass\n"
        "    def run(self, request):\n"
        "        pipe = stat.S_ISFIFO(os.fstat(0).st_mode)\n"
        "        ready = select.select([0], [], [], 0)[0]\n"
        "        home = os.listdir(os.environ['HOME'])\n"
        "        return CommandResult(f'{home} {pipe} {ready}', '', 0)\n"
    )
    fixture = write_fixture(tmp_path, "steps: [{run: echo, expect: {stdout: '[] True []'}}]")
    assert asc("run", fixture, "--adapter", "nosy:Nosy", cwd=tmp_path).returncode == 0


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)], ids=str)
def test_every_command_has_help_and_a_version(command):
    assert asc(*command, "--help").stdout.startswith("usage: asc")
    assert asc(*command, "--version").stdout == f"agent-shell-contract {__version__}\n"


def test_adapters_says_what_is_ready_and_what_the_others_need(tmp_path):
    lines = asc("adapters", cwd=tmp_path, env={"PATH": tmp_path}).stdout.splitlines()[2:]
    rows = {line.split()[0]: line for line in lines}
    assert list(rows) == [*BUILT_IN, *registry.bundled_profiles()]
    assert rows["subprocess-reference"].endswith("ready")
    assert "asc install codex-app-server" in rows["codex-app-server"]


def test_a_failure_is_traced_to_the_most_basic_fixture_that_failed_too(tmp_path):
    for name, bases, code in (("a", "", 1), ("b", "a", 1), ("c", "ok, b", 1), ("ok", "a", 0)):
        write_fixture(tmp_path, f"builds_on: [{bases}]\nsteps: [{{run: exit {code}}}]", name)
    found = results(tmp_path, "--markdown", tmp_path / "report.md")
    assert [result["follows"] for result in found.values()] == [None, "a", "a", None]
    assert "may follow from a" in (tmp_path / "report.md").read_text()


@pytest.mark.parametrize(
    ("redirection", "code", "said"),
    [(">&-", 0, ""), ("1</dev/null", 2, "asc: cannot go on: [Errno 9] Bad file descriptor\n")],
)
def test_a_standard_output_that_takes_nothing_gives_no_traceback(redirection, code, said):
    argv = ["sh", "-c", f'"$@" {redirection}', "sh", *ASC, "run", "--fixture", "output-exact"]
    done = subprocess.run(argv, env=environment(), capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (code, said)
