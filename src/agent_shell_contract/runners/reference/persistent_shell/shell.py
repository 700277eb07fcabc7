"""One shell on one terminal, from its start to the end of all that it started."""

import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

import pexpect
import psutil

from agent_shell_contract.dialects import dialect_of, shell_argv
from agent_shell_contract.processes import wait_readable
from agent_shell_contract.processes._posix import new_tag
from agent_shell_contract.protocol import RunRequest
from agent_shell_contract.runners.reference.capture import BoundedText, Capture
from agent_shell_contract.runners.reference.execution import GRACE_SECONDS, TAG_NAME
from agent_shell_contract.runners.reference.persistent_shell.scripts import Scripts
from agent_shell_contract.runners.reference.persistent_shell.trees import (
    EarlierProcesses,
    SparingTree,
)
from agent_shell_contract.runners.reference.terminal import restore_signals

assert sys.platform != "win32"

_COMMAND_TAG_NAME = "ASC_REFERENCE_COMMAND"
# A new shell must not take these over from an old one.
_NOT_CARRIED = (_COMMAND_TAG_NAME, "SHLVL", "_")
_START_SECONDS = 60
# How often to look whether the keeper is still there to report.
_LOOK_SECONDS = 0.1


@dataclass(frozen=True)
class Surroundings:
    """What is carried over to a job, and to the next shell when this one ends."""

    cwd: str
    env: Mapping[str, str]


class _Screen(Capture):
    def clear(self) -> None:
        self.snapshot(complete=False)
        with self._lock:
            self._kept = BoundedText()


class Shell:
    def __init__(self, program: str, surroundings: Surroundings) -> None:
        #: As they were after the last command that finished.
        self.surroundings = surroundings
        self._tag = (TAG_NAME, new_tag())
        self._folder = Path(tempfile.mkdtemp(prefix=".pty-reference-", dir=Path.home()))
        self._go, self._reports = self._pipe("go"), self._pipe("reports")
        self._unread = b""
        self._pid = 0
        self._ended = False
        self._scripts = Scripts(dialect_of(program), self._folder)
        argv = shell_argv(program, self._scripts.keeper())
        env = {name: text for name, text in surroundings.env.items() if name not in _NOT_CARRIED}
        try:
            self._keeper = pexpect.spawn(
                argv[0],
                [*argv[1:], "keeper", *shell_argv(program, self._scripts.loop())],
                cwd=surroundings.cwd,
                env={**env, TAG_NAME: self._tag[1]},
                preexec_fn=restore_signals,
            )
        except (pexpect.ExceptionPexpect, OSError, ValueError) as error:
            self._remove_files()
            raise OSError(str(error)) from error
        assert self._keeper.pid
        self._leader = self._keeper.pid
        # Read at all times: a full terminal would freeze whatever writes to it.
        self._screen = _Screen(os.dup(self._keeper.child_fd))
        self._everything = self._tree(self._tag, lambda process: process.pid == self._leader)

    def await_start(self) -> None:
        if self.wait(time.monotonic() + _START_SECONDS) is None or self._ended:
            raise OSError(f"the shell did not start: {self.output()[0].strip()}")

    def is_ready(self) -> bool:
        """Say whether it can take a command. It may have been killed while it was idle."""
        if not self._ended:
            self.wait(0)
        return not self._ended

    def begin(self, request: RunRequest, cwd: str) -> None:
        tag = (_COMMAND_TAG_NAME, new_tag())
        if request.stdin is not None:
            self._write("stdin", request.stdin)
        self._write("step", self._scripts.step(request, cwd, tag))
        self._command = self._tree(tag, EarlierProcesses(self._leader, self._pid, tag).include)
        self._screen.clear()
        os.write(self._go, b"\n")

    def wait(self, deadline: float) -> int | None:
        """Return the command's exit code, or the shell's if that ended. None at the deadline."""
        while b"\n" not in self._unread:
            left = deadline - time.monotonic()
            if wait_readable(self._reports, max(0, min(left, _LOOK_SECONDS))):
                self._unread += os.read(self._reports, 4096)
            elif not self._keeper.isalive():  # As after `kill 0`.
                self._ended = True
                return self._keeper.exitstatus or 128 + (self._keeper.signalstatus or 0)
            elif left <= 0:
                return None
        line, _, self._unread = self._unread.partition(b"\n")
        event, status, *pid = line.split()
        if event == b"ready":
            self._pid = int(pid[0])
            self._note_surroundings()
        else:
            self._ended = True
        return int(status)

    def output(self) -> tuple[str, bool]:
        """Return what was written since the command began, and whether it was cut."""
        return self._screen.snapshot(complete=True)

    def end_command(self) -> None:
        """End the command's whole tree, politely first.

        The shell goes with it. Nothing less is sure to stop `while true; do make; done`, and to
        keep the second half of `make; deploy` from running.
        """
        self._ended = True
        self._command.end(GRACE_SECONDS)

    def left_strays(self) -> bool:
        return not self._everything.is_empty()

    def close(self) -> None:
        # The keeper goes last, or its SIGHUP would cut short the others' cleaning up.
        self._everything.end(GRACE_SECONDS)
        self._tree(self._tag, lambda _process: False).end()
        self._keeper.ptyproc.delayafterclose = 0  # type: ignore[attr-defined]
        self._keeper.wait()
        self._keeper.close()
        self._remove_files()

    def _tree(self, tag: tuple[str, str], spares: Callable[[psutil.Process], bool]) -> SparingTree:
        return SparingTree(self._leader, lambda: self._keeper.terminated, tag, spares)

    def _note_surroundings(self) -> None:
        cwd, *variables = os.fsdecode((self._folder / "state").read_bytes()).split("\0")
        env = dict(variable.split("=", 1) for variable in variables if "=" in variable)
        self.surroundings = Surroundings(cwd or self.surroundings.cwd, env or self.surroundings.env)

    def _pipe(self, name: str) -> int:
        os.mkfifo(self._folder / name)
        # Open for both, so that neither side ever waits for the other to open it.
        return os.open(self._folder / name, os.O_RDWR)

    def _write(self, name: str, text: str) -> None:
        path = self._folder / name
        # A new file each time: something left running may still be reading the old one.
        path.unlink(missing_ok=True)
        path.write_bytes(text.encode("utf-8", "replace"))

    def _remove_files(self) -> None:
        os.close(self._go)
        os.close(self._reports)
        shutil.rmtree(self._folder, ignore_errors=True)
