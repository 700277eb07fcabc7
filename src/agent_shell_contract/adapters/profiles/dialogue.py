"""What an agent's own client says to it, which is how a turn is begun and cancelled."""

import contextlib
import json
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from agent_shell_contract.adapters.process import ProductProcess
from agent_shell_contract.adapters.profiles.templates import Values, fill
from agent_shell_contract.adapters.rpc import NO_SUCH_METHOD
from agent_shell_contract.records.profile import PLACEHOLDER, PROMPT, Dialogue, Message

#: Waits until the event is set, and raises if the agent gives up or goes away first.
Wait = Callable[[threading.Event], None]
_REQUEST = {"jsonrpc": "2.0", "id": "${{ id }}", "method": "${{ method }}"}


class Client:
    def __init__(self, process: ProductProcess, dialogue: Dialogue, values: Values) -> None:
        self._process, self._dialogue = process, dialogue
        self._values = {**values, "n": 0, PROMPT: "Go on."}
        self._awaited: Mapping[str, Any] | None = None
        self._replied = threading.Event()
        self.can_cancel = bool(dialogue.cancel)
        self.turn_ended = threading.Event()
        #: The message with which the agent last ended its turn.
        self.ending = ""
        threading.Thread(target=self._listen, daemon=True).start()

    def begin(self, wait: Wait) -> None:
        self._say(self._dialogue.begin, wait)

    def open_session(self, values: Values, wait: Wait) -> None:
        self._values |= values
        self.turn_ended.clear()
        self._say(self._dialogue.session, wait)
        self.prompt(wait)

    def prompt(self, wait: Wait) -> None:
        self.turn_ended.clear()
        self._say(self._dialogue.prompt, wait)

    def cancel(self, wait: Wait) -> None:
        self._say(self._dialogue.cancel, wait)
        wait(self.turn_ended)

    def _say(self, messages: Sequence[Message], wait: Wait) -> None:
        for message in messages:
            self._values["n"] += 1
            self._replied.clear()
            self._awaited = message.reply
            self._process.tell(json.dumps(fill(message.send, self._values)))
            if message.reply:
                wait(self._replied)

    def _listen(self) -> None:
        for line in self._process.lines():
            with contextlib.suppress(ValueError, RecursionError):  # Its log may be among them.
                self._hear(json.loads(line))

    def _hear(self, message: object) -> None:
        for question, answer in self._dialogue.answers:
            if (asked := _fits(question, message)) is not None:
                self._process.tell(json.dumps(fill(answer, asked)))
                return
        if self._awaited and (captured := _fits(self._awaited, message)) is not None:
            self._awaited = None
            self._values |= captured
            self._replied.set()
        elif any(_fits(pattern, message) is not None for pattern in self._dialogue.turn_ends):
            self.ending = json.dumps(message, ensure_ascii=False)
            self.turn_ended.set()
        elif request := _fits(_REQUEST, message):
            # JSON-RPC owes every request an answer, and an agent waits for it.
            error = {"code": NO_SUCH_METHOD, "message": "Method not found"}
            self._process.tell(json.dumps({"jsonrpc": "2.0", "id": request["id"], "error": error}))


def _fits(pattern: object, value: object) -> dict[str, Any] | None:
    """A map fits one with at least its keys, and a placeholder anything, which it captures."""
    if isinstance(pattern, str) and (placeholder := PLACEHOLDER.fullmatch(pattern)):
        return {placeholder[1]: value}
    if not (isinstance(pattern, Mapping) and isinstance(value, Mapping)):
        return {} if pattern == value else None
    captured: dict[str, Any] = {}
    for key, part in pattern.items():
        if key not in value or (more := _fits(part, value[key])) is None:
            return None
        captured |= more
    return captured
