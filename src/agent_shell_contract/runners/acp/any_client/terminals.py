"""The adapter protocol in ACP's five terminal methods, whichever client is behind them."""

from collections.abc import Mapping, Sequence
from typing import Any

from agent_shell_contract.adapters.jobs import Deadline, Job, JobAdapter, in_threads
from agent_shell_contract.dialects import shell_argv
from agent_shell_contract.protocol import (
    CommandResult,
    JobState,
    OpenRequest,
    RunRequest,
    StartRequest,
)
from agent_shell_contract.runners.acp.any_client.agent import Agent

# Without a limit of the agent's, a client is free to keep everything.
OUTPUT_BYTE_LIMIT = 200_000
# A client may answer `terminal/kill` as soon as the signal is on its way.
_DYING_SECONDS = 3
_CREATE, _OUTPUT, _WAIT = "terminal/create", "terminal/output", "terminal/wait_for_exit"


class Terminal(Job):
    def __init__(self, agent: Agent, params: Mapping[str, object]) -> None:
        self._agent = agent
        self._product = agent.product
        created = agent.call(_CREATE, params)
        self._names = {"terminalId": self._product.field(_CREATE, created, "terminalId", str)}
        self._waiting: int | None = None
        self._ending: tuple[int | None, str | None] | None = None
        self._killed = False
        self._last_state: JobState | None = None

    def wait(self, seconds: float) -> bool:
        if self._ending is None:
            self._waiting = self._waiting or self._agent.request(_WAIT, self._names)
            try:
                reply = self._agent.result(self._waiting, seconds)
            except TimeoutError:
                return False
            self._ending = self._exit_status(_WAIT, reply)
        return True

    def end(self) -> None:
        if not self._last_state:
            self._killed = True
            self._agent.call("terminal/kill", self._names)
            self.wait(_DYING_SECONDS)
            self.release()

    def state(self) -> JobState:
        if self._last_state:
            return self._last_state
        reply = self._agent.call(_OUTPUT, self._names)
        output = self._product.field(_OUTPUT, reply, "output", str)
        truncated = self._product.field(_OUTPUT, reply, "truncated", bool)
        status = self._optional(_OUTPUT, reply, "exitStatus", dict)
        ending = self._ending or (None if status is None else self._exit_status(_OUTPUT, status))
        exit_code, signal = ending or (None, None)
        return JobState(ending is None, output, "", exit_code, truncated, signal)

    def release(self) -> JobState:
        """Read the output a last time, since a released terminal cannot be asked again."""
        if not self._last_state:
            self._last_state = self.state()
            self._agent.call("terminal/release", self._names)
        return self._last_state

    def _exit_status(self, method: str, status: object) -> tuple[int | None, str | None]:
        if not isinstance(status, dict):
            raise self._product.changed(method, "the result is no object with a field 'exitCode'")
        # Either may be left out, but with neither there, a new name is likelier than no status.
        if status.keys() - {"_meta"} and not status.keys() & {"exitCode", "signal"}:
            raise self._product.changed(method, "the field 'exitCode' is missing")
        exit_code = self._optional(method, status, "exitCode", int)
        # After a kill the code is passed on as it came, so that this fault hides no other verdict.
        if exit_code is not None and exit_code < 0 and not self._killed:
            what = f"the field 'exitCode' is {exit_code}, and ACP allows no negative one"
            raise self._product.changed(method, what)
        return exit_code, self._optional(method, status, "signal", str)

    def _optional(self, method: str, reply: Mapping[str, object], name: str, kind: type) -> Any:
        return self._product.nullable(method, reply, name, kind) if name in reply else None


class TerminalAdapter(JobAdapter[Terminal]):
    """A subclass connects a client to an `Agent` in `open`, and hands it to `_begin`."""

    def _begin(self, session: OpenRequest, agent: Agent) -> None:
        self._session = session
        self._agent = agent
        self._jobs = {}

    def _argv(self, command: str) -> list[str]:
        return shell_argv(self._session.shell, command)

    def run(self, request: RunRequest) -> CommandResult:
        deadline = Deadline(request)
        terminal = self._create(request)
        if not (ended := terminal.wait(deadline.left())):
            terminal.end()
        state = terminal.release()
        return CommandResult(
            state.stdout,
            "",
            state.exit_code,
            timed_out=not ended and deadline.is_timeout,
            truncated=state.truncated,
            signal=state.signal,
        )

    def run_together(self, requests: Sequence[RunRequest]) -> list[CommandResult]:
        return in_threads(self.run, requests)

    def start(self, request: StartRequest) -> str:
        return self._add_job(self._create(request))

    def _create(self, request: RunRequest | StartRequest) -> Terminal:
        command, *arguments = self._argv(request.command)
        params = {
            "command": command,
            **({"args": arguments} if arguments else {}),
            "cwd": request.cwd or self._session.cwd,
            "env": [{"name": name, "value": value} for name, value in (request.env or {}).items()],
            "outputByteLimit": OUTPUT_BYTE_LIMIT,
        }
        return Terminal(self._agent, params)
