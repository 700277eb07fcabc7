"""Deep Agents' `LocalShellBackend.execute`, which its `execute` tool calls."""

import math
import re
from collections.abc import Sequence

from agent_shell_contract.adapters.jobs import in_threads
from agent_shell_contract.adapters.library import LibraryAdapter, calling, ending, raised
from agent_shell_contract.adapters.product import Product
from agent_shell_contract.protocol import CommandResult, OpenRequest, RunRequest

_TIMED_OUT = re.compile(r"Error: Command timed out after [^\n]*\Z")
_RAISED = re.compile(r"Error executing command \((\w+)\): |Error: Command must be ")
_CUT = re.compile(r"\n\n\.\.\. Output truncated at \d+ bytes\.\Z")
_STDERR_TAG = re.compile(r"(?:\A|\n)\[stderr\](?: |\Z)")


class DeepAgents(LibraryAdapter):
    name = "deepagents"

    def _load(self) -> None:
        from deepagents.backends import LocalShellBackend

        self._new_backend = LocalShellBackend

    def open(self, request: OpenRequest) -> None:
        with calling(self._product, "LocalShellBackend"):
            self._backend = self._new_backend(
                root_dir=request.cwd, env=request.env, inherit_env=request.env is None
            )

    def run(self, request: RunRequest) -> CommandResult:
        with calling(self._product, "execute"):
            reply = self._backend.execute(request.command, timeout=math.ceil(request.timeout))
        return parse_result(self._product, reply)

    def run_together(self, requests: Sequence[RunRequest]) -> list[CommandResult]:
        # LangGraph gives each call of a turn a thread.
        return in_threads(self.run, requests)


def parse_result(product: Product, reply: object) -> CommandResult:
    text = raw = product.field("execute", reply, "output", str)
    code = product.nullable("execute", reply, "exit_code", int)
    truncated = product.field("execute", reply, "truncated", bool)
    if code:
        # Only the code of a command that ran to its end is repeated in the text.
        text, ran = re.subn(rf"\n\nExit code: {code}\Z", "", text)
        if not ran and code == 124 and _TIMED_OUT.match(text):
            return CommandResult("", "", code, timed_out=True, raw=raw)
        if not ran and (found := _RAISED.match(text)):
            raise raised(found[1] or "", text)
        if not ran:
            raise product.changed("execute", "the field 'output' does not end with 'Exit code'")
    if truncated:
        text = _CUT.sub("", text)
    stdout, *stderr = _STDERR_TAG.split("" if text == "<no output>" else text)
    code, signal = ending(code)
    return CommandResult(
        stdout, "\n".join(stderr), code, truncated=truncated, signal=signal, raw=raw
    )
