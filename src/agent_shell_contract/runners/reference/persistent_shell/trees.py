"""Tells one command's processes from the others that share its shell and terminal."""

import contextlib
import os
import sys
from collections.abc import Callable, Sequence

import psutil

from agent_shell_contract.processes._posix import SessionTree

assert sys.platform != "win32"


class SparingTree(SessionTree):
    """A session and all that carries a tag, without the processes that `spares` picks."""

    def __init__(
        self,
        leader: int,
        reaped: Callable[[], bool],
        tag: tuple[str, str],
        spares: Callable[[psutil.Process], bool],
    ) -> None:
        super().__init__(leader, reaped, *tag)
        self._spares = spares

    def is_empty(self) -> bool:
        self.survey()
        return not self._lives()

    def _sessions(self, pids: Sequence[int]) -> dict[int, int]:
        sessions = {}
        for pid, session in super()._sessions(pids).items():
            with contextlib.suppress(psutil.Error):
                if not self._spares(psutil.Process(pid)):
                    sessions[pid] = session
        return sessions


class EarlierProcesses:
    """What earlier commands left running. Make it just before a command begins."""

    def __init__(self, session: int, shell: int, tag: tuple[str, str]) -> None:
        self._shell = shell
        self._tag = tag
        self._present: set[psutil.Process] = set()
        with contextlib.suppress(psutil.Error):
            self._present.update(psutil.Process(shell).children())
        for pid in psutil.pids():
            with contextlib.suppress(OSError, psutil.Error):
                if os.getsid(pid) == session:
                    self._present.add(psutil.Process(pid))

    def include(self, process: psutil.Process) -> bool:
        """Say whether it was there before, or has since been started by one that was."""
        name, value = self._tag
        with contextlib.suppress(psutil.AccessDenied):
            if process.environ().get(name, value) != value:
                return True
        ancestor: psutil.Process | None = process
        while ancestor and ancestor.pid != self._shell:
            if ancestor in self._present:
                return True
            ancestor = ancestor.parent()
        return False
