"""What adapters of third-party runners share: finding the runner, and noticing that it changed."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import metadata
from typing import Any, TypeVar

from agent_shell_contract.catalog import BUILT_IN, Npm
from agent_shell_contract.protocol import Unavailable

T = TypeVar("T")


def find_program(adapter: str, options: Mapping[str, str]) -> str:
    """Return the absolute path of the program that a built-in adapter drives."""
    package = BUILT_IN[adapter].package
    assert isinstance(package, Npm)
    wanted = options.get("executable") or package.program or adapter
    if found := shutil.which(wanted):
        return os.path.abspath(found)
    raise Unavailable(
        f"the program {wanted!r} was not found; install it with `{package.install}`, "
        "or name it with --adapter-option executable=PATH"
    )


@dataclass(frozen=True)
class Product:
    """A runner as it is installed, beside the version that its adapter was tested on."""

    name: str
    version: str
    tested: str

    @classmethod
    def package(cls, name: str, tested: str) -> "Product":
        """Describe an installed Python distribution."""
        try:
            return cls(name, metadata.version(name), tested)
        except metadata.PackageNotFoundError:
            raise Unavailable(f"{name} is not installed; run `pip install {name}`") from None

    def __str__(self) -> str:
        return f"{self.name} {self.version}"

    def changed(self, method: str, what: str) -> Unavailable:
        return Unavailable(
            f"{self.name} has changed: in {method}, {what} "
            f"(version seen {self.version}, version tested {self.tested})"
        )

    def field(self, method: str, reply: object, name: str, kind: type[T]) -> T:
        """Return a key or attribute of a reply, which must be there and of this type."""
        value = self.nullable(method, reply, name, kind)
        if value is None:
            raise self.changed(method, f"the field {name!r} is null, not {kind.__name__}")
        return value

    def nullable(self, method: str, reply: object, name: str, kind: type[T]) -> T | None:
        """Like `field`, for one that may be null."""
        try:
            value: Any = reply[name] if isinstance(reply, Mapping) else getattr(reply, name)
        except (KeyError, AttributeError):
            raise self.changed(method, f"the field {name!r} is missing") from None
        if value is None:
            return None
        if not isinstance(value, kind) or (isinstance(value, bool) and kind is int):
            seen = type(value).__name__
            raise self.changed(method, f"the field {name!r} is {seen}, not {kind.__name__}")
        return value

    @contextmanager
    def api(self, method: str) -> Iterator[None]:
        """Report a name or signature that is no longer there as a change, not as a refusal."""
        try:
            yield
        except (ImportError, AttributeError, TypeError, KeyError) as error:
            raise self.changed(method, f"{type(error).__name__}: {error}") from error
