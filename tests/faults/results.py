"""Mistakes in putting a result together: exit codes, flags, and which stream goes where."""

from dataclasses import replace

from agent_shell_contract.protocol import Feature, Refused
from faults.sound.references import Reference


class ReadsNoCodeAsZero(Reference):
    """Writes `code or 0`, so that whatever died of a signal has succeeded."""

    def result(self, result):
        return replace(result, exit_code=result.exit_code or 0, signal=None)

    def poll(self, job):
        state = super().poll(job)
        return state if state.running else self.result(state)

    def stop(self, job):
        return self.result(super().stop(job))


class ReadsASignalAsOne(Reference):
    """Reports every death by a signal as exit code 1."""

    def result(self, result):
        killed = result.signal or (result.exit_code or 0) > 128
        return replace(result, exit_code=1, signal=None) if killed else result


class FlattensTheExitCode(Reference):
    """Keeps only whether the command succeeded."""

    def result(self, result):
        return replace(result, exit_code=int(result.exit_code != 0))


class CutsTheExitCodeOffLongOutput(Reference):
    """Writes the exit code after the output, and then keeps only the start of a long answer."""

    def result(self, result):
        return replace(result, exit_code=None) if result.truncated else result


class ReadsTheCodeAsASignedByte(Reference):
    """Passes the exit code through a signed byte."""

    def result(self, result):
        return replace(result, exit_code=result.exit_code and (result.exit_code + 128) % 256 - 128)


class KeepsTheLastFailure(Reference):
    """Sets its exit code on a failure, and never clears it."""

    exit_code = 0

    def result(self, result):
        self.exit_code = result.exit_code or self.exit_code
        return replace(result, exit_code=self.exit_code)


class TakesCode124ForATimeout(Reference):
    """Reads the exit code of the `timeout` program as its own timeout."""

    def result(self, result):
        return replace(result, timed_out=result.timed_out or result.exit_code == 124)


class InfersATimeoutFromTheSignal(Reference):
    """Says that a command timed out just when it died of SIGTERM or SIGKILL."""

    def result(self, result):
        killed = result.signal in ("SIGTERM", "SIGKILL") or result.exit_code in (137, 143)
        return replace(result, timed_out=killed)


class NeverSaysThatItTimedOut(Reference):
    """Kills at the timeout and returns an ordinary result."""

    def result(self, result):
        return replace(result, timed_out=False)


class DropsOutputOnAKill(Reference):
    """Returns a fixed, empty result for a command that it had to end."""

    def at_timeout(self, execution):
        self.killed = True
        super().at_timeout(execution)

    at_cancel = at_timeout

    def request(self, request):
        self.killed = False
        return request

    def text(self, text):
        return "" if self.killed else text


class RaisesOnAFailure(Reference):
    """Runs commands with `check=True`."""

    def result(self, result):
        if result.exit_code:
            raise Refused(f"Command returned non-zero exit status {result.exit_code}.")
        return result


class PicksAStreamByTheExitCode(Reference):
    """Returns stdout on a success and stderr on a failure."""

    def result(self, result):
        return replace(result, **{"stdout" if result.exit_code else "stderr": ""})


class ShowsStderrOnlyWithoutStdout(Reference):
    """Returns `stdout or stderr`."""

    def result(self, result):
        return replace(result, stderr="") if result.stdout else result


class MergesWithoutSayingSo(Reference):
    """Sends stderr to stdout, and declares separate streams."""

    def command(self, text):
        return f"exec 2>&1\n{text}"


class ForgetsToMerge(Reference):
    """Declares one merged stream, and returns stdout alone."""

    claims = (Feature.MERGED_STREAMS,)

    def result(self, result):
        return replace(result, stderr="")


class JoinsTheStreamsAfterwards(Reference):
    """Merges by putting all of stderr after all of stdout."""

    claims = (Feature.MERGED_STREAMS,)

    def result(self, result):
        return replace(result, stdout=result.stdout + result.stderr, stderr="")


class RetriesAFailure(Reference):
    """Runs a command again when it fails, in case the failure was transient."""

    def run(self, request):
        result = super().run(request)
        return super().run(request) if result.exit_code else result


class TrustsTheCodeOfACancelledCommand(Reference):
    """Passes on the exit code 0 of a command that it has cancelled."""

    def at_cancel(self, execution):
        super().at_cancel(execution)
        self.exit_code = execution.state().exit_code

    def run(self, request):
        self.exit_code = None
        result = super().run(request)
        return result if self.exit_code is None else replace(result, exit_code=self.exit_code)


class ExcusesAFailedTest(Reference):
    """Takes exit code 1 from `test` and `[` for no error, and so does not mention it."""

    excused = ("test", "[")

    def run(self, request):
        result = super().run(request)
        excuse = result.exit_code == 1 and request.command.split()[0] in self.excused
        return replace(result, exit_code=0) if excuse else result


class ExcusesAFailedSearch(ExcusesAFailedTest):
    """Does the same for `grep`."""

    excused = ("grep",)
