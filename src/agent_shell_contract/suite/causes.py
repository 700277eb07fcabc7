"""Traces failures to the most basic fixture that failed too, so that one bug reads as one."""

from collections.abc import Sequence
from dataclasses import replace

from agent_shell_contract.fixture import Fixture
from agent_shell_contract.results import Result, Status


def traced(results: Sequence[Result], fixtures: Sequence[Fixture]) -> list[Result]:
    failed = {result.id for result in results if result.status is Status.FAIL}
    bases = {fixture.id: fixture.builds_on for fixture in fixtures}

    def root(start: str) -> str | None:
        path = [start]
        while base := next((b for b in bases[path[-1]] if b in failed and b not in path), None):
            path.append(base)
        return path[-1] if len(path) > 1 else None

    return [replace(r, follows=root(r.id)) if r.id in failed else r for r in results]
