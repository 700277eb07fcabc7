"""Writes a report where the user asked, in one move wherever that can be done."""

import contextlib
import errno
import os
import stat
import sys
from collections.abc import Iterator

from agent_shell_contract.errors import UsageError

STANDARD_OUTPUT = "-"
# A bind mount cannot be replaced, nor can a file in a folder that is read-only or sticky.
_IRREPLACEABLE = (errno.EBUSY, errno.EXDEV, errno.EACCES, errno.EPERM, errno.EROFS)


def check(path: str | os.PathLike[str]) -> None:
    """Raise UsageError if `write` is bound to fail. Creates nothing."""
    name = os.fspath(path)
    if name == STANDARD_OUTPUT:
        return
    if not name:
        raise UsageError("the name of a file to write is empty; give a name, or - for stdout")
    if os.path.isdir(name) or not os.path.basename(name):
        raise UsageError(f"cannot write {name}: it is a folder; name a file in it")
    try:
        status = _status(name)
    except OSError as error:
        raise _cannot(name, error) from None
    if status and _own_stream(status) is not None:
        return
    if status and not os.access(name, os.W_OK):
        raise UsageError(f"cannot write {name}: it is read-only; allow writing, or name another")
    if status:
        return
    folder = os.path.dirname(os.path.realpath(name))
    if not os.path.isdir(folder):
        raise UsageError(f"cannot write {name}: there is no folder {folder}; create it first")
    if not os.access(folder, os.W_OK | os.X_OK):
        raise UsageError(f"cannot write {name}: the folder {folder} is read-only; name another")


def write(path: str | os.PathLike[str], text: str) -> None:
    """Write `text` as UTF-8. A file is replaced in one move, or else written to like a device."""
    name = os.fspath(path)
    data = text.encode("utf-8", "backslashreplace")
    try:
        status = None if name == STANDARD_OUTPUT else _status(name)
        descriptor = 1 if name == STANDARD_OUTPUT else status and _own_stream(status)
        if descriptor is not None:
            stream = sys.stdout if descriptor == 1 else sys.stderr
            stream.flush()
            # Past the stream's own buffer, which would fail once more as Python exits.
            with open(descriptor, "wb", closefd=False) as file:
                file.write(data)
        elif not _replace(os.path.realpath(name), data, status):
            with open(name, "wb") as file:
                file.write(data)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise _cannot(name, error) from None


class Reserved:
    """A file to be written after a command has run, which may itself write there."""

    def __init__(self, path: str, notice: str | None = None) -> None:
        """`notice` replaces an old file at once. With none, no file is ever replaced."""
        self.path = path
        self._is_stream = path == STANDARD_OUTPUT or (os.path.exists(path) and not is_file(path))
        self._ours = None
        # A link that leads nowhere yet is followed, but not one that the command makes.
        self._target = os.path.realpath(path) if os.path.islink(path) else path
        if notice is not None and is_file(path):
            write(path, notice)
            self._ours = _version(path)

    def write(self, text: str) -> str:
        """Return where it went: to `NAME-2.SUFFIX`, or the like, if the place has been taken."""
        if self._is_stream or (self._ours and self._ours == _version(self.path)):
            write(self.path, text)
            return self.path
        name, (stem, suffix), number = self._target, os.path.splitext(self.path), 1
        while not _create(name, text):
            number += 1
            name = f"{stem}-{number}{suffix}"
        return self.path if number == 1 else name


class Failures:
    """Holds back what goes wrong at one destination, so that it does not cost the others."""

    def __init__(self) -> None:
        self._errors: list[Exception] = []

    @contextlib.contextmanager
    def kept(self) -> Iterator[None]:
        try:
            yield
        except (UsageError, BrokenPipeError) as error:
            self._errors.append(error)

    def check(self) -> None:
        """Raise them now. A reader that left is the least of them."""
        if messages := [str(error) for error in self._errors if isinstance(error, UsageError)]:
            raise UsageError("\n".join(messages))
        if self._errors:
            raise self._errors[0]


def is_file(path: str) -> bool:
    """Whether there is a file whose content `write` would replace."""
    return path != STANDARD_OUTPUT and os.path.isfile(path) and not _own_stream(os.stat(path))


def is_standard_output(path: str | os.PathLike[str]) -> bool:
    """Whether this is `-`, or another name of the same stream, such as /dev/stdout."""
    name = os.fspath(path)
    return name == STANDARD_OUTPUT or (os.path.exists(name) and _own_stream(os.stat(name)) == 1)


def _status(name: str) -> os.stat_result | None:
    try:
        return os.stat(name)
    except FileNotFoundError:
        return None


def _version(name: str) -> tuple[int, ...] | None:
    with contextlib.suppress(OSError):  # It is gone.
        status = os.stat(name)
        return status.st_ino, status.st_size, status.st_mtime_ns
    return None


def _create(name: str, text: str) -> bool:
    """Write a new file, or return False if there is one."""
    try:
        with open(name, "xb") as file:
            file.write(text.encode("utf-8", "backslashreplace"))
    except OSError as error:
        if isinstance(error, FileExistsError) or os.path.isdir(name):
            return False
        raise _cannot(name, error) from None
    return True


def _own_stream(status: os.stat_result) -> int | None:
    """1 or 2 if that descriptor is this file: /dev/stdout may lead to a log that must stay."""
    for descriptor in (1, 2):
        with contextlib.suppress(OSError):  # It may be closed.
            # On Windows every pipe and device has the inode 0.
            if status.st_ino and os.path.samestat(status, os.fstat(descriptor)):
                return descriptor
    return None


def _replace(target: str, data: bytes, old: os.stat_result | None) -> bool:
    """Put a new file in the place of `target`, or return False if it can only be written to."""
    if old and not stat.S_ISREG(old.st_mode):
        return False
    draft = os.path.join(os.path.dirname(target), f".asc-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            if old:
                _inherit(draft, old)
            file.write(data)
            file.flush()
            # Some file systems say that they are full only now.
            os.fsync(file.fileno())
        os.replace(draft, target)
        return True
    except OSError as error:
        if old and error.errno in _IRREPLACEABLE:
            return False
        raise
    finally:
        with contextlib.suppress(OSError):  # It is gone if all went well.
            os.unlink(draft)


def _inherit(draft: str, old: os.stat_result) -> None:
    # Run by root in a container, `asc` must not take a checkout's file from its owner. Anyone else
    # may be refused, as may any change on a file system without owners or modes.
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            os.chown(draft, old.st_uid, old.st_gid)
    with contextlib.suppress(PermissionError):
        os.chmod(draft, stat.S_IMODE(old.st_mode))


def _cannot(name: str, error: OSError) -> UsageError:
    full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    fix = "free some space, or name another file" if full else "name another file"
    shown = "to standard output" if name == STANDARD_OUTPUT else name
    return UsageError(f"cannot write {shown}: {error.strerror or error}; {fix}")
