"""What `asc try` is asked, and what it saw on one runner, as frozen records."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from agent_shell_contract.dialects import Dialect, quote
from agent_shell_contract.records.results import Output, Report, Survivor

#: How long after its timeout an answer that tells of no timeout is still in time.
SLACK_SECONDS = 1


@dataclass(frozen=True)
class Request:
    command: str
    timeout: float
    #: An absolute path. Without it, the command runs in an empty temporary folder.
    folder: str | None = None

    def entering(self, dialect: Dialect) -> str | None:
        """The command that goes into the folder.

        The runner's session is not opened there: a product would read the project's keys and hooks,
        and leave files of its own.
        """
        return self.folder and f"cd {quote(dialect, self.folder)}"

    def text(self, dialect: Dialect) -> str:
        # After `&&`, a final `&` would put the whole list in the background, in a subshell.
        return "; ".join(filter(None, (self.entering(dialect), self.command)))


class Ending(StrEnum):
    RETURNED = "returned"
    LATE = "returned late"
    TIMED_OUT = "timed out"
    HUNG = "hung"
    CRASHED = "crashed"
    REFUSED = "refused"
    UNKNOWN = "no verdict"


@dataclass(frozen=True, kw_only=True)
class Tryout:
    """Its texts have placeholders for what is private, as a report's have."""

    #: What the user called the runner.
    name: str
    #: The runner and the machine, in a report with no results. None if the runner did not start.
    setting: Report | None = None
    ending: Ending = Ending.UNKNOWN
    #: The one that the runner was given, which may have a floor.
    timeout: float | None = None
    seconds: float | None = None
    output: Output | None = None
    refusal: str | None = None
    #: None if they could not be looked for.
    leftovers: tuple[Survivor, ...] | None = None
    #: The pids of those that `asc` could not end.
    unended: tuple[int, ...] = ()
    notes: tuple[str, ...] = ()
    #: Files that the command put in a temporary directory, and that were not removed with it.
    kept: tuple[Path, ...] = ()

    @property
    def misbehaved(self) -> bool:
        return bool(self.leftovers) or self.ending not in (Ending.RETURNED, Ending.UNKNOWN)

    @property
    def ok(self) -> bool:
        return self.ending is Ending.RETURNED and self.leftovers == ()
