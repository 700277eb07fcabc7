"""Starts the workers of a run, and sees to it that each one ends."""

import contextlib
import threading
import time
from collections.abc import Callable, Collection, Mapping
from typing import Self

from agent_shell_contract.host import environment
from agent_shell_contract.host.launcher import Launcher
from agent_shell_contract.host.surroundings import USUAL, Surroundings
from agent_shell_contract.host.worker import NoAnswer, Worker
from agent_shell_contract.processes import orphans
from agent_shell_contract.protocol import Hello

_EXIT_SECONDS = 2


class Pool:
    def __init__(
        self,
        launcher: Launcher,
        options: Mapping[str, str],
        new_home: Callable[[], str],
        time_scale: float,
    ) -> None:
        self._launcher = launcher
        self._options = {**launcher.options, **options}
        self.warnings = launcher.warnings
        self._new_home = new_home
        self._env = environment.inherited(launcher.isolated)
        self._hello_seconds = max(5, launcher.hello_seconds * time_scale)
        self._workers: set[Worker] = set()
        self._spare: list[Worker] = []
        self._closed = False
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def warm_up(self, jobs: int) -> None:
        """Start the first workers ahead of need."""
        with contextlib.suppress(NoAnswer):  # It will come again when one is needed.
            self._spare = [self.launch() for _ in range(min(jobs, self._launcher.head_start))]

    def launch(self, surroundings: Surroundings = USUAL) -> Worker:
        with self._lock:
            if self._closed:
                raise NoAnswer("the run has ended")
            if self._spare and surroundings == USUAL:
                return self._spare.pop(0)
            try:
                home = self._new_home()
            except OSError as error:
                raise NoAnswer(f"cannot make a folder for the adapter: {error}") from error
            host_env = surroundings.env
            home = host_env.get("HOME") or home
            env = environment.of_worker(self._env, home, self._launcher.export_home, host_env)
            worker = Worker(self._launcher.argv(home), env, self._options, surroundings)
            self._workers.add(worker)
        return worker

    def await_hello(self, worker: Worker) -> Hello:
        try:
            return worker.hello(self._hello_seconds)
        except NoAnswer:
            self.end(worker)
            raise

    def end(self, worker: Worker) -> None:
        """End a worker, and all that it leaked, while the run goes on."""
        _end([worker], thoroughly=True)
        with self._lock:
            self._workers.discard(worker)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            workers, self._workers = self._workers, set()
        # Searching for each worker's tree is needless where every leak ends up as our own child.
        _end(workers, thoroughly=not orphans.adopting())


def _end(workers: Collection[Worker], thoroughly: bool) -> None:
    for worker in workers:
        if thoroughly:
            worker.tree.survey()
        worker.close_input()
    deadline = time.monotonic() + _EXIT_SECONDS
    for worker in workers:
        if not worker.wait(deadline) or thoroughly:
            worker.tree.end()
            worker.wait(time.monotonic() + _EXIT_SECONDS)
        worker.release()


class Slot:
    """One of the `--jobs` places for a worker. Its worker is started when first needed."""

    def __init__(self, pool: Pool, worker: Worker | None = None) -> None:
        self._pool = pool
        self._worker = worker

    @property
    def in_session(self) -> bool:
        worker = self._worker
        return bool(worker and worker.in_session)

    def worker(self) -> Worker:
        if self._worker and not self._worker.is_running:
            self.end_worker()
        return self._worker or self.fresh_worker(USUAL)

    def clean_worker(self) -> Worker:
        return self.worker()

    def fresh_worker(self, surroundings: Surroundings) -> Worker:
        self.end_worker()
        worker = self._pool.launch(surroundings)
        self._pool.await_hello(worker)
        self._worker = worker
        return worker

    def end_worker(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            self._pool.end(worker)
