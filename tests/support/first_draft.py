"""A runner as one first writes it: one stream, strict decoding, and a timeout that kills little."""

import os
import subprocess

from agent_shell_contract.adapters import Adapter
from agent_shell_contract.protocol import CommandResult, Hello


def run(command, timeout, cwd=None):
    if log := os.environ.get("FIRST_DRAFT_LOG"):
        with open(log, "a", encoding="utf-8") as file:
            print(command, file=file)
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    done = subprocess.run(command, shell=True, cwd=cwd, timeout=timeout, **streams)
    return done.stdout.decode(), done.returncode


def declaring(command, timeout):
    return run(command, timeout)


declaring.asc_features = []


class Draft(Adapter):
    """It claims a `cd` that sticks, and says nothing of its one stream or of its shell."""

    def hello(self):
        return Hello(
            "draft",
            "1",
            "draft 1",
            features=frozenset(["sticky-cwd"]),
        )

    def open(self, request):
        self.folder = request.cwd

    def run(self, request):
        try:
            output, code = run(request.command, request.timeout, self.folder)
        except subprocess.TimeoutExpired:
            return CommandResult("", "", None, timed_out=True)
        return CommandResult(output, "", code)
