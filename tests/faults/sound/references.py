"""The references, with a hook at each place where a fault goes in."""

import os
from dataclasses import replace
from functools import partial

from agent_shell_contract.protocol import StartRequest
from agent_shell_contract.runners.reference.execution import Execution
from agent_shell_contract.runners.reference.fresh_shell import SubprocessReference


def patch(owner, name, value):
    """Replace a part of a reference. A worker serves one runner, so nothing is put back."""
    getattr(owner, name)
    setattr(owner, name, value)


def pid_of(execution):
    return execution._tree._root


def signal_group(pid, number):
    try:
        os.killpg(pid, number)
    except ProcessLookupError:
        return


class Declaring:
    """Changes the features that a runner declares."""

    claims = ()
    disclaims = ()

    def hello(self):
        hello = super().hello()
        return replace(hello, features=hello.features - set(self.disclaims) | set(self.claims))


class Reference(Declaring, SubprocessReference):
    def command(self, text):
        """Return what the shell is given."""
        return text

    def request(self, request):
        """Return what is carried out, for a command or a job."""
        return request

    def text(self, text):
        """Return what is shown of one stream."""
        return text

    def result(self, result):
        return result

    def at_timeout(self, execution):
        Execution.end(execution)

    def at_cancel(self, execution):
        Execution.end(execution)

    def at_stop(self, execution):
        Execution.end(execution)

    def run(self, request):
        result = super().run(self._altered(request))
        texts = {"stdout": self.text(result.stdout), "stderr": self.text(result.stderr)}
        return self.result(replace(result, **texts))

    def start(self, request):
        return super().start(self._altered(request))

    def close(self):
        for execution in self._unfinished:
            del execution.end
        super().close()

    def _altered(self, request):
        return self.request(replace(request, command=self.command(request.command)))

    def _execute(self, request, takes_input):
        execution = super()._execute(request, takes_input)
        if isinstance(request, StartRequest):
            hook = self.at_stop
        else:
            hook = self.at_cancel if request.cancel_after else self.at_timeout
        execution.end = partial(hook, execution)
        return execution
