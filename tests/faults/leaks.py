"""What a runner lets slip: what it never closes or removes, and what commands inherit."""

import os
import signal
import tempfile
import threading
import time

import pexpect

from faults.sound.output_file import ThroughAFile
from faults.sound.plain import Plain
from faults.sound.references import Reference, patch
from faults.sound.remembering import Remembering


class NeverClosesItsPipes(Plain):
    """Makes its own pipes, and never closes their reading ends."""

    def spawn(self, request):
        (self._out, stdout), (self._err, stderr) = os.pipe(), os.pipe()
        process = super().spawn(request, stdout=stdout, stderr=stderr)
        os.close(stdout)
        os.close(stderr)
        return process

    def outputs(self):
        return [open(end, "rb", 0, closefd=False) for end in (self._out, self._err)]


class ClosesItsPipesOnlyAfterAnExit(NeverClosesItsPipes):
    """Closes its pipes after a normal exit, and returns early after a timeout."""

    def run(self, request):
        result = super().run(request)
        if not result.timed_out:
            os.close(self._out)
            os.close(self._err)
        return result


class NeverClosesATerminal(Reference):
    """Keeps a handle on each terminal, to resize it, and never lets go."""

    def hello(self):
        spawn = pexpect.spawn

        def spawn_and_keep(*arguments, **options):
            child = spawn(*arguments, **options)
            os.dup(child.child_fd)
            return child

        patch(pexpect, "spawn", spawn_and_keep)
        return super().hello()


class LetsCommandsInheritItsLog(Plain):
    """Opens its log without close-on-exec, and closes nothing for a command."""

    def open(self, request):
        os.set_inheritable(os.open(os.path.expanduser("~/log"), os.O_WRONLY | os.O_CREAT), True)
        return super().open(request)

    def spawn(self, request):
        return super().spawn(request, close_fds=False)


class IgnoresCtrlC(Reference):
    """Shields itself from Ctrl-C by ignoring SIGINT, which commands inherit."""

    def open(self, request):
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        return super().open(request)


class KeepsSigpipeIgnored(Plain):
    """Passes its runtime's ignored SIGPIPE on to commands."""

    def spawn(self, request):
        return super().spawn(request, restore_signals=False)


class LeavesATimerThread(Reference):
    """Starts a timer for each command, and never cancels it."""

    def request(self, request):
        threading.Thread(target=time.sleep, args=(600,), daemon=True).start()
        return request


class NeverReapsItsWatchdog(Reference):
    """Starts a helper for each command, and never asks how it ended."""

    def request(self, request):
        os.posix_spawnp("true", ["true"], os.environ)
        return request


class LeavesItsScripts(ThroughAFile):
    """Never removes the file that it makes for each command."""

    def discard(self, file):
        pass


class PrependsToPathEachTime(Remembering):
    """Puts its own tools before a PATH that it has kept from the last command."""

    def command(self, text):
        return super().command(f"PATH=/opt/agent/bin:$PATH\n{text}")


class KeepsAFinishedJobsPipe(Reference):
    """Keeps a handle on each job's output for as long as it remembers the job."""

    def start(self, request):
        job = super().start(request)
        os.dup(self._job(job)._captures[0]._descriptor)
        return job


class LeavesItsSpillFileOpen(Reference):
    """Saves long output to a file, which it never closes."""

    def result(self, result):
        if len(result.stdout) > 10_000:
            descriptor, _ = tempfile.mkstemp(dir=self._session.cwd)
            os.write(descriptor, result.stdout.encode())
        return result
