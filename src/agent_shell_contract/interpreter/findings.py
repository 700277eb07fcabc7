"""The ways in which a step ends badly, and how what was seen is made fit for a report."""

from collections.abc import Callable
from dataclasses import dataclass

from agent_shell_contract.adapters import floods
from agent_shell_contract.phrases import clipped
from agent_shell_contract.records.mismatches import Mismatch

_EVIDENCE_CHARACTERS = 2000
_EXCERPT_CHARACTERS = 240
# Text is scrubbed with this much beyond each cut, so that no cut leaves half a secret.
_MARGIN = 20_000


class Failed(Exception):
    """The runner broke these expectations."""

    def __init__(self, *mismatches: Mismatch) -> None:
        self.mismatches = mismatches


class Inconclusive(Failed):
    """The situation that the fixture is about never came about, so nothing was shown."""


class NoVerdict(Exception):
    """The fixture cannot be judged, and another attempt would not help."""


@dataclass(frozen=True)
class Evidence:
    """Makes text fit for a report: bounded, and with `scrub` applied."""

    scrub: Callable[[str], str]

    def bounded(self, text: str, limit: int = _EVIDENCE_CHARACTERS) -> str:
        kept = limit + _MARGIN
        if len(text) > 2 * kept:
            ends = self.scrub(text[:kept]) + self.scrub(text[-kept:])
            if len(ends) >= 1.5 * kept:  # Or else so much was secret that the margin may be gone.
                return clipped(ends, limit, dropped=floods.length(text) - 2 * kept)
        return clipped(self.scrub(text), limit, dropped=floods.left_out(text))

    def excerpt(self, text: str) -> str:
        return self.bounded(text, _EXCERPT_CHARACTERS)
