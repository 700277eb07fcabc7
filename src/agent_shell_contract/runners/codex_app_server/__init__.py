"""Codex, through `command/exec` of `codex app-server`: an API for clients, not the model's tool."""

import contextlib
import itertools
import math
import os
import re
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from agent_shell_contract import __version__
from agent_shell_contract.adapters.jobs import JobAdapter, in_threads
from agent_shell_contract.adapters.process import ProductProcess, output_of
from agent_shell_contract.adapters.product import find_program
from agent_shell_contract.adapters.releases import accepted, after_trial
from agent_shell_contract.adapters.rpc import RpcError
from agent_shell_contract.dialects import shell_argv
from agent_shell_contract.protocol import (
    CommandResult,
    Hello,
    OpenRequest,
    Refused,
    RunRequest,
    StartRequest,
    Unavailable,
)
from agent_shell_contract.records.catalog import BUILT_IN
from agent_shell_contract.runners.codex_app_server.command import DELTA, ExecJob

_RUNNER = BUILT_IN["codex-app-server"]
# With plugins on, each start fetches their catalogue. Each new home gets a copy of the skills.
_SETTINGS = """\
check_for_update_on_startup = false
analytics.enabled = false
features.plugins = false
skills.bundled.enabled = false
"""
# Each allows the network, without which a command could not share loopback with `asc`.
_POLICIES: Mapping[str, Mapping[str, object]] = {
    "dangerFullAccess": {},
    "workspaceWrite": {"networkAccess": True},
    "readOnly": {"networkAccess": True},
    "externalSandbox": {"networkAccess": "enabled"},
}
_TIMEOUT_EXIT_CODE = 124
_INVALID_PARAMS = -32602


class CodexAppServer(JobAdapter[ExecJob]):
    option_names = ("executable", "sandbox")

    def hello(self) -> Hello:
        policy = self.options.get("sandbox", "dangerFullAccess")
        if policy not in _POLICIES:
            known = ", ".join(_POLICIES)
            raise Unavailable(f"--adapter-option sandbox={policy!r} is none of: {known}")
        self._policy = {"type": policy, **_POLICIES[policy]}
        self._program = find_program(_RUNNER.name, self.options)
        self._product = accepted(_RUNNER, "Codex", self._version())
        network = " with the network allowed" if _POLICIES[policy] else ""
        mode = f"command/exec of the app server, sandbox {policy}{network}"
        return after_trial(self, self._product, _RUNNER.hello(self._product, mode=mode))

    def open(self, request: OpenRequest) -> int:
        deltas: list[object] = []

        def collect(message: dict[str, Any]) -> None:
            if message["method"] == DELTA:
                deltas.append(message.get("params"))

        self._session = request
        self._numbers = itertools.count(1)
        self._deltas = deltas
        self._jobs = {}
        argv = [self._program, "app-server"]
        self._server = ProductProcess(argv, request.cwd, _environment(), rpc=True)
        self._rpc = self._server.connect(
            self._product, on_notification=collect, is_change=_unparsed
        )
        client = {"name": "asc", "version": __version__}
        with self._server.starting("the app server's initialize"):
            self._rpc.call("initialize", {"clientInfo": client})
        self._rpc.notify("initialized")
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
                command.send(request.stdin, close=True)
        if request.cancel_after is not None and not command.wait(
            began + request.cancel_after - time.monotonic()
        ):
            command.end()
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

    def run_together(self, requests: Sequence[RunRequest]) -> list[CommandResult]:
        return in_threads(self.run, requests)

    def start(self, request: StartRequest) -> str:
        command = self._exec(
            request, disableTimeout=True, streamStdin=True, streamStdoutStderr=True
        )
        # Nothing acknowledges a start, but a write of no bytes is answered only after it.
        with contextlib.suppress(Refused):
            command.send("")
        command.wait(0)
        return self._add_job(command)

    def close(self) -> None:
        self._server.close()

    def _writable_roots(self) -> dict[str, object]:
        if self._policy["type"] != "workspaceWrite":
            return {}
        # The probe keeps its state beside the workspace, which need not be under /tmp.
        roots = [os.path.dirname(self._session.cwd), *(self._session.writable or ())]
        return {"writableRoots": roots}

    def _version(self) -> str:
        said = output_of([self._program, "--version"], _environment())
        if found := re.search(r"^codex\S* (\d\S*)", said, re.MULTILINE):
            return found[1]
        raise Unavailable(
            f"`{self._program} --version` names no version of Codex (version tested "
            f"{_RUNNER.tested}); it said: {' '.join(said.split())[-300:] or 'nothing'}"
        )

    def _exec(self, request: RunRequest | StartRequest, **mode: object) -> ExecJob:
        params = {
            "processId": f"command-{next(self._numbers)}",
            "command": shell_argv(self._session.shell, request.command),
            "cwd": request.cwd or self._session.cwd,
            "env": request.env,
            "tty": request.pty,
            "sandboxPolicy": self._policy | self._writable_roots(),
            **mode,
        }
        return ExecJob(self._rpc, params, self._deltas)


def _environment() -> dict[str, str]:
    """Give each start of Codex a directory of its own, with our settings."""
    home = tempfile.mkdtemp(prefix=".codex-", dir=Path.home())
    Path(home, "config.toml").write_text(_SETTINGS, encoding="utf-8")
    return {**os.environ, "CODEX_HOME": home, "CODEX_SQLITE_HOME": home}


def _unparsed(error: RpcError) -> bool:
    # Codex gives a request that it cannot parse the same code as one that it declines.
    return error.code == _INVALID_PARAMS or error.message.startswith("Invalid request")
