"""`max_growth`: holds the runner's own processes to a limit while a step runs."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from agent_shell_contract.host.worker import NoAnswer
from agent_shell_contract.interpreter.context import Context
from agent_shell_contract.interpreter.findings import Failed, Inconclusive
from agent_shell_contract.observation import Gauge
from agent_shell_contract.records.fixture import Growth
from agent_shell_contract.records.mismatches import Kind, Mismatch

_SETTLE_SECONDS = 5
# At so many times its limit of memory the runner is ended. More would only endanger the machine.
_HOPELESS = 2


@contextmanager
def limited(context: Context, limit: Growth | None) -> Iterator[None]:
    if limit is None:
        yield
        return
    try:
        with context.observer.measuring(_HOPELESS * (limit.megabytes or math.inf)) as gauge:
            yield
    except (NoAnswer, Inconclusive):
        # A runner that keeps everything may choke on it, or slow down; the growth is the finding.
        if unmet := _exceeded(gauge, limit, "megabytes"):
            raise Failed(*unmet) from None
        raise
    if unmet := _exceeded(gauge, limit, "megabytes"):
        raise Failed(*unmet)
    for _ in context.clock.polls(context.clock.scaled(_SETTLE_SECONDS)):
        if not (unmet := _exceeded(gauge, limit, "descriptors", "threads", "processes")):
            return
    raise Failed(*unmet)


def _exceeded(gauge: Gauge, limit: Growth, *resources: str) -> list[Mismatch]:
    return [
        Mismatch(Kind.GROWTH, resource, most, grown)
        for resource in resources
        if (most := getattr(limit, resource)) is not None
        and (grown := gauge.growth(resource)) > most
    ]
