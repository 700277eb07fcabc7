"""What the adapters share whose runner is a Python library, called in the worker's process."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from agent_shell_contract.adapters.product import Product
from agent_shell_contract.protocol import Refused, Unavailable, signal_name


@contextmanager
def calling(product: Product, method: str) -> Iterator[None]:
    """Tell the runner's own exceptions, which are refusals, from a change in its API."""
    try:
        with product.api(method):
            yield
    except (Refused, Unavailable):
        raise
    except Exception as error:
        # Pydantic's way to say that a request no longer has the right fields.
        if type(error).__name__ == "ValidationError":
            raise product.changed(method, " ".join(str(error).split())) from error
        raise Refused(f"{type(error).__name__}: {error}") from error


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
