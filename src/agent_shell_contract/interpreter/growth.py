"""`max_growth`: holds the runner's own process to a limit while a step runs."""

from collections.abc import Iterator
from contextlib import contextmanager

from agent_shell_contract.host.worker import NoAnswer
from agent_shell_contract.interpreter.context import Context
from agent_shell_contract.interpreter.findings import Failed, Inconclusive, Mismatch
from agent_shell_contract.processes.footprint import Footprint
from agent_shell_contract.records.fixture import Growth

_SETTLE_SECONDS = 5


@contextmanager
def limited(context: Context, limit: Growth | None) -> Iterator[None]:
    if limit is None:
        yield
        return
    footprint = Footprint(context.worker.pid)
    try:
        yield
    except (NoAnswer, Inconclusive):
        # A runner that keeps everything may choke on it, or slow down; the growth is the finding.
        _check_memory(footprint.peak_bytes, limit)
        raise
    finally:
        footprint.stop()
    _check_memory(footprint.peak_bytes, limit)
    counts = (
        (limit.descriptors, footprint.descriptors, "open descriptors in"),
        (limit.threads, footprint.threads, "threads in"),
        (limit.processes, footprint.processes, "processes under"),
    )
    for _ in context.clock.polls(context.clock.scaled(_SETTLE_SECONDS)):
        unmet = [
            Mismatch(f"at most {most} more {what} the runner", f"{more} more")
            for most, count, what in counts
            if most is not None and (more := count()) > most
        ]
        if not unmet:
            return
    raise Failed(*unmet)


def _check_memory(grown: int, limit: Growth) -> None:
    if limit.megabytes is not None and grown > limit.megabytes << 20:
        expected = f"the runner's memory to grow by at most {limit.megabytes} MB"
        raise Failed(Mismatch(expected, f"it grew by {grown >> 20} MB"))
