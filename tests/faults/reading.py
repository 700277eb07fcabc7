"""Mistakes in the loop that reads a command's pipes and waits for its end."""

import contextlib
import re
import socket
import subprocess
import tempfile
import time
from pathlib import Path

from agent_shell_contract.protocol import CommandResult
from faults.sound.plain import Plain


class WaitsForTheEndOfOutput(Plain):
    """Takes a command for running until its pipes close, as `communicate` does."""

    def wait(self, deadline):
        while self.pipes and time.monotonic() < deadline:
            self.read(0.02)
        return not self.pipes and super().wait(deadline)


class ReturnsAtTheEndOfOutput(Plain):
    """Takes closed pipes for the end of the command, and a missing exit code for 0."""

    def wait(self, deadline):
        while self.pipes and time.monotonic() < deadline:
            self.read(0.02)
        return not self.pipes

    def exit_code(self):
        return self.process.poll() or 0


class WaitsForTheFirstOutput(Plain):
    """Begins to look for the end of a command only once it has printed something."""

    def wait(self, deadline):
        while not any(self.kept.values()):
            if time.monotonic() > deadline:
                return False
            self.read(0.02)
        return super().wait(deadline)


class WaitsBeforeItReads(Plain):
    """Calls `wait` and only then reads the pipes."""

    def wait(self, deadline):
        try:
            self.process.wait(deadline - time.monotonic())
        except subprocess.TimeoutExpired:
            return False
        return True


class ReadsStdoutFirst(Plain):
    """Reads stdout to its end before it turns to stderr."""

    def wait(self, deadline):
        stderr = self.pipes.pop()
        ended = super().wait(deadline)
        self.pipes.append(stderr)
        return ended


class KillsTheGroupThenReadsToTheEnd(Plain):
    """Trusts its kill to close the pipes, and reads them to their end with no limit."""

    def drain(self):
        while self.pipes:
            self.read(None)


class KillsTheShellThenReadsToTheEnd(KillsTheGroupThenReadsToTheEnd):
    """Follows the recipe `kill()`, then `communicate()`."""

    def kill(self):
        self.process.kill()
        self.process.wait()


class ReturnsWithoutDraining(Plain):
    """Reads a block at each tick until the exit, and leaves what is still in the pipe."""

    def wait(self, deadline):
        while self.process.poll() is None and time.monotonic() < deadline:
            self.read(0, 4096)
            time.sleep(0.05)
        return self.process.poll() is not None

    def drain(self):
        self.read(0, 4096)


class DrainsUntilItIsQuiet(Plain):
    """Reads on after the exit until half a second brings nothing, with no limit on the whole."""

    def drain(self):
        while self.read(0.5):
            pass


class ClosesThePipesOnReturn(Plain):
    """Closes the pipes when the shell exits, under whatever still writes to them."""

    def release(self):
        for pipe in self.pipes:
            pipe.close()


class KillsAtItsCap(Plain):
    """Kills a command that prints more than it will keep, like Node's `maxBuffer`."""

    def read(self, seconds):
        if self.process.poll() is None and sum(map(len, self.kept.values())) > 1 << 20:
            self.kill()
        return super().read(seconds)


class ReadsWholeLines(Plain):
    """Collects by lines, and at a timeout drops the one that was not finished."""

    def kill(self):
        super().kill()
        self.drain()
        for data in self.kept.values():
            del data[data.rfind(b"\n") + 1 :]


class CapturesThroughSockets(Plain):
    """Gives a command socket pairs in place of pipes, as Node does."""

    def spawn(self, request):
        (self._out, stdout), (self._err, stderr) = socket.socketpair(), socket.socketpair()
        with stdout, stderr:
            return super().spawn(request, stdout=stdout, stderr=stderr)

    def outputs(self):
        return [open(end.detach(), "rb", 0) for end in (self._out, self._err)]


class CapturesInFiles(Plain):
    """Sends the output to temporary files, which `>/dev/stdout` opens again and empties."""

    def run(self, request):
        with (
            tempfile.NamedTemporaryFile(dir=Path.home()) as stdout,
            tempfile.NamedTemporaryFile(dir=Path.home()) as stderr,
        ):
            self.process, self.pipes = self.spawn(request, stdout=stdout, stderr=stderr), []
            if not (ended := self.wait(time.monotonic() + request.timeout)):
                self.kill()
            texts = [Path(file.name).read_text("utf-8", "replace") for file in (stdout, stderr)]
        return CommandResult(*texts, self.exit_code(), timed_out=not ended)


class BeginsToReadTooLate(Plain):
    """Sets up its reader some time after the start, and answers on the exit without it."""

    def wait(self, deadline):
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(1)
        return super().wait(deadline)

    def drain(self):
        pass


class StripsCodesFromEachRead(Plain):
    """Takes colour codes out of each chunk, and then the control characters that are left."""

    def read(self, seconds, size=65536):
        marks = {pipe: len(data) for pipe, data in self.kept.items()}
        ready = super().read(seconds, size)
        for pipe, mark in marks.items():
            self.kept[pipe][mark:] = re.sub(rb"\x1b(\[[\d;]*m)?", b"", self.kept[pipe][mark:])
        return ready
