"""SWE-ReX's persistent bash: `LocalRuntime.run_in_session`."""

import asyncio
import contextlib
import shutil

import pexpect

from agent_shell_contract.adapters.library import LibraryAdapter, calling
from agent_shell_contract.adapters.product import Product
from agent_shell_contract.protocol import CommandResult, OpenRequest, Refused, RunRequest

# Its default, one second, is too little for a busy machine.
_STARTUP_SECONDS = 10


class SweRexSession(LibraryAdapter):
    name = "swe-rex-session"
    shell = shutil.which("bash") or "bash"

    def _load(self) -> None:
        from swerex.exceptions import CommandTimeoutError
        from swerex.runtime import abstract
        from swerex.runtime.local import LocalRuntime

        self._new_runtime, self._api, self._timeout = LocalRuntime, abstract, CommandTimeoutError

    def open(self, request: OpenRequest) -> None:
        # A session takes no folder: it starts in that of its host.
        with contextlib.chdir(request.cwd):
            with calling(self._product, "LocalRuntime"):
                self._runtime = self._new_runtime()
            self._create_session()

    def _create_session(self) -> None:
        with calling(self._product, "create_session"):
            session = self._api.CreateBashSessionRequest(startup_timeout=_STARTUP_SECONDS)
            asyncio.run(self._runtime.create_session(session))

    def run(self, request: RunRequest) -> CommandResult:
        timed_out = False
        with calling(self._product, "run_in_session"):
            action = self._api.BashAction(
                command=request.command, timeout=request.timeout, check="silent"
            )
            # It drops a field that it does not know without a word.
            for name in ("timeout", "check"):
                self._product.field("BashAction", action, name, object)
            try:
                reply = asyncio.run(self._runtime.run_in_session(action))
            except self._timeout:
                timed_out = True
                reply = asyncio.run(self._runtime.run_in_session(self._api.BashInterruptAction()))
            except pexpect.EOF:  # Its message is a page of pexpect's internal state.
                raise Refused("pexpect.EOF: the shell has ended") from None
        return parse_result(self._product, reply, timed_out)

    def close(self) -> None:
        with calling(self._product, "close"):
            asyncio.run(self._runtime.close())


def parse_result(product: Product, reply: object, timed_out: bool = False) -> CommandResult:
    output = product.field("run_in_session", reply, "output", str)
    code = product.nullable("run_in_session", reply, "exit_code", int)
    # After a timeout the code is that of the interruption, which is always 0.
    return CommandResult(output, "", None if timed_out else code, timed_out)
