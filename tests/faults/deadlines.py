"""Mistakes in when a timeout or a cancel takes effect."""

import threading
import time
from dataclasses import replace

from agent_shell_contract.protocol import Feature
from faults.sound.plain import Plain
from faults.sound.references import Declaring, Reference


class IgnoresTheTimeoutGiven(Reference):
    """Accepts a timeout, and uses its default of an hour."""

    def request(self, request):
        return replace(request, timeout=3600)


class TakesSecondsForMilliseconds(Reference):
    """Hands the number of seconds to a timer that counts milliseconds."""

    def request(self, request):
        return replace(request, timeout=request.timeout / 1000)


class OverflowsItsTimer(Reference):
    """Uses a timer that, like Node's, fires at once when set beyond 2^31 milliseconds."""

    def request(self, request):
        return replace(request, timeout=0.001) if request.timeout * 1000 >= 2**31 else request


class RemembersTheFirstTimeout(Reference):
    """Configures its session with the first call's timeout, and keeps it."""

    timeout = None

    def request(self, request):
        self.timeout = self.timeout or request.timeout
        return replace(request, timeout=self.timeout)


class NeverClearsItsTimer(Plain):
    """Leaves each call's timer running, to kill whichever command is current by then."""

    def run(self, request):
        timer = threading.Timer(request.timeout, self.kill)
        timer.daemon = True
        timer.start()
        return super().run(request)


class CountsFromTheLastOutput(Plain):
    """Gives the timeout to each read, so that it measures silence."""

    def wait(self, deadline):
        seconds = deadline - time.monotonic()
        while self.pipes:
            if not self.read(seconds):
                return False
        return super().wait(time.monotonic() + seconds)


class NeverResetsItsIdleTimer(Declaring, Plain):
    """Declares an idle timeout, but output does not reset it."""

    claims = (Feature.IDLE_TIMEOUT,)


class TimesOnlyItsReading(Plain):
    """Waits for the exit with no limit once the output has ended."""

    def wait(self, deadline):
        while self.pipes and time.monotonic() < deadline:
            self.read(0.02)
        if self.pipes:
            return False
        self.process.wait()
        return True


class NoticesACancelAfterwards(Reference):
    """Looks at the cancel flag only between commands."""

    def request(self, request):
        return replace(request, cancel_after=None)


class NeverResetsTheCancelFlag(Reference):
    """Uses one cancel flag for the whole session."""

    cancelled = False

    def at_cancel(self, execution):
        self.cancelled = True
        super().at_cancel(execution)

    def request(self, request):
        return replace(request, cancel_after=0.001) if self.cancelled else request
