"""Starts a profile's product as a run does, to see its tools and its answers to standard calls.

Like the engine, it needs a process that is `asc`'s alone.
"""

import contextlib
from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing

from agent_shell_contract.errors import UsageError
from agent_shell_contract.host.pool import Pool, Slot
from agent_shell_contract.host.surroundings import USUAL
from agent_shell_contract.host.worker import NoAnswer
from agent_shell_contract.inspection import Inspection, Observation, Offer
from agent_shell_contract.processes import orphans
from agent_shell_contract.protocol import Refused
from agent_shell_contract.suite import preflight, registry
from agent_shell_contract.suite.interruption import Interruption
from agent_shell_contract.workspace import RunFolder

# The slowest of the standard commands ends by itself in less.
_ANSWER_SECONDS = 150
_CLOSE_SECONDS = 20


def inspect(
    name: str,
    options: Mapping[str, str],
    interruption: Interruption,
    on_offer: Callable[[Offer], object],
    on_observation: Callable[[Observation], object],
    only_tools: bool = False,
    on_warning: Callable[[str], object] = lambda _: None,
) -> Inspection:
    if not registry.is_profile(name):
        raise UsageError(
            f"{name!r} is no profile; give a FILE.yaml, or an agent/… or mcp/… of `asc adapters`"
        )
    with ExitStack() as stack:
        folder = stack.enter_context(closing(RunFolder()))
        preflight.check_machine(folder)
        adapter = registry.launcher_for(name, options, folder.path / "shared", inspecting=True)
        for warning in adapter.warnings:
            on_warning(warning)
        stack.enter_context(orphans.adopted())
        slot = Slot(stack.enter_context(Pool(adapter, options, folder.home, 1)))
        stack.enter_context(interruption.allowed())
        on_offer(offer := _start(slot))
        observations, broken = [], False
        for title, command in () if only_tools else offer.trials.items():
            if broken:
                _start(slot)
            observation, broken = _observe(slot, title, command)
            observations.append(observation)
            on_observation(observation)
        if not broken:
            with contextlib.suppress(NoAnswer, Refused):  # How it closes is for fixtures to judge.
                slot.worker().close(_CLOSE_SECONDS)
    return Inspection(offer, tuple(observations))


def _start(slot: Slot) -> Offer:
    try:
        return Offer.of(slot.fresh_worker(USUAL).extension("inspect", {}, _ANSWER_SECONDS))
    except (NoAnswer, Refused) as error:
        raise UsageError(f"the product could not be started: {error}") from None


def _observe(slot: Slot, title: str, command: str) -> tuple[Observation, bool]:
    """Also say whether the product has to be started again."""
    try:
        reply = slot.worker().extension("inspect", {"trial": title}, _ANSWER_SECONDS)
    except NoAnswer as error:
        return Observation(title=title, command=command, problem=str(error)), True
    broken = reply.pop("broken")
    return Observation.of(reply), broken
