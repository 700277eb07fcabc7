"""One `command/exec` request, from the moment it is sent until its answer."""

import base64
import codecs
import contextlib
from collections.abc import Mapping
from typing import Any

from agent_shell_contract.adapters.jobs import Job
from agent_shell_contract.adapters.process import Connection
from agent_shell_contract.protocol import JobState, Refused

EXEC = "command/exec"
DELTA = "command/exec/outputDelta"


class ExecJob(Job):
    def __init__(self, server: Connection, params: Mapping[str, Any], deltas: list[object]) -> None:
        """Send the request. Another thread adds the params of each notification to `deltas`."""
        self._server = server
        self._product = server.product
        self._deltas = deltas
        self.process_id: str = params["processId"]
        self._outcome: JobState | Refused | None = None
        self._ticket = server.request(EXEC, params)

    def wait(self, seconds: float | None = None) -> bool:
        """Say whether the answer has come within that time."""
        if self._outcome is None:
            try:
                reply = self._server.result(self._ticket, seconds)
            except TimeoutError:
                return False
            except Refused as refusal:
                self._outcome = refusal
            else:
                self._outcome = self._finished(reply)
        if isinstance(self._outcome, Refused):
            raise self._outcome
        return True

    def send(self, text: str, close: bool = False) -> None:
        data = base64.b64encode(text.encode("utf-8", "replace")).decode("ascii")
        params = {"processId": self.process_id, "deltaBase64": data, "closeStdin": close}
        self._server.call(f"{EXEC}/write", params)

    def end(self) -> None:
        # Codex declines for a command that has ended. One that it declines to end shows as a hang.
        with contextlib.suppress(Refused):
            self._server.call(f"{EXEC}/terminate", {"processId": self.process_id})
        self.wait()

    def state(self) -> JobState:
        self.wait(0)
        return self._outcome if isinstance(self._outcome, JobState) else self._streamed(None)

    def _finished(self, reply: object) -> JobState:
        exit_code = self._product.field(EXEC, reply, "exitCode", int)
        streamed = self._streamed(exit_code)
        # Output comes either in the notifications or in the answer, never in both.
        return JobState(
            running=False,
            stdout=streamed.stdout + self._product.field(EXEC, reply, "stdout", str),
            stderr=streamed.stderr + self._product.field(EXEC, reply, "stderr", str),
            exit_code=exit_code,
            truncated=streamed.truncated,
        )

    def _streamed(self, exit_code: int | None) -> JobState:
        streams = {"stdout": bytearray(), "stderr": bytearray()}
        truncated, product = False, self._product
        for delta in self._deltas.copy():
            if product.field(DELTA, delta, "processId", str) != self.process_id:
                continue
            if (name := product.field(DELTA, delta, "stream", str)) not in streams:
                raise product.changed(DELTA, f"the field 'stream' is {name!r}")
            encoded = product.field(DELTA, delta, "deltaBase64", str)
            try:
                streams[name] += base64.b64decode(encoded, validate=True)
            except ValueError:
                raise product.changed(DELTA, "the field 'deltaBase64' is not Base64") from None
            truncated |= product.field(DELTA, delta, "capReached", bool)
        ended = exit_code is not None
        stdout, stderr = (
            codecs.getincrementaldecoder("utf-8")("replace").decode(data, final=ended)
            for data in streams.values()
        )
        return JobState(not ended, stdout, stderr, exit_code, truncated)
