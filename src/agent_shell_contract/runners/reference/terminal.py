"""A command on a pseudo-terminal of its own, through pexpect."""

import os
import signal
import sys
from collections.abc import Mapping, Sequence

import pexpect

from agent_shell_contract.processes._posix import SessionTree, new_tag
from agent_shell_contract.runners.reference.execution import TAG_NAME, Execution

assert sys.platform != "win32"

_END_OF_FILE = "\x04"


def restore_signals() -> None:
    """Undo what Python ignores, as `subprocess` does for its children and pexpect does not."""
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)


class OnTerminal(Execution):
    def __init__(self, argv: Sequence[str], cwd: str, env: Mapping[str, str]) -> None:
        tag = new_tag()
        if not os.path.isdir(cwd):  # pexpect would find out only in the child.
            raise NotADirectoryError(f"no such folder: {cwd}")
        try:
            child = pexpect.spawn(
                argv[0],
                list(argv[1:]),
                cwd=cwd,
                env={**env, TAG_NAME: tag},
                preexec_fn=restore_signals,
            )
        except pexpect.ExceptionPexpect as error:
            raise OSError(str(error)) from error
        assert child.pid
        self._child = child
        self._in_line = False
        tree = SessionTree(child.pid, lambda: child.terminated, TAG_NAME, tag)
        super().__init__(tree, [os.dup(child.child_fd)], os.dup(child.child_fd))

    def send(self, text: str) -> None:
        self._in_line = bool(text) and not text.endswith("\n")
        super().send(text)

    def end_input(self) -> None:
        # A terminal's input cannot be closed. Ctrl-D means its end, but only at a line's start.
        super().send(_END_OF_FILE * (2 if self._in_line else 1))

    def _reap(self) -> int:
        child = self._child
        child.wait()
        child.ptyproc.delayafterclose = 0  # type: ignore[attr-defined]
        child.close()
        return -child.signalstatus if child.signalstatus else child.exitstatus or 0
