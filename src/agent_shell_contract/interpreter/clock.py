"""Time within an attempt: every figure is scaled, and every wait is a poll with a deadline."""

import math
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace

#: A request still unanswered this long after its own timeout has hung.
HANG_SECONDS = 20


class Interrupted(Exception):
    """The run is ending, so this attempt gets no verdict."""


@dataclass(frozen=True)
class Clock:
    scale: float
    #: What each call costs the runner before its command starts.
    startup: float
    stopping: threading.Event
    #: The shortest timeout that the runner honours.
    floor: float = 0
    #: The timeout of every `run`, if the runner has just one.
    only_timeout: float | None = None
    #: A further factor, which keeps the fixture's times in step with a timeout that was raised.
    stretch: float = 1

    @property
    def factor(self) -> float:
        return self.scale * self.stretch

    def scaled(self, seconds: float) -> float:
        return seconds if self.factor == 1 else round(seconds * self.factor, 6)

    def own_timeout(self, seconds: float) -> float:
        """Scale a timeout for a runner that takes any. Some take only whole seconds."""
        whole = math.ceil(self.scaled(seconds))
        return whole if self.factor != 1 or whole == seconds else seconds

    def timeout(self, seconds: float) -> float:
        """The timeout that this runner is given."""
        return self.only_timeout or max(self.own_timeout(seconds), self.floor)

    def delay(self, seconds: float) -> float:
        """How much later than the fixture's own that timeout fires. It is negative if sooner."""
        return self.timeout(seconds) - self.own_timeout(seconds)

    @property
    def unstretched(self) -> "Clock":
        """For a wait that no sleep of the fixture's is part of."""
        return replace(self, stretch=1)

    def allowance(self, seconds: float) -> float:
        """Scale a deadline that includes a call to the runner."""
        return self.scaled(seconds + self.startup)

    def hang_limit(self, timeout: float = 0) -> float:
        """How long to wait for an answer, given the timeout that the runner was told."""
        return timeout + self.unstretched.allowance(HANG_SECONDS)

    def sleep(self, seconds: float) -> None:
        if self.stopping.wait(seconds):
            raise Interrupted

    def polls(self, seconds: float) -> Iterator[None]:
        """Yield at once, then ever less often, and a last time after the deadline has passed.

        So a busy machine that held us up cannot make us miss what did happen in time.
        """
        deadline, pause = time.monotonic() + seconds, 0.005
        while True:
            left = deadline - time.monotonic()
            yield
            if left <= 0:
                return
            self.sleep(min(pause, left))
            pause = min(pause * 1.5, 0.1)
