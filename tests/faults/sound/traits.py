"""The reference, each time with one trait of a real product, and sound in everything else."""

from dataclasses import replace

from agent_shell_contract.protocol import CommandResult, Feature
from faults.sound.references import Reference


class NoExitCode(Reference):
    claims = (Feature.NO_EXIT_CODE,)

    def result(self, result):
        return replace(result, exit_code=None, signal=None)

    def poll(self, job):
        return self.result(super().poll(job))

    def stop(self, job):
        return self.result(super().stop(job))


class FailureOnly(NoExitCode):
    claims = (Feature.FAILURE_ONLY,)

    def result(self, result):
        code = 1 if result.exit_code or result.signal else result.exit_code
        return replace(result, exit_code=code, signal=None)


class SessionTimeout(Reference):
    claims = (Feature.SESSION_TIMEOUT,)

    def open(self, request):
        assert request.timeout
        return super().open(request)

    def run(self, request):
        assert request.timeout == self._session.timeout
        return super().run(request)


class Floor:
    """For any runner. Its floor is the option `floor`."""

    def hello(self):
        self.floor = float(self.options["floor"])
        return replace(super().hello(), min_timeout=self.floor)

    def run(self, request):
        assert request.timeout >= self.floor
        return super().run(request)


class ShortestTimeout(Floor, Reference):
    option_names = ("floor",)


class FixedTimeout(ShortestTimeout):
    claims = (Feature.FIXED_TIMEOUT,)

    def run(self, request):
        assert request.timeout == self.floor
        return super().run(request)


class OpenStdin(Reference):
    claims = (Feature.OPEN_STDIN, Feature.SOFT_TIMEOUT)

    def _execute(self, request, takes_input):
        return super()._execute(request, takes_input=True)


class SilentCancel(Reference):
    claims = (Feature.SILENT_CANCEL,)


class WithholdsLongOutput(Reference):
    def result(self, result):
        return CommandResult("", "", None, truncated=True) if result.truncated else result


class KeepsAliases(Reference):
    claims = (Feature.KEEPS_ALIASES,)

    def command(self, text):
        return f"shopt -s expand_aliases; [ -f ~/.bashrc ] && . ~/.bashrc\n{text}"


class GivesRaw(Reference):
    """Says what it is, and frames each answer in a text that differs every time."""

    option_names = ("mode",)
    answers = 0

    def hello(self):
        return replace(super().hello(), layer="model", mode=self.options.get("mode"))

    def result(self, result):
        self.answers += 1
        return replace(result, raw=f"<answer {self.answers}>{result.stdout}</answer>")

    def poll(self, job):
        return self.result(super().poll(job))
