"""The environment of an adapter: `asc`'s own, less what would be blamed on the runner."""

import locale
import os
import re
import sys
from collections.abc import Mapping

# They steer what a shell or git does in a fixture. Those that only let git work at all stay.
_STEERING = re.compile(
    r"BASH_ENV|BASHOPTS|SHELLOPTS|CDPATH|GIT_(?!EXEC_PATH|ASKPASS|SSH|SSL|HTTP|PROXY).*"
)
_LOCALE = re.compile(r"LANG|LC_(?!TERMINAL)[A-Z]+")
# All that a profile's product gets: what it takes to find and start programs.
_SHORT_LIST = re.compile(
    r"PATH|LANG|LC_(?!TERMINAL)[A-Z]+|TZ|USER|LOGNAME|LD_LIBRARY_PATH|PYTHONUTF8"
    r"|SYSTEMROOT|COMSPEC|PATHEXT"
)
_PLAIN_LOCALES = ("C.UTF-8", "en_US.UTF-8", "C")


def inherited(isolated: bool = False) -> dict[str, str]:
    """Call it before there are threads that mind the locale."""
    kept = {name: value for name, value in os.environ.items() if not _STEERING.fullmatch(name)}
    if isolated:
        kept = {name: value for name, value in kept.items() if _SHORT_LIST.fullmatch(name)}
    for name, value in kept.items():
        # Shells and Perl warn of a locale that is not installed, in every command's output.
        if sys.platform != "win32" and _LOCALE.fullmatch(name) and not _is_installed(value):
            kept[name] = next(filter(_is_installed, _PLAIN_LOCALES))
    return kept


def of_worker(
    base: Mapping[str, str], home: str, export_home: bool, host_env: Mapping[str, str | None]
) -> dict[str, str]:
    """Add a worker's own home, and then what a fixture asks for."""
    own = dict.fromkeys(("HOME", "USERPROFILE") if sys.platform == "win32" else ("HOME",), home)
    git = {"GIT_CONFIG_NOSYSTEM": "1", "GIT_CONFIG_GLOBAL": os.path.join(home, ".gitconfig")}
    if "XDG_CONFIG_HOME" in host_env:  # The fixture brings its own settings.
        del git["GIT_CONFIG_GLOBAL"]
    merged = {**base, **git, **(own if export_home else {}), **host_env}
    return {name: value for name, value in merged.items() if value is not None}


def _is_installed(name: str) -> bool:
    before = locale.setlocale(locale.LC_CTYPE)
    try:
        locale.setlocale(locale.LC_CTYPE, name or "C")
    except (locale.Error, ValueError):
        return False
    locale.setlocale(locale.LC_CTYPE, before)
    return True
