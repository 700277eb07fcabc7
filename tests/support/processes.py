"""Finds the processes of one test, to show that they have ended. It signals none."""

import contextlib
import time

import psutil


def mentioning(text):
    """The live processes that have `text`, a path of the test's own, in their arguments or HOME."""
    found = []
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error):
            in_arguments = any(str(text) in word for word in process.cmdline())
            if in_arguments or str(text) in process.environ().get("HOME", ""):
                found.append(process)
    return found


def is_alive(pid):
    try:
        return psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def eventually(condition, seconds=60):
    """Poll until `condition` returns something true, and return its last answer."""
    deadline = time.monotonic() + seconds
    while not (answer := condition()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return answer
