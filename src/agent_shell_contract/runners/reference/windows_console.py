"""Has a shell on Windows write UTF-8.

Shells write in their console's code page, even to a pipe, and a legacy one has `?` for most of
Unicode, which no decoding brings back. Only a process on that console can change the page. So a
small one goes first, which works for every shell and leaves the command's text alone.
"""

import sys
from collections.abc import Sequence

from agent_shell_contract.dialects import windows_command_line

_FIRST = """
import ctypes, subprocess, sys
kernel = ctypes.windll.kernel32
kernel.SetConsoleCP(65001)
kernel.SetConsoleOutputCP(65001)
code = subprocess.call(sys.argv[1], stdin=0, stdout=1, stderr=2)
kernel.ExitProcess(ctypes.c_uint(code))
"""


def in_utf8(argv: Sequence[str]) -> list[str]:
    """Return arguments that run the shell's on a UTF-8 console, with the same exit code."""
    # A virtual environment's python.exe would put the command in a job of its own.
    python = getattr(sys, "_base_executable", sys.executable)
    return [python, "-I", "-S", "-c", _FIRST, windows_command_line(argv)]
