"""The package that a runner comes in."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PyPI:
    name: str
    #: The version that the adapter is tested on.
    version: str
    module: str = ""
    #: This project's extra that brings it, if it is a library.
    extra: str = ""
    #: What is installed beside it for a test: with `no_deps`, in place of its dependencies.
    companions: tuple[str, ...] = ()
    no_deps: bool = False
    #: Whether it works only with its companions at their pins.
    exact: bool = False
    #: The Python that it needs, if that is newer than this project's oldest.
    python: str | None = None
    #: The command that it provides. A library has none.
    program: str | None = None

    @property
    def pins(self) -> tuple[str, ...]:
        return (f"{self.name}=={self.version}", *self.companions)

    @property
    def install(self) -> str:
        # Not `pip install agent-shell-contract[…]`: no package index carries this project.
        if self.program:
            return f"pipx install {self.name}"
        wanted = " ".join(self.pins) if self.exact else self.name
        return f"pip install {wanted}  # the extra '{self.extra}'"


@dataclass(frozen=True)
class Npm:
    name: str
    #: The version that the adapter is tested on.
    version: str
    #: The command that it provides. A library has none.
    program: str | None = None
    #: That command's file under node_modules, when no install script has run. {platform} is like
    #: linux-x64.
    binary: str = ".bin/{program}"

    @property
    def pins(self) -> tuple[str, ...]:
        return (f"{self.name}@{self.version}",)

    @property
    def install(self) -> str:
        return f"npm install {'-g ' if self.program else ''}{self.name}"
