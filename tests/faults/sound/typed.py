"""A runner that types each command into an interactive bash, and waits for an end marker."""

import os
import re
import shlex
import tty

import pexpect

from agent_shell_contract.adapters.base import Adapter
from agent_shell_contract.processes._posix import SessionTree
from agent_shell_contract.protocol import CommandResult, Feature, Hello
from agent_shell_contract.runners.reference.execution import TAG_NAME

FEATURES = frozenset(
    {Feature.SHELL, Feature.TTY, Feature.MERGED_STREAMS, Feature.STICKY_CWD, Feature.STICKY_ENV}
)
# The quotes keep an echo of these from passing for their output.
SAY_BEGIN = "builtin echo __BEG''IN__"
SAY_END = "builtin echo __E''ND__$?"
BEGIN = "__BEGIN__\r\n"
END = r"__END__(\d+)\r\n"


class Typed(Adapter):
    options_of_shell = ("--noediting", "+H")
    variables = (("HISTFILE", os.devnull),)
    echo = False
    end = END

    def hello(self):
        return Hello("typed", "1", "typed 1", FEATURES)

    def open(self, request):
        self.session = request
        self.start_shell()

    def start_shell(self):
        self.shell = pexpect.spawn(
            self.session.shell,
            ["--noprofile", "--norc", *self.options_of_shell, "-i"],
            cwd=self.session.cwd,
            env={**os.environ, **dict(self.variables)},
            echo=self.echo,
            encoding="utf-8",
            codec_errors="replace",
            searchwindowsize=8192,  # Or each read of a flood searches all that came before.
        )
        self.shell.delaybeforesend = None
        self.shell.sendline(f"PS1='ready''> '; {SAY_BEGIN}")
        self.shell.expect(BEGIN + ".*ready> ", timeout=None)
        self.set_up_terminal()

    def set_up_terminal(self):
        # In its usual mode a terminal cuts long lines.
        mode = tty.tcgetattr(self.shell.child_fd)
        mode[tty.LFLAG] &= ~tty.ICANON
        tty.tcsetattr(self.shell.child_fd, tty.TCSANOW, mode)

    def word(self, command):
        return shlex.quote(command)

    def line(self, command):
        return f"{SAY_BEGIN}; eval {self.word(command)} </dev/null; {SAY_END} >/dev/tty"

    def run(self, request):
        self.shell.sendline(self.line(request.command))
        try:
            exit_code = self.wait(request.timeout)
        except pexpect.TIMEOUT:
            text = self.shown(self.shell.before)
            self.at_timeout()
            return CommandResult(text, "", None, timed_out=True)
        except pexpect.EOF:
            return self.at_shell_end(request)
        return CommandResult(self.shown(self.shell.before), "", exit_code)

    def wait(self, seconds):
        """Wait for the end of the command, and return its exit code."""
        self.shell.expect(self.end, timeout=seconds)
        return int(self.shell.match[1])

    def shown(self, text):
        return re.sub(f"(?s)^.*?{BEGIN}", "", text)

    def at_timeout(self):
        self.close()
        self.start_shell()

    def at_shell_end(self, request):
        result = CommandResult(self.shown(self.shell.before), "", self.shell.wait())
        self.start_shell()
        return result

    def close(self):
        shell = self.shell
        SessionTree(shell.pid, lambda: shell.terminated, TAG_NAME, "none is set").end()
        shell.close()
