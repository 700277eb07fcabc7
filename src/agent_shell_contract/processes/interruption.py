"""Lets a signal stop the waiting, but never the clean-up or the writing of reports."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

_ALWAYS = ("SIGINT", "SIGTERM", "SIGBREAK")
_UNLESS_IGNORED = ("SIGHUP", "SIGQUIT")
# Ignored, the first loses children's exit codes. Handled, the others would recur for ever.
_TO_DEFAULT = ("SIGCHLD", "SIGTTIN", "SIGTTOU")
# Python ignores these, and `subprocess` restores them for its children.
_PYTHONS_OWN = ("SIGPIPE", "SIGXFSZ")


class Interruption:
    """Takes over the process's signals. Enter it before starting any thread or child.

    Children inherit an ignored or blocked signal but not a handled one, and a runner must not be
    blamed for how `asc` was started, as by `nohup`.
    """

    def __init__(self) -> None:
        self.happened = False
        self._allowed = False
        self._before: dict[int, Any] = {}

    def __enter__(self) -> Self:
        if threading.current_thread() is not threading.main_thread():
            return self
        # On Windows the enumeration also has console events, which take no handler.
        for number in filter(signal.valid_signals().__contains__, signal.Signals):
            name, ignored = number.name, signal.getsignal(number) == signal.SIG_IGN
            if name in _ALWAYS or (name in _UNLESS_IGNORED and not ignored):
                self._before[number] = signal.signal(number, self._handle)
            elif ignored and name not in _PYTHONS_OWN:
                handler = signal.SIG_DFL if name in _TO_DEFAULT else lambda *_: None
                self._before[number] = signal.signal(number, handler)
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_SETMASK, ())
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._before.items():
            signal.signal(number, handler)

    @contextmanager
    def allowed(self) -> Iterator[None]:
        """Raise KeyboardInterrupt in this block, once, for a signal now or earlier."""
        self._allowed = True
        try:
            if self.happened:
                raise KeyboardInterrupt
            yield
        finally:
            self._allowed = False

    def _handle(self, *_: object) -> None:
        self.happened = True
        if self._allowed:
            self._allowed = False
            raise KeyboardInterrupt
