"""Mistakes of runners that type commands into an interactive shell."""

import contextlib
import time
from dataclasses import replace

import pexpect

from agent_shell_contract.protocol import CommandResult, Feature, Refused
from faults.sound.typed import END, SAY_BEGIN, SAY_END, Typed


class LeavesTheEchoIn(Typed):
    """Returns all that the terminal showed, with the echo of the command."""

    echo = True

    def shown(self, text):
        return text


class WantsTheMarkerOnALineOfItsOwn(Typed):
    """Looks for its end marker only at the start of a line."""

    end = f"(?m)^{END}"


class PrintsTheMarkerToStdout(Typed):
    """Trusts that the shell's stdout is still the terminal."""

    def line(self, command):
        return f"{SAY_BEGIN}; eval {self.word(command)} </dev/null; {SAY_END}"


class PrintsTheMarkerWithAnyEcho(Typed):
    """Prints its end marker with a plain `echo`, for which a function can stand in."""

    def line(self, command):
        return super().line(command).replace("builtin echo", "echo")


class TypesTheCommandAsItIs(Typed):
    """Types the command unquoted, so that an open quote takes in what is typed next."""

    def line(self, command):
        return f"{SAY_BEGIN}; {command}\n{SAY_END}"


class TypesTheMarkerAhead(Typed):
    """Types its end marker straight after the command, which can read it as input."""

    def set_up_terminal(self):
        pass  # In its usual mode the terminal hands the shell one line at a time.

    def line(self, command):
        return f"{SAY_BEGIN}; eval {self.word(command)}\n{SAY_END}"


class LeavesHistoryExpansionOn(TypesTheCommandAsItIs):
    """Types into a shell that still expands `!`."""

    options_of_shell = ("--noediting",)


class LeavesLineEditingOn(Typed):
    """Types into readline, for which a tab asks for completion."""

    options_of_shell = ("+H",)


class LeavesTheLineLimitOn(Typed):
    """Types into a terminal in canonical mode, which cuts long lines."""

    def set_up_terminal(self):
        pass


class _AsksAfterwards(Typed):
    def line(self, command):
        return f"{SAY_BEGIN}; eval {self.word(command)} </dev/null"

    def wait(self, seconds):
        self.await_end(seconds)
        text = self.shell.before
        self.shell.sendline(SAY_END)
        exit_code = super().wait(seconds)
        self.shell.before = text
        return exit_code


class WaitsForItsOwnPrompt(_AsksAfterwards):
    """Knows the end of a command by the prompt that it set at the start."""

    def await_end(self, seconds):
        self.shell.expect("__BEGIN__\r\n", timeout=seconds)
        self.shell.expect("ready> ", timeout=seconds)


class WaitsAtTheContinuationPrompt(WaitsForItsOwnPrompt):
    """Types the command as it is and waits for its prompt, while the shell asks for more."""

    def line(self, command):
        return f"{SAY_BEGIN}; {command}"


class HidesTheContinuationPrompt(WaitsAtTheContinuationPrompt):
    """Hands control back while the shell asks for more, but shows nothing of that."""

    def hello(self):
        hello = super().hello()
        return replace(hello, features=hello.features | {Feature.SOFT_TIMEOUT})

    def shown(self, text):
        return super().shown(text).replace("> ", "")


class TakesAnyPromptForTheEnd(_AsksAfterwards):
    """Knows the end of a command by output that stops at `$ ` or `> `."""

    def await_end(self, seconds):
        self.shell.expect("__BEGIN__\r\n", timeout=seconds)
        self.shell.expect("[$#>] $", timeout=seconds)


class TakesSilenceForTheEnd(Typed):
    """Returns what it has when a command has been quiet for half a second."""

    def wait(self, seconds):
        seen = None
        while seen != (seen := self.shell.before):
            with contextlib.suppress(pexpect.TIMEOUT):
                return super().wait(0.5)
        return None


class LeavesOldOutputUnread(Typed):
    """Sends Ctrl-C at a timeout, and gives what comes after it to the next command."""

    def at_timeout(self):
        self.shell.sendintr()

    def shown(self, text):
        return text.replace("__BEGIN__\r\n", "")


class WaitsOnADeadShell(Typed):
    """Waits for its end marker until the timeout, without looking whether the shell lives."""

    def at_shell_end(self, request):
        time.sleep(request.timeout)
        self.start_shell()
        return CommandResult("", "", None, timed_out=True)


class ResetsWithoutAResult(Typed):
    """Starts a new shell when its own has ended, and says only that."""

    def at_shell_end(self, request):
        self.start_shell()
        raise Refused("the shell has ended, and a new one was started")


class TakesAnEndedShellForSuccess(Typed):
    """Reports exit code 0 when its shell has ended."""

    def at_shell_end(self, request):
        return replace(super().at_shell_end(request), exit_code=0)


class NeverRestartsTheShell(Typed):
    """Reports the end of its shell, and has none for the next command."""

    def at_shell_end(self, request):
        return CommandResult(self.shown(self.shell.before), "", self.shell.wait())

    def run(self, request):
        if self.shell.terminated:
            raise Refused("the shell has exited")
        return super().run(request)
