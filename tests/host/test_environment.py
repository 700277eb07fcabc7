"""What `asc` inherited does not reach the runner, unless a fixture asks for it."""

import subprocess
import sys

import pytest
from support import needs
from support.command import ASC, environment, unruly, verdict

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
