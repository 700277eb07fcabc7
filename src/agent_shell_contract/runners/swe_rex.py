"""SWE-ReX's one-shot `LocalRuntime.execute`."""

import asyncio
import os
from collections.abc import Sequence

from agent_shell_contract.adapters.library import LibraryAdapter, calling, ending, in_tasks
from agent_shell_contract.adapters.product import Product
from agent_shell_contract.protocol import CommandResult, OpenRequest, RunRequest


class SweRex(LibraryAdapter):
    name = "swe-rex"

    def _load(self) -> None:
        from swerex.exceptions import CommandTimeoutError
        from swerex.runtime.abstract import Command
        from swerex.runtime.local import LocalRuntime

        self._new_runtime, self._command, self._timeout = LocalRuntime, Command, CommandTimeoutError

    def open(self, request: OpenRequest) -> None:
        self._session = request
        with calling(self._product, "LocalRuntime"):
            self._runtime = self._new_runtime()

    def run(self, request: RunRequest) -> CommandResult:
        return asyncio.run(self._execute(request))

    def run_together(self, requests: Sequence[RunRequest]) -> list[CommandResult]:
        # On one event loop, as its server does with requests that overlap.
        return asyncio.run(in_tasks(map(self._execute, requests)))

    def close(self) -> None:
        with calling(self._product, "close"):
            asyncio.run(self._runtime.close())

    async def _execute(self, request: RunRequest) -> CommandResult:
        product, env = self._product, self._session.env
        if request.env:  # Its `env` is the whole environment.
            env = {**(os.environ if env is None else env), **request.env}
        with calling(product, "execute"):
            command = self._command(
                command=request.command,
                shell=True,
                timeout=request.timeout,
                cwd=request.cwd or self._session.cwd,
                env=env,
            )
            # It drops a field that it does not know without a word.
            for name in ("shell", "timeout", "cwd", "env"):
                product.nullable("Command", command, name, object)
            try:
                reply = await self._runtime.execute(command)
            except self._timeout as error:
                raw = f"{type(error).__name__}: {error}"
                return CommandResult("", "", None, timed_out=True, raw=raw)
        return parse_result(product, reply)


def parse_result(product: Product, reply: object) -> CommandResult:
    code, signal = ending(product.nullable("execute", reply, "exit_code", int))
    stdout = product.field("execute", reply, "stdout", str)
    stderr = product.field("execute", reply, "stderr", str)
    return CommandResult(stdout, stderr, code, signal=signal)
