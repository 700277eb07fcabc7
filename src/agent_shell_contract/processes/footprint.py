"""Measures how much a process and its present descendants grow."""

import sys
import threading
from collections.abc import Callable

import psutil

from agent_shell_contract.processes.unreadable import unless_unreadable

_SAMPLE_SECONDS = 0.01


def _memory(process: psutil.Process) -> int:
    return process.memory_info().rss


def _descriptors(process: psutil.Process) -> int:
    if sys.platform == "win32":
        return process.num_handles()
    return process.num_fds()


class Footprint:
    """Watches the processes that exist when it is made, so not the commands run after that.

    Growth is that of the one process that grew most.
    """

    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._processes = self._tree()
        self._threads = self._measure(psutil.Process.num_threads)
        self._memory = self._measure(_memory)
        self._descriptors = self._measure(_descriptors)
        self.peak_bytes = 0
        self._done = threading.Event()
        self._sampler = threading.Thread(target=self._sample, daemon=True)
        self._sampler.start()

    def stop(self) -> None:
        self._done.set()
        self._sampler.join()

    def descriptors(self) -> int:
        return self._growth(_descriptors, self._descriptors)

    def threads(self) -> int:
        return self._growth(psutil.Process.num_threads, self._threads)

    def processes(self) -> int:
        return len(self._tree()) - len(self._processes)

    def _tree(self) -> list[psutil.Process]:
        with unless_unreadable():
            root = psutil.Process(self._pid)
            return [root, *root.children(recursive=True)]
        return []

    def _measure(self, gauge: Callable[[psutil.Process], int]) -> dict[int, int]:
        readings = {}
        for process in self._processes:
            with unless_unreadable():  # It has ended.
                readings[process.pid] = gauge(process)
        return readings

    def _growth(self, gauge: Callable[[psutil.Process], int], before: dict[int, int]) -> int:
        now = self._measure(gauge)
        return max((now[pid] - before[pid] for pid in now.keys() & before.keys()), default=0)

    def _sample(self) -> None:
        last = False
        while not last:
            last = self._done.wait(_SAMPLE_SECONDS)
            self.peak_bytes = max(self.peak_bytes, self._growth(_memory, self._memory))
