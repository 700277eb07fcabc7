"""For an adapter that holds each command as an object: the table of jobs, and a run's deadline."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from agent_shell_contract.adapters.base import Adapter
from agent_shell_contract.protocol import CommandResult, JobState, Refused, RunRequest


class Deadline:
    """When a command that starts now is to be ended: at its timeout, or at a cancel before it."""

    def __init__(self, request: RunRequest) -> None:
        cancel_after = float("inf") if request.cancel_after is None else request.cancel_after
        self.at = time.monotonic() + min(request.timeout, cancel_after)
        #: Whether a command that is still running then has timed out.
        self.is_timeout = request.timeout < cancel_after

    def left(self) -> float:
        return self.at - time.monotonic()


def in_threads(
    run: Callable[[RunRequest], CommandResult], requests: Sequence[RunRequest]
) -> list[CommandResult]:
    """Do `run_together` for a runner whose calls block, and may be made from several threads."""
    from concurrent.futures import ThreadPoolExecutor  # Most workers start faster without it.

    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(run, requests))


class Job(ABC):
    @abstractmethod
    def state(self) -> JobState: ...

    @abstractmethod
    def end(self) -> None: ...

    def send(self, text: str) -> None:
        raise NotImplementedError("send")


J = TypeVar("J", bound=Job)


class JobAdapter(Adapter, Generic[J]):
    """Answers `poll`, `send` and `stop`. A subclass empties `_jobs` at `open`."""

    _jobs: dict[str, J]

    def poll(self, job: str) -> JobState:
        return self._job(job).state()

    def send(self, job: str, text: str) -> None:
        self._job(job).send(text)

    def stop(self, job: str) -> JobState:
        self._job(job).end()
        return self._job(job).state()

    def _add_job(self, job: J) -> str:
        handle = f"job-{len(self._jobs) + 1}"
        self._jobs[handle] = job
        return handle

    def _job(self, handle: str) -> J:
        if handle not in self._jobs:
            raise Refused(f"there is no job {handle!r}")
        return self._jobs[handle]
