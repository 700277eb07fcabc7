"""Mistakes in giving a command a terminal."""

import os
from dataclasses import replace
from functools import partial

import pexpect

from agent_shell_contract.protocol import Feature, Refused
from agent_shell_contract.runners.reference import terminal
from agent_shell_contract.runners.reference.capture import Capture
from faults.sound.references import Reference, patch


class IgnoresTheRequestForATerminal(Reference):
    """Accepts `pty`, and uses pipes all the same."""

    def request(self, request):
        return replace(request, pty=False)


class UsesATerminalWithoutSayingSo(Reference):
    """Gives every command a terminal, and declares none."""

    def request(self, request):
        return replace(request, pty=True)


class ClaimsATerminal(Reference):
    """Declares that every command has a terminal, and runs it on pipes."""

    claims = (Feature.TTY,)


class TerminalsIgnoreTheFolder(Reference):
    """Forgets a command's folder on the path that opens a terminal."""

    def request(self, request):
        return replace(request, cwd=None) if request.pty else request


class TerminalsIgnoreTheVariables(Reference):
    """Forgets a command's variables on the path that opens a terminal."""

    def request(self, request):
        return replace(request, env=None) if request.pty else request


class NeverSetsTheSize(Reference):
    """Leaves a terminal as `openpty` makes it: with no rows and no columns."""

    def hello(self):
        patch(pexpect, "spawn", partial(pexpect.spawn, dimensions=(0, 0)))
        return super().hello()


class TerminalsKeepSigpipeIgnored(Reference):
    """Starts commands through pexpect, which passes on Python's ignored SIGPIPE."""

    def hello(self):
        patch(terminal, "restore_signals", lambda: None)
        return super().hello()


class TakesTheTerminalsEndForAnError(Reference):
    """Does not know that reading a terminal ends with EIO."""

    def hello(self):
        def snapshot(capture, complete):
            try:
                while data := os.read(capture._descriptor, 65536):
                    capture._kept.add(data)
            except OSError as error:
                raise Refused(str(error)) from error
            return capture._kept.text(complete), capture._kept.truncated

        patch(Capture, "_pump", lambda capture: None)
        patch(Capture, "snapshot", snapshot)
        return super().hello()


class NeverEndsATerminalsInput(Reference):
    """Types a command's input into its terminal, and no Ctrl-D after it."""

    def hello(self):
        patch(terminal.OnTerminal, "end_input", lambda execution: None)
        return super().hello()
