"""The reference with one mistake each that runners make on Windows."""

import contextlib
import subprocess

import psutil

from agent_shell_contract.dialects import windows_command_line
from agent_shell_contract.runners.reference import windows_console
from agent_shell_contract.runners.reference.execution import OnPipes
from agent_shell_contract.runners.reference.fresh_shell import SubprocessReference


class _EndsOnlyItsShell(OnPipes):
    def end(self):
        # The first process only sets the code page; the shell is its child, beside the console.
        with contextlib.suppress(psutil.Error):
            for child in psutil.Process(self._process.pid).children():
                if "conhost" not in child.cmdline()[0].lower():
                    child.kill()
        self.wait(5)


class KillsOnlyTheShell(SubprocessReference):
    """Calls TerminateProcess on the shell, and nothing for what the shell started."""

    def _launch(self, argv, cwd, env, pty, takes_input):
        return _EndsOnlyItsShell(windows_console.in_utf8(argv), cwd, env, takes_input)


class LeavesTheCodePage(SubprocessReference):
    """Reads output as UTF-8, but leaves the console in its legacy code page."""

    def _launch(self, argv, cwd, env, pty, takes_input):
        return OnPipes(windows_command_line(argv), cwd, env, takes_input)


class _JoinsItsOwnWay(SubprocessReference):
    def _launch(self, argv, cwd, env, pty, takes_input):
        *first, _line = windows_console.in_utf8([*argv[:-1], ""])
        return OnPipes([*first, self._join(argv)], cwd, env, takes_input)


class EscapesQuotesForCmd(_JoinsItsOwnWay):
    """Lets its process library put a backslash before each quote of a command for cmd."""

    def _join(self, argv):
        return subprocess.list2cmdline(argv)


class LosesLinesInCmd(_JoinsItsOwnWay):
    """Runs only the first line of a command, as a runner does that hands it all to `cmd /c`."""

    def _join(self, argv):
        # Cut here, since Wine's cmd runs every line.
        return windows_command_line([*argv[:-1], argv[-1].partition("\n")[0]])


class _EndsItsOwnWay(SubprocessReference):
    def _execute(self, request, takes_input):
        self._command = request.command
        return super()._execute(request, takes_input)

    def _launch(self, argv, cwd, env, pty, takes_input):
        return super()._launch([*argv[:-1], self._script()], cwd, env, pty, takes_input)


class TrustsPowerShellsExitCode(_EndsItsOwnWay):
    """Reports the exit code of `pwsh -Command`, which is 1 for every failure."""

    def _script(self):
        return self._command


class ReportsLastExitCode(_EndsItsOwnWay):
    """Reports $LASTEXITCODE, which it keeps between commands as one long session would."""

    def open(self, request):
        self._last = 0
        return super().open(request)

    def run(self, request):
        result = super().run(request)
        self._last = result.exit_code or 0
        return result

    def _script(self):
        return f"$global:LASTEXITCODE = {self._last}\n{self._command}\nexit $LASTEXITCODE"
