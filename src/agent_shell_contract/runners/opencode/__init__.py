"""opencode's bash tool, called by a scripted model in a session of `opencode serve`."""

import json
import re
import tempfile
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import replace
from typing import Any

from agent_shell_contract.adapters.base import Adapter
from agent_shell_contract.adapters.model import ScriptedModel
from agent_shell_contract.adapters.product import find_program
from agent_shell_contract.adapters.tools import ToolCall
from agent_shell_contract.catalog import BUILT_IN
from agent_shell_contract.protocol import CommandResult, Hello, OpenRequest, Refused, RunRequest
from agent_shell_contract.runners.opencode.server import Server

_RUNNER = BUILT_IN["opencode"]

_MESSAGES = "GET /session/ID/message"
_ABORTED = "Tool execution aborted"
_BAD_ARGUMENTS = "tool was called with invalid arguments"
_CUT = re.compile(r"\A\.\.\.output truncated\.\.\.\n\nFull output saved to: .*\n\n")
_NOTE = re.compile(
    r"\n\n<shell_metadata>\n(?:(?P<timeout>shell tool terminated command after exceeding timeout)"
    r"|User aborted the command).*\n</shell_metadata>\Z"
)


class Opencode(Adapter):
    option_names = ("executable",)

    def hello(self) -> Hello:
        self._server = Server(find_program(_RUNNER.name, self.options), _RUNNER.tested)
        self._product = self._server.product
        self._model = ScriptedModel("chat", "bash")
        self._threads = ThreadPoolExecutor(2)
        # The first call loads much of the program, which no fixture should be charged for.
        self.open(OpenRequest(tempfile.mkdtemp(dir=self._server.folder), "sh"))
        self.run(RunRequest("exit", 10))
        self.close()
        return _RUNNER.hello(self._product)

    def open(self, request: OpenRequest) -> int:
        self._cwd = request.cwd
        provider = {
            "npm": "@ai-sdk/openai-compatible",
            "options": {"baseURL": f"{self._model.url}/v1", "apiKey": self._model.key},
            "models": {"scripted": {}},
        }
        self._server.configure(
            {
                "provider": {"asc": provider},
                "enabled_providers": ["asc"],
                "model": "asc/scripted",
                "permission": "allow",
                "shell": request.shell,
                "snapshot": False,
                "share": "disabled",
            }
        )
        return self._server.process.pid

    def run(self, request: RunRequest) -> CommandResult:
        return self._turn([request], request.cancel_after)[0]

    def run_together(self, requests: Sequence[RunRequest]) -> list[CommandResult]:
        return self._turn(requests)

    def close(self) -> None:
        self._call("POST", "/instance/dispose")

    def _turn(
        self, requests: Sequence[RunRequest], cancel_after: float | None = None
    ) -> list[CommandResult]:
        # A conversation for each turn, since the tool keeps nothing, and a history would grow.
        # With a title, the model is not asked for one.
        created = self._call("POST", "/session", {"title": "asc"})
        session = f"/session/{self._product.field('POST /session', created, 'id', str)}"
        # The model would take a request that is like the last for a retry.
        prompt = {"parts": [{"type": "text", "text": f"Go on with {session}."}]}
        self._model.drop()
        turn = self._threads.submit(self._call, "POST", f"{session}/message", prompt)
        script = self._threads.submit(self._play_model, turn, [_bash(each) for each in requests])
        if cancel_after is not None:
            self._cancel(session, turn, cancel_after)
        script.result()
        turn.result()
        if not (states := self._tool_states(session)):
            raise self._product.changed(_MESSAGES, "no message has a part of the type 'tool'")
        if len(states) != len(requests):
            what = f"the parts of the type 'tool' number {len(states)}, not {len(requests)}"
            raise self._product.changed(_MESSAGES, what)
        return [
            replace(self._parse(state), raw=json.dumps(state, ensure_ascii=False))
            for state in states
        ]

    def _call(self, verb: str, path: str, body: object = None) -> Any:
        return self._server.call(verb, path, body, self._cwd)

    def _play_model(self, turn: Future[Any], calls: Sequence[ToolCall]) -> None:
        """Make the calls, and then end the turn, unless a cancel or an error has."""
        for reply in (calls, ()):
            while not self._model.is_asked(0.05):
                if turn.done():
                    return
            self._model.call_together(reply)

    def _cancel(self, session: str, turn: Future[Any], seconds: float) -> None:
        """Count from the tool's start, as its timeout does, so as to cancel a command."""
        while not self._tool_states(session) and wait([turn], 0.1).not_done:
            pass
        if wait([turn], seconds).not_done:
            self._call("POST", f"{session}/abort")

    def _tool_states(self, session: str) -> list[dict[str, Any]]:
        """Return the state of each call, in the order in which the model made them."""
        field = self._product.field
        return [
            field(_MESSAGES, part, "state", dict)
            for message in self._call("GET", f"{session}/message")
            for part in field(_MESSAGES, message, "parts", list)
            if field(_MESSAGES, part, "type", str) == "tool"
        ]

    def _parse(self, state: Mapping[str, Any]) -> CommandResult:
        product = self._product
        if product.field(_MESSAGES, state, "status", str) == "error":
            error = product.field(_MESSAGES, state, "error", str)
            # A cancel waits only a moment for the tool, and then takes the output so far.
            if error == _ABORTED:
                metadata = product.field(_MESSAGES, state, "metadata", dict)
                return CommandResult(metadata.get("output", ""), "", None)
            raise (
                product.changed("the bash tool", error)
                if _BAD_ARGUMENTS in error
                else Refused(error)
            )
        metadata = product.field(_MESSAGES, state, "metadata", dict)
        code = product.nullable(_MESSAGES, metadata, "exit", int)
        truncated = product.field(_MESSAGES, metadata, "truncated", bool)
        output = product.field(_MESSAGES, state, "output", str)
        timed_out = False
        # There is no exit code only when the tool ended the command, and then it says why.
        if code is None:
            if not (note := _NOTE.search(output)):
                what = f"the field 'exit' is null, and 'output' gives no reason: {output[-200:]!r}"
                raise product.changed(_MESSAGES, what)
            output, timed_out = output[: note.start()], bool(note["timeout"])
        if truncated:
            output = _CUT.sub("", output)
        return CommandResult(
            "" if output == "(no output)" else output, "", code, timed_out, truncated
        )


def _bash(request: RunRequest) -> ToolCall:
    arguments = {
        "command": request.command,
        "description": "A step of a fixture",
        "timeout": round(request.timeout * 1000),
        **({"workdir": request.cwd} if request.cwd else {}),
    }
    return ToolCall("bash", arguments)
