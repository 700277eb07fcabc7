"""Keeps hold of processes that lose their parent. This is the only help that needs Linux.

As a subreaper, `asc` becomes the parent of whatever a runner leaks, however well it hid, and can
end it after the run. Elsewhere, or with ASC_PORTABLE set, only the workers' trees are ended.
"""

import contextlib
import os
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Callable, Iterator

from agent_shell_contract.processes.unreadable import unless_unreadable

_PR_SET_CHILD_SUBREAPER = 36

_own: weakref.WeakValueDictionary[int, subprocess.Popen[bytes]] = weakref.WeakValueDictionary()
_lock = threading.Lock()
_adopting = threading.Event()


def own_child(start: Callable[[], subprocess.Popen[bytes]]) -> subprocess.Popen[bytes]:
    """Start a child whose exit status must not be taken for an orphan's and thrown away."""
    with _lock:
        process = start()
        _own[process.pid] = process
    return process


def own_children() -> set[int]:
    """Those that have not been collected, so that their numbers are still theirs."""
    with _lock:
        return {pid for pid, process in _own.items() if process.returncode is None}


def adopting() -> bool:
    return _adopting.is_set()


def is_adopted(pid: int, parent: int) -> bool:
    """Whether a process is a child of ours that we did not start."""
    with _lock:
        return parent == os.getpid() and pid not in _own


@contextlib.contextmanager
def adopted() -> Iterator[None]:
    """Adopt orphans while this lasts, and then end every descendant that is left."""
    # Children that were here before (`server & exec asc`, `asc > >(tee log)`) are not ours, and
    # their orphans could not be told from a runner's.
    if os.environ.get("ASC_PORTABLE") or _has_children() or not _set_subreaper(True):
        yield
        return
    _adopting.set()
    threading.Thread(target=_reap_while_adopting, daemon=True).start()
    try:
        yield
    finally:
        _adopting.clear()
        end_descendants()
        _set_subreaper(False)


def end_descendants() -> None:
    """Kill all that this process started, directly or not."""
    deadline = time.monotonic() + 5
    while _reap() and time.monotonic() < deadline:
        import psutil

        with unless_unreadable():
            if not (descendants := psutil.Process().children(recursive=True)):
                return
            for process in descendants:
                with unless_unreadable():
                    process.kill()
        time.sleep(0.01)


def _set_subreaper(on: bool) -> bool:
    if sys.platform == "linux":
        import ctypes

        return not ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, int(on), 0, 0, 0)
    return False


def _has_children() -> bool:
    if sys.platform == "linux":
        try:
            os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        except ChildProcessError:
            return False
    return True


def _reap() -> bool:
    """Collect the children that have ended, and say whether others may be left."""
    if sys.platform == "linux":
        with contextlib.suppress(ChildProcessError), _lock:
            while ended := os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT):
                process = _own.get(ended.si_pid)
                if process is None or process.returncode is not None:
                    os.waitpid(ended.si_pid, os.WNOHANG)
                elif process.poll() is None:
                    break  # Another thread is collecting it.
    return _has_children()


def _reap_while_adopting() -> None:
    # A zombie still counts as a member of its process group, and runners wait for those to empty.
    while _adopting.is_set():
        _reap()
        time.sleep(0.02)
