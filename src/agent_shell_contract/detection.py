"""What `asc detect` found, as frozen records."""

from collections.abc import Mapping
from dataclasses import dataclass

from agent_shell_contract.protocol import EXCLUSIVE, Feature, Hello

#: Each excuses a runner from fixtures, and from outside looks just like a fault. So observing one
#: is never a reason to have it: only an author who declares it can say that it is by design.
EXCUSES = frozenset(
    {Feature.NO_EXIT_CODE, Feature.FAILURE_ONLY, Feature.OPEN_STDIN, Feature.IDLE_TIMEOUT}
)
#: A runner that has one of these need not declare it, and is then held to nothing.
OPTIONAL = frozenset({Feature.KEEPS_ALIASES, *(f for pair in EXCLUSIVE for f in pair)}) - EXCUSES


@dataclass(frozen=True)
class Sighting:
    #: Whether the runner has the feature; None if that could not be told.
    present: bool | None
    #: What showed it, or why nothing did.
    saw: str


@dataclass(frozen=True)
class Detection:
    #: For a function, with the shell and the features that it is given.
    hello: Hello
    #: The shell that `asc` takes the runner to use.
    shell: str
    observed_shell: str | None
    sightings: Mapping[Feature, Sighting]
    warnings: tuple[str, ...] = ()
