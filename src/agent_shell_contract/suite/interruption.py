"""Lets a signal stop the waiting, but never the clean-up or the writing of reports."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

_ALWAYS = ("SIGINT", "SIGTERM", "SIGBREAK")
_UNLESS_IGNORED = ("SIGHUP", "SIGQUIT")


class Interruption:
    def __init__(self) -> None:
        self.happened = False
        self._allowed = False
        self._before: dict[int, Any] = {}

    def __enter__(self) -> Self:
        for name, number in signal.Signals.__members__.items():
            if name in _ALWAYS + _UNLESS_IGNORED:
                ignored = name in _UNLESS_IGNORED and signal.getsignal(number) == signal.SIG_IGN
                # Even then a handler is set. Children inherit an ignored signal but not a handled
                # one, and a runner must not be blamed for what `nohup asc` did.
                handler = (lambda *_: None) if ignored else self._handle
                self._before[number] = signal.signal(number, handler)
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
