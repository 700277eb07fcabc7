"""What the adapters share whose runner is a Python library, called in the worker's process."""

import asyncio
import os
from abc import abstractmethod
from collections.abc import Awaitable, Iterable, Iterator
from contextlib import contextmanager
from typing import ClassVar, TypeVar

from agent_shell_contract.adapters.base import Adapter
from agent_shell_contract.adapters.product import Product
from agent_shell_contract.adapters.releases import accepted, after_trial
from agent_shell_contract.phrases import clipped
from agent_shell_contract.protocol import Crashed, Hello, Refused, Unavailable, signal_name
from agent_shell_contract.records.catalog import BUILT_IN

# With these a library has not declined a command: it has broken down, and so would its host.
_FATAL = ("MemoryError", "RecursionError", "SystemError", "SystemExit")
_RAW_CHARACTERS = 100_000

T = TypeVar("T")


class LibraryAdapter(Adapter):
    #: Its record in the catalog.
    name: str
    #: The shell that the runner picks on POSIX systems. What it does elsewhere differs.
    shell = "/bin/sh"
    option_names: ClassVar[tuple[str, ...]] = ()

    def hello(self) -> Hello:
        self._product = installed(self.name)
        if os.name != "posix":
            raise Unavailable(f"the adapter {self.name} needs a POSIX system, for {self.shell}")
        with calling(self._product, "its import"):
            self._load()
        return after_trial(self, self._product, self._describe())

    def _describe(self) -> Hello:
        return BUILT_IN[self.name].hello(self._product, self.shell)

    @abstractmethod
    def _load(self) -> None:
        """Import the runner, so that no fixture is charged for that."""


def installed(name: str) -> Product:
    runner = BUILT_IN[name]
    assert runner.package
    found = Product.package(runner.package.name, runner.tested)
    return accepted(runner, found.name, found.version)


def raised(kind: str, message: str) -> Crashed | Refused:
    """Return what it means that the runner raised the exception named `kind`."""
    return Crashed(message) if kind in _FATAL else Refused(message)


@contextmanager
def calling(product: Product, method: str) -> Iterator[None]:
    """Tell the runner's own exceptions from a change in its API."""
    try:
        with product.api(method):
            yield
    except (Crashed, Refused, Unavailable):
        raise
    except (Exception, SystemExit) as error:
        kind = type(error).__name__
        # Pydantic's way to say that a request no longer has the right fields.
        if kind == "ValidationError":
            raise product.changed(method, " ".join(str(error).split())) from error
        raise raised(kind, f"{kind}: {error}") from error


async def in_tasks(calls: Iterable[Awaitable[T]]) -> list[T]:
    """Await calls at once. If one raises, the others still run to their end."""
    tasks = [asyncio.ensure_future(call) for call in calls]
    await asyncio.gather(*tasks, return_exceptions=True)
    return [task.result() for task in tasks]


async def cancelled_after(seconds: float | None, call: Awaitable[T]) -> T:
    """Await a call, and cancel it if it takes that long, which raises `CancelledError`."""
    task = asyncio.ensure_future(call)
    if seconds is not None:
        task.get_loop().call_later(seconds, task.cancel)
    return await task


def ending(returncode: int | None) -> tuple[int | None, str | None]:
    """Split a `subprocess` return code into an exit code and the name of a signal."""
    if returncode is None or returncode >= 0:
        return returncode, None
    return None, signal_name(-returncode)


def raw_copy(answer: str) -> str:
    """For a runner with no cap on output: two copies of a flood would not fit in one reply."""
    return clipped(answer, _RAW_CHARACTERS)


def volume_flags(mounts: Iterable[str] | None) -> list[str]:
    """What `docker run` needs to have each of those directories at its own path."""
    return [f"--volume={path}:{path}" for path in mounts or ()]
