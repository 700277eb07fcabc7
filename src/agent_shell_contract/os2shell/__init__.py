"""The one place that chooses a shell from the platform.

Both functions match exactly, never raise, have no fallback, and read no variable or file.
"""

import sys
from collections.abc import Mapping
from enum import StrEnum
from types import MappingProxyType

__all__ = ["OS_TO_SHELL", "Shell", "VirtualOS", "get_os_platform", "resolve_shell"]


class VirtualOS(StrEnum):
    WINDOWS = "windows"
    MACOS = "macos"
    LINUX = "linux"


class Shell(StrEnum):
    POWERSHELL = "pwsh.exe"
    ZSH = "/bin/zsh"
    BASH = "/bin/bash"


OS_TO_SHELL: Mapping[VirtualOS, Shell] = MappingProxyType(
    {
        VirtualOS.WINDOWS: Shell.POWERSHELL,
        VirtualOS.MACOS: Shell.ZSH,
        VirtualOS.LINUX: Shell.BASH,
    }
)

_RAW_TO_VIRTUAL = {"win32": VirtualOS.WINDOWS, "darwin": VirtualOS.MACOS, "linux": VirtualOS.LINUX}


def get_os_platform(raw_os: object = None) -> VirtualOS | None:
    """Translate a `sys.platform` value, by default this machine's; None if it is unknown."""
    if raw_os is None:
        raw_os = sys.platform
    return _RAW_TO_VIRTUAL.get(raw_os) if isinstance(raw_os, str) else None


def resolve_shell(virtual_os: object = None) -> Shell | None:
    """Return the shell of a `VirtualOS`, and None for anything else, a plain string too."""
    return OS_TO_SHELL[virtual_os] if isinstance(virtual_os, VirtualOS) else None
