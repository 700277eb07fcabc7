"""What the adapters share whose runner is a Python library, called in the worker's process."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from agent_shell_contract.adapters.product import Product
from agent_shell_contract.catalog import Runner
from agent_shell_contract.protocol import Crashed, Refused, Unavailable, signal_name

# With these a library has not declined a command: it has broken down, and so would its host.
_FATAL = ("MemoryError", "RecursionError", "SystemError", "SystemExit")


def installed(runner: Runner) -> Product:
    assert runner.package
    return Product.package(runner.package.name, runner.tested)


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


def posix_shell(product: Product, path: str) -> str:
    """Return the shell that the runner picks on POSIX systems. What it does elsewhere differs."""
    if os.name != "posix":
        raise Unavailable(f"the adapter of {product.name} needs a POSIX system, for {path}")
    return path


def ending(returncode: int | None) -> tuple[int | None, str | None]:
    """Split a `subprocess` return code into an exit code and the name of a signal."""
    if returncode is None or returncode >= 0:
        return returncode, None
    return None, signal_name(-returncode)
