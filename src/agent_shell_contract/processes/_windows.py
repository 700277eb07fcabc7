"""Process trees on Windows: a Job Object, which nothing started inside it can leave."""

import ctypes
import msvcrt
import os
import subprocess
import sys
import time
import weakref
from collections.abc import Mapping, Sequence
from ctypes import wintypes

from agent_shell_contract.processes.tree import Tree

assert sys.platform == "win32"

_CREATE_SUSPENDED = 0x4
_BASIC_ACCOUNTING = 1
_EXTENDED_LIMITS = 9
_KILL_ON_JOB_CLOSE = 0x2000
_CONSOLE_SECONDS = 0.25

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = wintypes.HANDLE
_ntdll = ctypes.WinDLL("ntdll")


class _Accounting(ctypes.Structure):
    _fields_ = (
        ("times", ctypes.c_int64 * 4),
        ("page_faults", wintypes.DWORD),
        ("total_processes", wintypes.DWORD),
        ("active_processes", wintypes.DWORD),
        ("terminated_processes", wintypes.DWORD),
    )


class _BasicLimits(ctypes.Structure):
    _fields_ = (
        ("time_limits", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set", ctypes.c_size_t * 2),
        ("active_process_limit", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("classes", wintypes.DWORD * 2),
    )


class _Limits(ctypes.Structure):
    _fields_ = (
        ("basic", _BasicLimits),
        ("io_counters", ctypes.c_uint64 * 6),
        ("memory", ctypes.c_size_t * 4),
    )


def _checked(result: int | None) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result


def launch(
    argv: Sequence[str],
    *,
    env: Mapping[str, str],
    tag_name: str,
    cwd: str | None = None,
    stdin: int = subprocess.PIPE,
    stderr: int = subprocess.PIPE,
) -> tuple[subprocess.Popen[bytes], Tree]:
    """Start a program on pipes as the root of a tree. `tag_name` is set in its environment."""
    tree = JobTree()
    # Suspended, so that it is in the job before it can start anything. With a console of its own,
    # so that the user's Ctrl-C reaches `asc` alone.
    process = subprocess.Popen(
        argv,
        bufsize=0,
        cwd=cwd,
        env={**env, tag_name: os.urandom(12).hex()},
        stdin=stdin,
        stdout=subprocess.PIPE,
        stderr=stderr,
        creationflags=_CREATE_SUSPENDED | subprocess.CREATE_NO_WINDOW,
    )
    handle = wintypes.HANDLE(int(process._handle))  # type: ignore[attr-defined]
    try:
        _checked(_kernel.AssignProcessToJobObject(tree.job, handle))
        if status := _ntdll.NtResumeProcess(handle):
            raise ctypes.WinError(_ntdll.RtlNtStatusToDosError(status))
    except OSError:
        process.kill()
        process.communicate()
        raise
    return process, tree


def wait_readable(descriptor: int, timeout: float | None) -> bool:
    """Wait until a read would not block. Windows cannot wait on a pipe, so this polls."""
    deadline = float("inf") if timeout is None else time.monotonic() + timeout
    pipe, waiting = wintypes.HANDLE(msvcrt.get_osfhandle(descriptor)), wintypes.DWORD()
    pause = 0.0
    # The peek fails at the end of input, where a read does not block either.
    while _kernel.PeekNamedPipe(pipe, None, 0, None, ctypes.byref(waiting), None):
        if waiting.value:
            break
        if time.monotonic() >= deadline:
            return False
        time.sleep(pause)
        pause = min(pause * 2 + 0.0001, 0.02)
    return True


class JobTree(Tree):
    def __init__(self) -> None:
        self.job = wintypes.HANDLE(_checked(_kernel.CreateJobObjectW(None, None)))
        weakref.finalize(self, _kernel.CloseHandle, self.job)
        # With this limit the tree ends even when we are killed ourselves.
        limits = _Limits(_BasicLimits(flags=_KILL_ON_JOB_CLOSE))
        _checked(
            _kernel.SetInformationJobObject(
                self.job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
            )
        )

    def survey(self) -> None:
        """The job keeps its own list."""

    def root_ended(self) -> bool:
        # The console's host is in the job too, and leaves a moment after its last user.
        self._wait(time.monotonic() + _CONSOLE_SECONDS)
        return self._lives()

    def _ask(self) -> bool:
        return False

    def _force(self) -> bool:
        lived = self._lives()
        _checked(_kernel.TerminateJobObject(self.job, 1))
        return lived

    def _lives(self) -> bool:
        counts = _Accounting()
        _checked(
            _kernel.QueryInformationJobObject(
                self.job, _BASIC_ACCOUNTING, ctypes.byref(counts), ctypes.sizeof(counts), None
            )
        )
        return bool(counts.active_processes)
