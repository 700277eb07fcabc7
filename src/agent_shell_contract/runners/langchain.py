"""LangChain's `ShellToolMiddleware`: its shell tool, between its two agent hooks."""

import re
import threading
from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any

from agent_shell_contract.adapters.jobs import in_threads
from agent_shell_contract.adapters.library import LibraryAdapter, calling, ending, raw_copy
from agent_shell_contract.adapters.product import Product
from agent_shell_contract.protocol import CommandResult, OpenRequest, RunRequest

_TOOL = "the shell tool"
_CUT = re.compile(r"(?:\n\n\.\.\. Output truncated at \d+ (?:lines|bytes) \(observed \d+\)\.)+\Z")
_STDERR_LINE = re.compile(r"^\[stderr\](?: |\Z)(.*\n?)", re.MULTILINE)


class LangChain(LibraryAdapter):
    name = "langchain"
    shell = "/bin/bash"

    def _load(self) -> None:
        from langchain.agents.middleware import HostExecutionPolicy, ShellToolMiddleware

        self._new_policy, self._new_middleware = HostExecutionPolicy, ShellToolMiddleware

    def _policy_settings(self, request: OpenRequest) -> dict[str, object]:
        return {}

    def open(self, request: OpenRequest) -> None:
        kind = self._new_policy
        with calling(self._product, "ShellToolMiddleware"):
            self._product.field(kind.__name__, kind(), "command_timeout", object)
            self._policy = with_timeout_per_thread(kind)(**self._policy_settings(request))
            self._middleware = self._new_middleware(
                request.cwd, execution_policy=self._policy, env=request.env
            )
            self._state: dict[str, Any] = {}
            self._state.update(self._middleware.before_agent(self._state, None))

    def run(self, request: RunRequest) -> CommandResult:
        with calling(self._product, _TOOL):
            # A call takes no timeout, but each one reads the policy's.
            self._policy.command_timeout = request.timeout
            runtime = SimpleNamespace(state=self._state, tool_call_id="asc")
            # Not `invoke`, which adds only callbacks: with them come the user's tracing settings.
            reply = self._middleware.tools[0].func(runtime=runtime, command=request.command)
        return parse_result(self._product, reply)

    def run_together(self, requests: Sequence[RunRequest]) -> list[CommandResult]:
        # LangGraph gives each call of a turn a thread.
        return in_threads(self.run, requests)

    def close(self) -> None:
        with calling(self._product, "after_agent"):
            self._middleware.after_agent(self._state, None)


def with_timeout_per_thread(policy: type) -> Any:
    """Subclass a policy, so that calls made at once do not overwrite each other's timeout."""
    own = threading.local()
    timeout = property(lambda _: own.seconds, lambda _, seconds: setattr(own, "seconds", seconds))
    return type(policy.__name__, (policy,), {"command_timeout": timeout})


def parse_result(product: Product, reply: object) -> CommandResult:
    text = product.field(_TOOL, reply, "content", str)
    raw = raw_copy(text)
    facts = product.field(_TOOL, reply, "artifact", dict)
    code = product.nullable(_TOOL, facts, "exit_code", int)
    if product.field(_TOOL, facts, "timed_out", bool):
        text = re.sub(r"\n*Error: Command timed out after [\d.]+ seconds\.\n*", "", text)
        return CommandResult(*_streams(text), code, timed_out=True, raw=raw)
    if code:
        text, found = re.subn(rf"\n\nExit code: {code}\Z", "", text)
        if not found:
            raise product.changed(_TOOL, "the field 'content' does not end with 'Exit code'")
    limits = [product.field(_TOOL, facts, f"truncated_by_{by}", bool) for by in ("lines", "bytes")]
    if any(limits):
        text = _CUT.sub("", text)
    code, signal = ending(code)
    return CommandResult(*_streams(text), code, truncated=any(limits), signal=signal, raw=raw)


def _streams(text: str) -> tuple[str, str]:
    if text == "<no output>":
        return "", ""
    return _STDERR_LINE.sub("", text), "".join(_STDERR_LINE.findall(text))
