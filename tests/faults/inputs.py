"""Mistakes with a command's input."""

import subprocess
import time
from dataclasses import replace

from agent_shell_contract.protocol import Feature, Refused
from faults.sound.plain import Plain
from faults.sound.references import Reference


class LetsCommandsInheritItsInput(Plain):
    """Leaves `stdin` at its default."""

    def spawn(self, request):
        return super().spawn(request, stdin=None if request.stdin is None else subprocess.PIPE)


class _LeavesInputOpen(Reference):
    def _execute(self, request, takes_input):
        return super()._execute(request, takes_input=True)


class LeavesInputOpenForNobody(_LeavesInputOpen):
    """Declares that it leaves input open, but has no call that types into it."""

    claims = (Feature.OPEN_STDIN, Feature.SOFT_TIMEOUT)
    disclaims = (Feature.INPUT,)


class LeavesInputOpenUntilItKills(_LeavesInputOpen):
    """Declares that it leaves input open, but hands control back only by ending the command."""

    claims = (Feature.OPEN_STDIN,)


class GuardsInputUnlessRedirected(Plain):
    """Gives a command empty input only if its text has no `<`."""

    def spawn(self, request):
        if request.stdin is None and "<" in request.command:
            return super().spawn(request, stdin=None)
        return super().spawn(request)


class NeverClosesTheInput(Plain):
    """Writes the input and leaves the pipe open."""

    def write(self, pipe, data):
        pipe.write(data)


class SkipsEmptyInput(Plain):
    """Writes and closes under `if stdin:`, so that empty input never ends."""

    def feed(self, data):
        if data:
            super().feed(data)


class EndsInputWithALineBreak(Reference):
    """Sends input as a line."""

    def run(self, request):
        return super().run(replace(request, stdin=request.stdin and request.stdin + "\n"))

    def send(self, job, text):
        super().send(job, text.removesuffix("\n") + "\n")


class WritesAllInputFirst(Plain):
    """Writes all of the input before it reads anything or starts its timer."""

    def feed(self, data):
        self.write(self.process.stdin, data)


class RaisesOnABrokenPipe(Plain):
    """Does not expect a command to exit with its input unread."""

    def feed(self, data):
        try:
            with self.process.stdin as pipe:
                while data:
                    data = data[pipe.write(data) :]
        except BrokenPipeError as error:
            raise Refused(str(error)) from error


class ClosesAJobsInputAfterOneSend(Reference):
    """Sends to a job with `communicate`."""

    def send(self, job, text):
        super().send(job, text)
        self._job(job).end_input()


class SendsToTheLatestJob(Reference):
    """Keeps one input pipe: that of the job that was started last."""

    def send(self, job, text):
        super().send([*self._jobs][-1], text)


class WaitsUntilAJobHasRead(Reference):
    """Writes to a job's pipe itself, however long that takes."""

    def send(self, job, text):
        super().send(job, text)
        super().send(job, "")
        while not self._job(job)._input.empty():
            time.sleep(0.01)
