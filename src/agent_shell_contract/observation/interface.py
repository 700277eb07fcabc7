"""All that the interpreter may ask about processes. Files and witnesses are in the workspace."""

from collections.abc import Callable, Collection
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Literal, Protocol

from agent_shell_contract.records.results import Survivor

#: Has the runner run a command, and returns its output, or nothing if it refused.
RunTrial = Callable[[str], str]


class Unobservable(Exception):
    """What a fixture asks about cannot be seen here. The message is the reason."""


@dataclass(frozen=True)
class Scope:
    """What an attempt is going to ask."""

    shell: str
    #: Whether it must be known where commands run, which costs a trial command.
    needs_trial: bool = False
    ports: Collection[int] = ()


@dataclass(frozen=True)
class PortState:
    state: Literal["open", "closed", "never-open", "foreign"]
    #: The runner's process that listens, if it is open.
    pid: int | None = None


class Gauge(Protocol):
    def growth(self, resource: str) -> int:
        """How much a key of `max_growth` has grown: memory at its peak, and the others by now."""


class Observer(Protocol):
    """Watches one attempt. It raises `Unobservable` sooner than give an answer that it guessed."""

    def watching(self, run: RunTrial) -> AbstractContextManager[None]:
        """Last from the moment at which the session is open until the last step is done."""

    def note_command(self, command: str) -> None:
        """Learn the text of a command that is about to run."""

    def survivors(self) -> tuple[Survivor, ...]:
        """What commands started and is alive, as far as it is seen. The texts are not scrubbed."""

    def confirm_no_leftovers(self) -> None:
        """Raise `Unobservable` if `survivors` may have missed one."""

    def containers(self) -> int:
        """How many containers of the runner's the engine has, running or not."""

    def remove_containers(self) -> None:
        """Take them from under the runner."""

    def port(self, number: int, awaited: bool) -> PortState:
        """Look at one of the scope's ports. It is `awaited` if a server may be about to take it."""

    def port_is_taken(self, number: int) -> bool:
        """Whether anything listens on a port, whoever started it."""

    def measuring(self, most_megabytes: float) -> AbstractContextManager[Gauge]:
        """Measure the runner's own processes from now on, and end them if one grows by more.

        The gauge can be read afterwards too.
        """

    def signal_host(self, name: str) -> bool:
        """Send SIGTERM to the runner's host, or a signal of a terminal's to its process group.

        The host is the process that `open` named, or else the adapter's. Return whether a
        terminal's signal missed the adapter, which is then in another group.
        """

    def kill_adapter(self) -> None:
        """Kill the adapter's process alone, which closes the input of a program that it drives."""

    def watch_host(self) -> Callable[[], bool]:
        """Give a function that says whether the host still runs."""

    def ask_commands_to_end(self) -> None:
        """Send SIGTERM to what the commands started, and give it a moment. The runner lives on."""

    def reset_cpu(self) -> None:
        """Count `cpu_seconds` from now."""

    def cpu_seconds(self) -> float:
        """How long the runner and its commands have computed on this machine's cores."""
