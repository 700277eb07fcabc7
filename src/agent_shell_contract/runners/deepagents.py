"""Deep Agents' `LocalShellBackend.execute`, which its `execute` tool calls."""

import asyncio
import math
import re
from collections.abc import Sequence
from dataclasses import replace

from agent_shell_contract.adapters.jobs import in_threads
from agent_shell_contract.adapters.library import (
    LibraryAdapter,
    calling,
    cancelled_after,
    ending,
    raised,
)
from agent_shell_contract.adapters.product import Product
from agent_shell_contract.protocol import CommandResult, Feature, Hello, OpenRequest, RunRequest

_TIMED_OUT = re.compile(
    r"Error: Command timed out after [^\n]*(?:\n\nOutput before the timeout:\n(.*?))??"
    r"(?:\n\nWarning: the command could not be stopped[^\n]*)?\Z",
    re.DOTALL,
)
_RAISED = re.compile(r"Error executing command \((\w+)\): |Error: Command must be ")
_CUT = re.compile(r"\n\n\.\.\. Output truncated at \d+ bytes\.\Z")
_STDERR_TAG = re.compile(r"(?:\A|\n)\[stderr\](?: |\Z)")


class DeepAgents(LibraryAdapter):
    name = "deepagents"

    def _load(self) -> None:
        from deepagents.backends import LocalShellBackend

        self._new_backend = LocalShellBackend
        self._loop = asyncio.Runner()

    def _describe(self) -> Hello:
        hello = super()._describe()
        # The `aexecute` that earlier releases inherit only waits for a thread.
        if "aexecute" in vars(self._new_backend):
            return hello
        return replace(
            hello,
            features=hello.features - {Feature.CANCEL, Feature.SILENT_CANCEL},
            lacks={**(hello.lacks or {}), "cancel": "nothing interrupts execute"},
        )

    def open(self, request: OpenRequest) -> None:
        with calling(self._product, "LocalShellBackend"):
            self._backend = self._new_backend(
                root_dir=request.cwd, env=request.env, inherit_env=request.env is None
            )

    def run(self, request: RunRequest) -> CommandResult:
        timeout = math.ceil(request.timeout)
        try:
            with calling(self._product, "execute"):
                if request.cancel_after is None:
                    reply = self._backend.execute(request.command, timeout=timeout)
                else:
                    call = self._backend.aexecute(request.command, timeout=timeout)
                    reply = self._loop.run(cancelled_after(request.cancel_after, call))
        except asyncio.CancelledError:  # A cancelled call has no result.
            return CommandResult("", "", None)
        return parse_result(self._product, reply)

    def run_together(self, requests: Sequence[RunRequest]) -> list[CommandResult]:
        # LangGraph gives each call of a turn a thread.
        return in_threads(self.run, requests)


def parse_result(product: Product, reply: object) -> CommandResult:
    text = raw = product.field("execute", reply, "output", str)
    code = product.nullable("execute", reply, "exit_code", int)
    truncated = product.field("execute", reply, "truncated", bool)
    timed_out = False
    if code:
        # Only the code of a command that ran to its end is repeated in the text.
        text, ran = re.subn(rf"\n\nExit code: {code}\Z", "", text)
        if not ran and code == 124 and (found := _TIMED_OUT.match(text)):
            text, timed_out = found[1] or "", True
        elif not ran and (found := _RAISED.match(text)):
            raise raised(found[1] or "", text)
        elif not ran:
            raise product.changed("execute", "the field 'output' does not end with 'Exit code'")
    if truncated:
        text = _CUT.sub("", text)
    stdout, *stderr = _STDERR_TAG.split("" if text == "<no output>" else text)
    code, signal = ending(code)
    return CommandResult(stdout, "\n".join(stderr), code, timed_out, truncated, signal, raw)
