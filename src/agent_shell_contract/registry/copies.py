"""Which copy of a product `NAME` or `NAME@VERSION` means: the user's own, or one in the cache."""

import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from agent_shell_contract.errors import UsageError
from agent_shell_contract.host import cache
from agent_shell_contract.host.cache import Installation
from agent_shell_contract.phrases import listed, shown
from agent_shell_contract.records.packages import Npm, Package

# One release: to npm, 1.2 is a range.
_NPM_VERSION = re.compile(r"\d+\.\d+\.\d+(?:[-+][\w.+-]{1,60})?", re.ASCII)
_PYPI_VERSION = re.compile(r"\d[\w.+]{0,60}", re.ASCII)


@dataclass(frozen=True)
class Choice:
    #: With none, the user's own copy is meant, whether or not there is one.
    installed: Installation | None = None
    warnings: tuple[str, ...] = ()


def place_of(name: str, package: Package | None, version: str | None) -> Installation:
    """Where a release is, or would be, installed. By default it is the tested one."""
    if package is None:
        raise UsageError(f"{name} has no package, so there is no version to install or choose")
    version = package.version if version is None else version
    if not (_NPM_VERSION if isinstance(package, Npm) else _PYPI_VERSION).fullmatch(version):
        raise UsageError(f"{name}: {shown(version)} is not one release; give one such as 1.2.3")
    return Installation(package.at(version))


def choose(
    name: str, package: Package | None, version: str | None, own: str | None, option: str | None
) -> Choice:
    """`own` is where the user's copy was found, and `option` an adapter option that names one."""
    if version is not None:
        place = place_of(name, package, version)
        if option:
            raise UsageError(f"give either {name}@{version} or --adapter-option {option}, not both")
        if not place.complete:
            exact = f"{name}@{version}"
            raise UsageError(f"{exact} is not installed; run `asc install {shlex.quote(exact)}`")
        return Choice(place)
    if option or package is None or not (versions := cache.versions(package)):
        return Choice()
    others = listed(f"{name}@{each}" for each in versions)
    if own:
        if Path(own).resolve().is_relative_to(cache.folder()):
            return Choice()
        return Choice(None, (f"this is your own copy; for what asc installed, give {others}",))
    if package.version not in versions:
        raise UsageError(
            f"{name} alone means the tested version, {package.version}, which is not installed; "
            f"give {others}, or run `asc install {name}`"
        )
    return Choice(Installation(package))
