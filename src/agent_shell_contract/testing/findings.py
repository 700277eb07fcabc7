"""What a run has found so far, and how the workers of xdist share that."""

import contextlib
import hashlib
import pickle
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from agent_shell_contract import probe
from agent_shell_contract.records.results import Report, Result
from agent_shell_contract.suite.api import Begun

_POLL_SECONDS = 0.1


@dataclass
class Findings:
    #: The runner, the machine and the warnings.
    report: Report | None = None
    results: dict[str, Result] = field(default_factory=dict)
    #: What would make `asc run` exit 2.
    error: str = ""
    #: Whether a run has come to an end of its own, so that nothing more is to be had.
    is_final: bool = False
    #: The warnings that a test has given.
    told: set[str] = field(default_factory=set)

    def add(self, event: Begun | Result | Report) -> None:
        if isinstance(event, Begun):
            self.report = event.report
        elif isinstance(event, Result):
            self.results[event.id] = event
        else:
            self.report, self.is_final = event, True
            self.results |= {result.id: result for result in event.results}

    def take_warnings(self) -> list[str]:
        new = (
            [text for text in self.report.warnings if text not in self.told] if self.report else []
        )
        self.told.update(new)
        return new


@contextlib.contextmanager
def shared(request: pytest.FixtureRequest, name: str) -> Iterator[Findings]:
    """Let one worker of xdist at a time add to them: none knows which tests it will get."""
    folder: Path = request.getfixturevalue("tmp_path_factory").getbasetemp().parent
    digest = hashlib.sha256(f"{request.getfixturevalue('testrun_uid')} {name}".encode()).hexdigest()
    path = folder / f"asc-{digest[:32]}"
    with path.with_suffix(".lock").open("wb") as lock:
        while not probe.try_lock(lock.fileno()):
            time.sleep(_POLL_SECONDS)
        findings: Findings = pickle.loads(path.read_bytes()) if path.exists() else Findings()
        try:
            yield findings
        finally:
            path.write_bytes(pickle.dumps(findings))
