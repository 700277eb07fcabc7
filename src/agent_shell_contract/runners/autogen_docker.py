"""AutoGen's `DockerCommandLineCodeExecutor`, given each command as a block of bash."""

import asyncio
import math
import shlex
from dataclasses import replace

from agent_shell_contract.adapters.event_loop import EventLoop
from agent_shell_contract.adapters.library import LibraryAdapter, calling, raw_copy
from agent_shell_contract.adapters.product import Product
from agent_shell_contract.protocol import CommandResult, Hello, OpenRequest, RunRequest

_CALL = "execute_code_blocks"
_TIMED_OUT = "\n Timeout"
_CANCELLED = "Code execution was cancelled."


class AutoGenDocker(LibraryAdapter):
    name = "autogen-docker"
    shell = "/bin/bash"
    option_names = ("image",)

    def _load(self) -> None:
        from autogen_core import CancellationToken
        from autogen_core.code_executor import CodeBlock
        from autogen_ext.code_executors.docker import DockerCommandLineCodeExecutor

        self._new_token, self._new_block = CancellationToken, CodeBlock
        self._new_executor = DockerCommandLineCodeExecutor
        self._loop = EventLoop()

    def _describe(self) -> Hello:
        return replace(super()._describe(), min_timeout=1)

    def open(self, request: OpenRequest) -> None:
        # It starts every script in /workspace, and has no setting for that.
        self._first_line = f"cd {shlex.quote(request.cwd)}\n"
        volumes = {path: {"bind": path, "mode": "rw"} for path in request.mounts or ()}
        timeout = {"timeout": math.ceil(request.timeout)} if request.timeout else {}
        with calling(self._product, "DockerCommandLineCodeExecutor"):
            self._executor = self._new_executor(
                self.options["image"], extra_volumes=volumes, **timeout
            )
            self._loop.run(self._executor.start())

    def run(self, request: RunRequest) -> CommandResult:
        with calling(self._product, _CALL):
            reply = self._loop.run(self._execute(request))
        return parse_result(self._product, reply)

    async def _execute(self, request: RunRequest) -> object:
        token = self._new_token()
        if request.cancel_after is not None:
            asyncio.get_running_loop().call_later(request.cancel_after, token.cancel)
        block = self._new_block(code=self._first_line + request.command, language="bash")
        return await self._executor.execute_code_blocks([block], token)

    def close(self) -> None:
        with calling(self._product, "stop"):
            self._loop.run(self._executor.stop())

    def _end_program(self) -> None:
        self._loop.close()


def parse_result(product: Product, reply: object) -> CommandResult:
    text = product.field(_CALL, reply, "output", str)
    code = product.field(_CALL, reply, "exit_code", int)
    raw = raw_copy(text)
    if (text, code) == (_CANCELLED, 1):
        return CommandResult("", "", code, raw=raw)
    if code == 124 and text.endswith(_TIMED_OUT):
        return CommandResult(text.removesuffix(_TIMED_OUT), "", code, timed_out=True, raw=raw)
    return CommandResult(text, "", code, raw=raw)
