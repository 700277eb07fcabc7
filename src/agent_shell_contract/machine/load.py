"""Measures whether this machine gives the runner a fair chance: pauses, load and resources."""

import contextlib
import os
import subprocess
import sys
import threading
import time
from collections import deque
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple, Self

import psutil

from agent_shell_contract.dialects import dialect_of, invocation, shell_argv, windows_command_line
from agent_shell_contract.machine import resources
from agent_shell_contract.processes import orphans

#: A machine is fit for a fixture's own times while work takes at most this many times as long as
#: on a free core.
FIT_SLOWDOWN = 10
CORES = os.cpu_count() or 1
# Of one core.
_IDLE_PERCENT = 40
_PAUSE_SECONDS = 0.5
_BEAT_SECONDS = 0.1
_SAMPLE_SECONDS = 1
_RECENT_SECONDS = 3
_PYTHON = (sys.executable, "-I", "-S", "-c")
# Longer than a time slice: the kernel lets a process that has just woken go first.
_WORK = """
import time
began, used = time.monotonic(), time.process_time()
while time.process_time() - used < 0.02:
    pass
print(time.monotonic() - began, time.process_time() - used)
"""


class _Sample(NamedTuple):
    ended: float
    seconds: float
    cpu_seconds: float


class Machine:
    """Watches while it is entered. Each `since` is a reading of `time.monotonic`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._done = threading.Event()
        self._lock = threading.Lock()
        self._clocks = _clocks()
        #: When each ended, and its length.
        self._pauses: deque[tuple[float, float]] = deque(maxlen=2000)
        self._core_idle = False
        self._last_shortage = (float("-inf"), "")
        self._samples: deque[_Sample] = deque(maxlen=2000)

    def __enter__(self) -> Self:
        for watch in (self._keep_beating, self._keep_sampling):
            threading.Thread(target=watch, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()

    def paused(self, since: float, stretch: float = 1) -> bool:
        """Say whether `asc` was stopped, as by Ctrl-Z, a closed lid or a frozen container.

        Where all times were stretched, so is the pause that is too short to matter.
        """
        self._beat()  # The heartbeat's thread may not have had its turn since.
        with self._lock:
            lost = sum(seconds for ended, seconds in self._pauses if ended >= since)
        return lost > _PAUSE_SECONDS * stretch

    def slowdown(self, since: float) -> float:
        """How many times as long work has taken as on a free core."""
        since -= _SAMPLE_SECONDS
        if len(self._samples_since(since)) < 2:
            self._sample()
        return _slowdown(self._samples_since(since))

    def recent_slowdown(self) -> float:
        """It counts back from the last sample, since a pause or starvation leaves no new ones."""
        with self._lock:
            last = self._samples[-1].ended if self._samples else 0
        return _slowdown(self._samples_since(last - _RECENT_SECONDS))

    def claim_idle_core(self) -> bool:
        """Say whether a core has just been idle. Only the first to ask is told so."""
        with self._lock:
            idle, self._core_idle = self._core_idle, False
        return idle

    def shortage(self, since: float) -> str:
        """Name what the machine has been out of, if anything."""
        self._note(resources.shortage(self._folder))
        when, what = self._last_shortage
        return what if when >= since else ""

    def shell_seconds(self, shell: str, at_most: float) -> float:
        """How long the shell takes to run a trivial program, with no runner in between."""
        argv = shell_argv(shell, invocation(dialect_of(shell), [*_PYTHON, "pass"]))
        began = time.monotonic()
        # A runner may pick a shell that only it can start.
        with contextlib.suppress(OSError):
            child = self._start(windows_command_line(argv) if sys.platform == "win32" else argv)
            with child, contextlib.suppress(subprocess.TimeoutExpired):
                try:
                    child.wait(at_most)
                finally:
                    child.kill()
        return time.monotonic() - began

    def _keep_beating(self) -> None:
        while not self._done.wait(_BEAT_SECONDS):
            self._beat()
            self._core_idle = (100 - psutil.cpu_percent()) * CORES > _IDLE_PERCENT

    def _beat(self) -> None:
        slowdown = max(self.recent_slowdown(), FIT_SLOWDOWN)
        with self._lock:
            before, self._clocks = self._clocks, _clocks()
            steady, wall, cpu = (now - then for now, then in zip(self._clocks, before, strict=True))
            # Though nothing has stopped, this thread may wait for a core, and for what the others
            # compute. The steady clock stands still while the machine sleeps.
            waited = (_PAUSE_SECONDS / FIT_SLOWDOWN + cpu) * slowdown
            if max(steady, wall) > waited:
                self._pauses.append((self._clocks[0], max(steady, wall)))

    def _keep_sampling(self) -> None:
        while not self._done.wait(_SAMPLE_SECONDS):
            self._sample()
            self._note(resources.disk_shortage(self._folder))

    def _sample(self) -> None:
        began = time.monotonic()
        try:
            seconds, cpu_seconds = map(
                float, self._start([*_PYTHON, _WORK]).communicate()[0].split()
            )
        except (OSError, ValueError) as error:  # It could not start, or was killed.
            self._note(resources.shortage_behind(error))
            return
        if not self.paused(began):
            with self._lock:
                self._samples.append(_Sample(time.monotonic(), seconds, cpu_seconds))

    def _samples_since(self, since: float) -> list[_Sample]:
        with self._lock:
            return list(takewhile(lambda sample: sample.ended >= since, reversed(self._samples)))

    def _note(self, shortage: str) -> None:
        if shortage:
            self._last_shortage = (time.monotonic(), shortage)

    def _start(self, command: str | list[str]) -> subprocess.Popen[bytes]:
        # In a session of its own like a runner's commands, since Linux shares the CPU by session.
        return orphans.own_child(
            lambda: subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        )


def _clocks() -> tuple[float, float, float]:
    return time.monotonic(), time.time(), time.process_time()


def _slowdown(samples: list[_Sample]) -> float:
    cpu_seconds = sum(sample.cpu_seconds for sample in samples)
    return sum(sample.seconds for sample in samples) / cpu_seconds if cpu_seconds else 1
