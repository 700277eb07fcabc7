"""Which variables and signals of `asc`'s reach the runner."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import needs, toys
from support.command import ASC, asc, environment, unruly, verdict, write_fixture

ADAPTERS = pytest.mark.parametrize("adapter", [[], unruly()], ids=["built-in", "command"])


@ADAPTERS
def test_a_locale_that_is_not_installed_draws_no_warning_from_the_shell(tmp_path, adapter):
    body = "steps: [{run: echo hi, expect: {stdout: hi, stderr: ''}}]"
    result = verdict(tmp_path, body, *adapter, env={"LC_ALL": "tlh_QO.UTF-8"})
    assert result["status"] == "pass", result["message"]


@ADAPTERS
def test_the_users_git_settings_and_repository_are_out_of_reach(tmp_path, adapter):
    needs.program("git")
    (tmp_path / "git").mkdir()
    for name in ("git/config", ".gitconfig"):
        (tmp_path / name).write_text("[core]\neditor = theirs\n")
    body = """
        steps:
          - run: git init -q && git config --global user.name me && git var GIT_EDITOR
            expect: {stdout: {lacks: theirs}}
          - check: {files: {.git: {exists: true}}}
    """
    env = {"HOME": tmp_path, "XDG_CONFIG_HOME": tmp_path, "EDITOR": "plain"}
    env |= {"GIT_EDITOR": "theirs", "GIT_DIR": tmp_path / "repository"}
    result = verdict(tmp_path, body, *adapter, env=env)
    assert result["status"] == "pass", result["message"]
    assert "me" not in (tmp_path / ".gitconfig").read_text()


def test_a_fixture_may_bring_git_settings_of_its_own(tmp_path):
    needs.program("git")
    body = """
        files: {.gitconfig: "[core]\\neditor = mine"}
        host_env: {HOME: "${{ workspace }}"}
        steps: [{run: git config core.editor, expect: {stdout: mine}}]
    """
    assert verdict(tmp_path, body)["status"] == "pass"


@pytest.mark.parametrize(
    "setting",
    [
        "signal(SIGCHLD, SIG_IGN)",
        "pthread_sigmask(SIG_BLOCK, [SIGTERM, SIGINT, SIGHUP])",
        "[signal(number, SIG_IGN) for number in (SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1)]",
    ],
)
def test_signals_that_asc_found_ignored_or_blocked_are_not_blamed_on_the_runner(setting):
    script = f"import os, sys; from signal import *; {setting}; os.execv(sys.argv[1], sys.argv[1:])"
    argv = [sys.executable, "-c", script, *ASC, "run", "--tag", "signal", "--tag", "exit"]
    done = subprocess.run(argv, env=environment(), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("kind", ["built in", "program", "profile"])
def test_env_passes_a_variable_on_or_sets_one(tmp_path, kind):
    adapter = {"built in": [], "program": unruly(), "profile": toys.agent(tmp_path)}[kind]
    body = """
        host_env: {ASC_BOTH: fixture}
        steps:
          - run: echo "$XDG_DATA_DIRS,$ASC_SET,$ASC_BOTH"
            expect: {output: "/mine,a=b,fixture"}
    """
    flags = ["--env=XDG_DATA_DIRS", "--env=ASC_SET=a=b", "--env=ASC_BOTH=flag"]
    # The profile's own wins, or else the toy would find no model.
    flags += ["--env=MODEL_URL=http://127.0.0.1:9"]
    result = verdict(tmp_path, body, *adapter, *flags, env={"XDG_DATA_DIRS": "/mine"})
    assert result["status"] == "pass", result["message"]


def test_a_slip_in_env_is_named():
    unset = asc("run", "--fixture=output-exact", "--env=ASC_NOT_SET")
    assert unset.returncode == 0
    assert "--env ASC_NOT_SET is not set" in unset.stdout
    nameless = asc("run", "--fixture=output-exact", "--env==x")
    assert nameless.returncode == 2
    assert "NAME or NAME=VALUE" in nameless.stderr


NEEDY = {
    "at import": "os.environ['XDG_DATA_DIRS']\nMine = Reference",
    "at open": "class Mine(Reference):\n"
    "    def open(self, request):\n"
    "        return os.environ['XDG_DATA_DIRS'] and super().open(request)",
    "in a function": "def Mine(command, timeout):\n"
    "    os.environ['XDG_DATA_DIRS']\n"
    "    return subprocess.run(command, shell=True, capture_output=True)",
}


@pytest.mark.parametrize("command", ["run --fixture=output-exact", "try echo", "detect"])
@pytest.mark.parametrize("where", NEEDY)
def test_an_adapter_that_misses_a_variable_is_told_of_env(tmp_path, where, command):
    (tmp_path / "needy.py").write_text(
        "import os, subprocess\n"
        "from agent_shell_contract.runners.reference.fresh_shell import"
        f" SubprocessReference as Reference\n{NEEDY[where]}\n"
    )
    flags, env = [*command.split(), "--adapter=needy.py:Mine"], {"XDG_DATA_DIRS": "/mine"}
    done = asc(*flags, cwd=tmp_path, env=env)
    assert done.returncode != 0
    assert "--env NAME" in " ".join((done.stdout + done.stderr).split())
    if command.startswith("run"):
        assert asc(*flags, "--env=XDG_DATA_DIRS", cwd=tmp_path, env=env).returncode == 0


def test_a_worker_finds_packages_in_the_users_home_and_commands_are_not_led_there(tmp_path):
    python = sys._base_executable  # A virtual environment has no packages of the user's.
    env = environment(HOME=tmp_path, PYTHONPATH=os.pathsep.join(filter(None, sys.path)))
    for name in ("PYTHONUSERBASE", "PYTHONNOUSERSITE"):
        env.pop(name, None)
    ask = [python, "-c", "import site; print(site.USER_SITE)"]
    (site := Path(subprocess.check_output(ask, env=env, text=True).strip())).mkdir(parents=True)
    # As an editable install does it, which no entry of sys.path can stand in for.
    (site / "mine.pth").write_text("import sys; sys.modules['hooked'] = sys\n")
    (tmp_path / "mine.py").write_text(
        "import hooked\n"
        "from agent_shell_contract.runners.reference.fresh_shell import SubprocessReference as Mine"
    )
    fixture = write_fixture(tmp_path, "steps: [{run: env, expect: {stdout: {lacks: USERBASE}}}]")
    argv = [python, *ASC[1:], "run", fixture, "--adapter=mine.py:Mine"]
    done = subprocess.run(argv, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
