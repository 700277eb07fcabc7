"""Installs a runner's package into the cache. Only `asc install` calls this."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO

from agent_shell_contract.errors import UsageError
from agent_shell_contract.host.cache import Installation
from agent_shell_contract.install import npm, pypi
from agent_shell_contract.probe import try_lock
from agent_shell_contract.records.packages import Npm


def install(installation: Installation) -> None:
    """Fill the folder, unless another process has. It is complete afterwards, or gone."""
    folder, package = installation.folder, installation.package
    with _locked(folder) as lock:
        if installation.complete:
            return
        installation.stamp.unlink(missing_ok=True)
        if folder.exists():
            shutil.rmtree(folder)
        # In place, since a virtual environment cannot be moved.
        folder.mkdir()
        run = partial(_run, folder, lock)
        try:
            if isinstance(package, Npm):
                npm.install(package, folder, run)
            else:
                pypi.install(package, installation, run)
            # npm passes over an optional package that it cannot fetch, and binaries are such.
            if not installation.entry.exists():
                raise UsageError(
                    f"{package.pins[0]} came without {installation.entry.relative_to(folder)}; "
                    "it may have no build for this platform, or need its install script"
                )
            if not installation.has_package:
                raise UsageError(
                    f"the installer told of no error, but did not put {package.pins[0]} into "
                    f"{folder}; look for a setting of it that installs elsewhere, or nothing"
                )
            installation.stamp.write_text("\n".join(package.pins) + "\n", encoding="utf-8")
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise


@contextmanager
def _locked(folder: Path) -> Iterator[IO[bytes]]:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with open(f"{folder}.lock", "a+b") as lock:
        if sys.platform == "win32":
            while not try_lock(lock.fileno()):
                time.sleep(0.2)
        else:
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)
        yield lock


def _environment(folder: Path) -> dict[str, str]:
    """The user's, for mirrors and proxies, with pip's other ways to install elsewhere turned off.

    Variables outrank pip.conf, and unlike flags they reach the pip that prepares a build.
    """
    off = dict.fromkeys(("PIP_USER", "PIP_DRY_RUN", "PIP_NO_DEPS", "PIP_NO_DEPENDENCIES"), "0")
    own = {**off, "PIP_ROOT": folder.anchor}
    dropped = {*own, "PIP_TARGET", "PIP_PREFIX", "PIP_PYTHON"}
    return {name: value for name, value in os.environ.items() if name.upper() not in dropped} | own


def _run(folder: Path, lock: IO[bytes], *command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command,
        # Not the user's folder, whose project settings would steer the installer.
        cwd=folder,
        env=_environment(folder),
        # The file is empty. An installer that outlives `asc` thus keeps the next one waiting.
        stdin=lock,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
