"""opencode's bash tool, as a scripted model gets it in a session of `opencode serve`."""

import re
import tempfile
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any

from agent_shell_contract.adapters.base import Adapter
from agent_shell_contract.adapters.model import NoResult, ScriptedModel
from agent_shell_contract.adapters.product import Product, find_program
from agent_shell_contract.adapters.tools import Answer, ToolCall
from agent_shell_contract.catalog import BUILT_IN
from agent_shell_contract.protocol import CommandResult, Hello, OpenRequest, Refused, RunRequest
from agent_shell_contract.runners.opencode.server import Server

_RUNNER = BUILT_IN["opencode"]

_MESSAGES = "GET /session/ID/message"
_PROMPT = "POST /session/ID/message"
_ABORTED = ("Tool execution aborted", "[Tool execution was interrupted]")
_BAD_ARGUMENTS = "tool was called with invalid arguments"
_CUT = re.compile(r"\A\.\.\.output truncated\.\.\.\n\nFull output saved to: .*\n\n")
_NOTE = re.compile(
    r"\n\n<shell_metadata>\n(?:(?P<timeout>shell tool terminated command after exceeding timeout)"
    r"|(?P<cancel>User aborted the command))?.*(?:\n.*)?\n</shell_metadata>\Z"
)


class Opencode(Adapter):
    option_names = ("executable",)

    def hello(self) -> Hello:
        self._server = Server(find_program(_RUNNER.name, self.options), _RUNNER)
        self._product = self._server.product
        # In this API, unlike that of chat completions, a model can tell an error from output.
        self._model = ScriptedModel("anthropic", "bash")
        self._threads = ThreadPoolExecutor(1)
        # The first call loads much of the program, which no fixture should be charged for.
        self.open(OpenRequest(tempfile.mkdtemp(dir=self._server.folder), "sh"))
        self.run(RunRequest("exit", 10))
        # The usual trial reads an exit code. A note in other words would pass for output.
        if not self._product.is_tested and not self.run(RunRequest("sleep 9", 0.1)).timed_out:
            raise self._product.changed("a trial", "the note of a timeout was not found")
        self.close()
        return _RUNNER.hello(self._product)

    def open(self, request: OpenRequest) -> int:
        self._cwd = request.cwd
        provider = {
            "npm": "@ai-sdk/anthropic",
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
        turn = self._prompt(session)
        if not self._is_asked(turn):
            raise self._product.changed(_PROMPT, "the model was not offered the tool 'bash'")
        self._model.call_together([_bash(each) for each in requests])
        if cancel_after is not None and self._cancel(session, turn, cancel_after):
            # The model hears of a cancelled call when its user next speaks.
            turn = self._prompt(session)
        self._is_asked(turn)
        try:
            answers = self._model.results()
        except NoResult:
            raise self._product.changed(_PROMPT, "the model got no result of its call") from None
        finally:
            self._model.call(None)
        turn.result()
        return [parse_result(self._product, answer) for answer in answers]

    def _call(self, verb: str, path: str, body: object = None) -> Any:
        return self._server.call(verb, path, body, self._cwd)

    def _prompt(self, session: str) -> Future[Any]:
        # The model would take a request that is like the last for a retry.
        prompt = {"parts": [{"type": "text", "text": f"Go on with {session}."}]}
        self._model.drop()
        return self._threads.submit(self._call, "POST", f"{session}/message", prompt)

    def _is_asked(self, turn: Future[Any]) -> bool:
        """Wait for the agent to turn to its model, or else for the end of its turn."""
        while not self._model.is_asked(0.05):
            if turn.done():
                turn.result()
                return False
        return True

    def _cancel(self, session: str, turn: Future[Any], seconds: float) -> bool:
        """Count from the tool's start, as its timeout does. Say False if the call ended first."""
        while not self._has_begun(session) and wait([turn], 0.1).not_done:
            pass
        if self._model.is_asked(seconds):
            return False
        self._call("POST", f"{session}/abort")
        turn.result()
        return True

    def _has_begun(self, session: str) -> bool:
        field = self._product.field
        return any(
            field(_MESSAGES, part, "type", str) == "tool"
            for message in self._call("GET", f"{session}/message")
            for part in field(_MESSAGES, message, "parts", list)
        )


def parse_result(product: Product, answer: Answer) -> CommandResult:
    """Read what the model is told. The exit code is only in metadata, which it never gets."""
    raw = answer.text
    if answer.is_error:
        if raw in _ABORTED:
            return CommandResult("", "", None, raw=raw)
        raise product.changed("the bash tool", raw) if _BAD_ARGUMENTS in raw else Refused(raw)
    output, timed_out = raw, False
    if note := _NOTE.search(raw):
        if not note["timeout"] and not note["cancel"]:
            raise product.changed("the bash tool", f"a note is not understood: {note[0][:200]!r}")
        output, timed_out = raw[: note.start()], bool(note["timeout"])
    output, cut = _CUT.subn("", output)
    stdout = "" if output == "(no output)" else output
    return CommandResult(stdout, "", None, timed_out, bool(cut), raw=raw)


def _bash(request: RunRequest) -> ToolCall:
    arguments = {
        "command": request.command,
        "description": "A step of a fixture",
        "timeout": round(request.timeout * 1000),
        **({"workdir": request.cwd} if request.cwd else {}),
    }
    return ToolCall("bash", arguments)
