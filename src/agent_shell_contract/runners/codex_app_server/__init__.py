"""Codex, through `command/exec` of `codex app-server`: an API for clients, not the model's tool."""

import contextlib
import itertools
import math
import time
from collections.abc import Mapping
from typing import Any

from agent_shell_contract import __version__
from agent_shell_contract.adapters.base import Adapter
from agent_shell_contract.adapters.product import find_program
from agent_shell_contract.dialects import shell_argv
from agent_shell_contract.protocol import (
    CommandResult,
    Feature,
    Hello,
    JobState,
    OpenRequest,
    Refused,
    RunRequest,
    StartRequest,
    Unavailable,
)
from agent_shell_contract.runners.codex_app_server.command import DELTA, Command
from agent_shell_contract.runners.codex_app_server.server import Installation, Server

_NAME = "codex-app-server"
_FEATURES = frozenset(
    {
        Feature.SHELL,
        Feature.BACKGROUND,
        Feature.INPUT,
        Feature.PTY,
        Feature.STDIN,
        Feature.CWD,
        Feature.ENV,
        Feature.CANCEL,
        Feature.PROCESS,
        Feature.INHERITS_ENV,
        Feature.ENDS_STRAYS,
    }
)
# Each allows the network, without which a command could not share loopback with `asc`.
_POLICIES: Mapping[str, Mapping[str, object]] = {
    "dangerFullAccess": {},
    "workspaceWrite": {"networkAccess": True},
    "readOnly": {"networkAccess": True},
    "externalSandbox": {"networkAccess": "enabled"},
}
_TIMEOUT_EXIT_CODE = 124


class CodexAppServer(Adapter):
    option_names = ("executable", "sandbox")

    def hello(self) -> Hello:
        policy = self.options.get("sandbox", "dangerFullAccess")
        if policy not in _POLICIES:
            known = ", ".join(_POLICIES)
            raise Unavailable(f"--adapter-option sandbox={policy!r} is none of: {known}")
        self._policy = {"type": policy, **_POLICIES[policy]}
        self._installation = Installation(find_program(_NAME, self.options))
        self._numbers = itertools.count(1)
        return Hello(_NAME, __version__, str(self._installation.product), _FEATURES, max_jobs=8)

    def open(self, request: OpenRequest) -> int:
        deltas: list[object] = []

        def collect(message: dict[str, Any]) -> None:
            if message["method"] == DELTA:
                deltas.append(message.get("params"))

        self._session = request
        self._deltas = deltas
        self._jobs: dict[str, Command] = {}
        self._server = Server(self._installation, request.cwd, collect)
        return self._server.pid

    def run(self, request: RunRequest) -> CommandResult:
        began = time.monotonic()
        command = self._exec(
            request,
            timeoutMs=math.ceil(request.timeout * 1000),
            streamStdin=request.stdin is not None,
        )
        if request.stdin is not None:
            with contextlib.suppress(Refused):  # It has ended already, or never started.
                command.write(request.stdin, close=True)
        if request.cancel_after is not None and not command.wait(
            began + request.cancel_after - time.monotonic()
        ):
            command.terminate()
        command.wait()
        # No field tells a timeout from `exit 124`, so a client has only the clock to go by.
        late = time.monotonic() - began >= request.timeout
        state = command.state()
        return CommandResult(
            state.stdout,
            state.stderr,
            state.exit_code,
            timed_out=late and state.exit_code == _TIMEOUT_EXIT_CODE,
            truncated=state.truncated,
        )

    def start(self, request: StartRequest) -> str:
        command = self._exec(
            request, disableTimeout=True, streamStdin=True, streamStdoutStderr=True
        )
        # Nothing acknowledges a start, but a write of no bytes is answered only after it.
        with contextlib.suppress(Refused):
            command.write("")
        command.wait(0)
        self._jobs[command.process_id] = command
        return command.process_id

    def poll(self, job: str) -> JobState:
        return self._jobs[job].state()

    def send(self, job: str, text: str) -> None:
        self._jobs[job].write(text)

    def stop(self, job: str) -> JobState:
        command = self._jobs[job]
        command.terminate()
        command.wait()
        return command.state()

    def close(self) -> None:
        self._server.close()

    def _exec(self, request: RunRequest | StartRequest, **mode: object) -> Command:
        params = {
            "processId": f"command-{next(self._numbers)}",
            "command": shell_argv(self._session.shell, request.command),
            "cwd": request.cwd or self._session.cwd,
            "env": request.env,
            "tty": request.pty,
            "sandboxPolicy": self._policy,
            **mode,
        }
        return Command(self._server, self._installation.product, params, self._deltas)
