"""`asc`'s side of the adapter protocol: one adapter process, and each way in which it can break."""

import contextlib
import os
import subprocess
import time
from collections.abc import Mapping
from typing import Any

import psutil

from agent_shell_contract import processes
from agent_shell_contract.adapters.rpc import Exited, ProtocolError, RpcClient, RpcError
from agent_shell_contract.host import replies
from agent_shell_contract.host.launcher import Launcher
from agent_shell_contract.protocol import (
    PROTOCOL_VERSION,
    SENTINEL,
    CommandResult,
    Hello,
    JobState,
    OpenRequest,
    Refused,
    RunRequest,
    StartRequest,
    Unavailable,
    signal_name,
)


class NoAnswer(Exception):
    """A request got no usable answer, through no proven fault of the runner."""


class RunnerDown(NoAnswer):
    """The runner hung, crashed or was killed by a signal: a client would have suffered the same."""


class Worker:
    """A running adapter. `timeout` is how many seconds a request may stay unanswered."""

    def __init__(
        self,
        launcher: Launcher,
        options: Mapping[str, str],
        home: str,
        host_env: Mapping[str, str | None],
    ) -> None:
        home = host_env.get("HOME") or home
        merged = {**os.environ, **({"HOME": home} if launcher.export_home else {}), **host_env}
        env = {name: value for name, value in merged.items() if value is not None}
        try:
            self._process, self.tree = processes.launch(
                launcher.argv(home), env=env, tag_name=SENTINEL
            )
        except (OSError, ValueError) as error:
            raise NoAnswer(f"the adapter could not be started: {error}") from None
        self._rpc = RpcClient(self._process)
        self._runner_pid: int | None = None
        self.pid = self._process.pid
        # Asked at once, so that the adapter gets ready while we do other things.
        params = {"protocol": PROTOCOL_VERSION, "options": dict(options)}
        self._hello = self._rpc.request("hello", params)

    def hello(self, timeout: float) -> Hello:
        try:
            return replies.hello(self._await("hello", self._hello, timeout))
        except (Refused, RunnerDown) as error:  # No fixture has asked anything of the runner yet.
            raise NoAnswer(str(error)) from None

    def open(self, request: OpenRequest, timeout: float) -> None:
        self._runner_pid = replies.integer(self._call("open", _params(request), timeout), "pid")

    def run(self, request: RunRequest, timeout: float) -> CommandResult:
        return replies.command_result(self._call("run", _params(request), timeout))

    def run_and_abandon(self, request: RunRequest) -> None:
        """Send a `run` whose answer will never be read. The worker cannot be used again."""
        self._rpc.request("run", _params(request))

    def start(self, request: StartRequest, timeout: float) -> str:
        return str(self._call("start", _params(request), timeout)["job"])

    def poll(self, job: str, timeout: float) -> JobState:
        return replies.job_state(self._call("poll", {"job": job}, timeout))

    def send(self, job: str, text: str, timeout: float) -> None:
        self._call("send", {"job": job, "text": text}, timeout)

    def stop(self, job: str, timeout: float) -> JobState:
        return replies.job_state(self._call("stop", {"job": job}, timeout))

    def close(self, timeout: float) -> None:
        self._call("close", {}, timeout)

    def terminate_runner(self) -> None:
        """Send SIGTERM to the process that `open` named, if it is one that we started."""
        if self._runner_pid is None:
            raise NoAnswer("the adapter declares the feature 'process', but 'open' gave no 'pid'")
        self.tree.survey()
        with contextlib.suppress(psutil.Error, ValueError, OverflowError):
            runner = psutil.Process(self._runner_pid)
            if self.is_running and self.pid in (p.pid for p in (runner, *runner.parents())):
                runner.terminate()
                return
        raise NoAnswer(f"'open' gave the pid {self._runner_pid}, which is not the adapter's")

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def close_input(self) -> None:
        """End its input, at which it should close its session and exit."""
        self._rpc.close_input()

    def wait(self, deadline: float) -> bool:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(max(0, deadline - time.monotonic()))
        return not self.is_running

    def _call(self, method: str, params: Mapping[str, Any], timeout: float) -> dict[str, Any]:
        return self._await(method, self._rpc.request(method, params), timeout)

    def _await(self, method: str, ticket: int, timeout: float) -> dict[str, Any]:
        try:
            return replies.checked(method, self._rpc.result(ticket, timeout))
        except TimeoutError:
            raise RunnerDown(
                f"the runner hung: '{method}' had no answer after {timeout:g} s"
            ) from None
        except Exited as exited:
            raise self._death(method, exited.returncode) from None
        except ProtocolError as error:
            raise NoAnswer(f"at '{method}' the adapter {error}") from None
        except RpcError as error:
            if error.code == Refused.code:
                if isinstance(error.data, dict) and error.data.get("crashed") is True:
                    raise RunnerDown(
                        f"the runner crashed during '{method}': {error.message}"
                    ) from None
                raise Refused(error.message) from None
            if error.code == Unavailable.code:
                raise NoAnswer(error.message) from None
            raise NoAnswer(
                f"at '{method}' the adapter reported error {error.code}: {error.message}"
            ) from None

    def _death(self, method: str, returncode: int | None) -> NoAnswer:
        last_lines = self._rpc.stderr.splitlines()[-1:]
        tail = "".join(f"; its last words: {line.strip()}" for line in last_lines)
        if returncode is None:
            return NoAnswer(f"the adapter closed its output during '{method}'{tail}")
        if returncode >= 0:
            return NoAnswer(f"the adapter exited with code {returncode} during '{method}'{tail}")
        name = signal_name(-returncode)
        return RunnerDown(f"the adapter's process was killed by {name} during '{method}'{tail}")


def _params(request: OpenRequest | RunRequest | StartRequest) -> dict[str, Any]:
    return {k: v for k, v in vars(request).items() if v is not None and v is not False}
