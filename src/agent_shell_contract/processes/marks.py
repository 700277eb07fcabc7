"""A number that a process hands down to all its descendants, whatever they do. It needs Linux.

It is kept in the limit on file locks, which Linux has not enforced since 2.4. Unlike a session or a
variable, that outlasts `setsid`, `env -i` and a sandbox's namespaces.
"""

import contextlib
import os
import re
import sys

_RLIMIT_LOCKS = 10
_MARK = re.compile(rb"^Max file locks +(\d{19}) ", re.MULTILINE)


def available() -> bool:
    return sys.platform == "linux" and not os.environ.get("ASC_PORTABLE")


def new() -> int:
    """Return one so large that it would limit nothing even if it were enforced."""
    return 1 << 60 | int.from_bytes(os.urandom(7))


def put(pid: int, mark: int) -> bool:
    """False if it cannot be done, as under a hard limit."""
    if sys.platform == "linux" and available():
        import resource

        with contextlib.suppress(OSError, ValueError):
            resource.prlimit(pid, _RLIMIT_LOCKS, (mark, resource.prlimit(pid, _RLIMIT_LOCKS)[1]))
            return True
    return False


def of(pid: int) -> int | None:
    # Unlike `prlimit`, this file tells of another user's process too, as under `sudo`.
    with contextlib.suppress(OSError), open(f"/proc/{pid}/limits", "rb") as limits:
        if found := _MARK.search(limits.read()):
            return int(found[1])
    return None
