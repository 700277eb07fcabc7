import subprocess
import sys

import pytest
from support.command import environment

from agent_shell_contract.os2shell import (
    OS_TO_SHELL,
    Shell,
    VirtualOS,
    get_os_platform,
    resolve_shell,
)


@pytest.mark.parametrize(
    ("raw", "system", "shell"),
    [
        ("win32", "windows", "pwsh.exe"),
        ("darwin", "macos", "/bin/zsh"),
        ("linux", "linux", "/bin/bash"),
    ],
)
def test_each_known_platform_has_its_shell(raw, system, shell, monkeypatch):
    assert get_os_platform(raw) is VirtualOS(system)
    assert resolve_shell(get_os_platform(raw)) is Shell(shell)
    monkeypatch.setenv("SHELL", "/bin/fish")
    monkeypatch.setattr(sys, "platform", raw)
    assert resolve_shell(get_os_platform()) == shell


@pytest.mark.parametrize("raw", ["Linux", "", "freebsd", "linux2", " linux", "windows", 0, [], {}])
def test_any_other_platform_is_unknown(raw):
    assert get_os_platform(raw) is None


@pytest.mark.parametrize("value", [None, "win32", "Linux", "", 3, [], Shell.BASH])
def test_there_is_no_fallback_shell(value):
    assert resolve_shell(value) is None


def test_resolving_never_detects():
    assert resolve_shell() is None


def test_the_map_is_read_only():
    with pytest.raises(TypeError):
        OS_TO_SHELL[VirtualOS.LINUX] = Shell.ZSH


def test_it_needs_only_the_standard_library():
    code = "import agent_shell_contract.os2shell"
    assert subprocess.run([sys.executable, "-S", "-c", code], env=environment()).returncode == 0
