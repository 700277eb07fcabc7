"""From the paths that a user gives to the fixture files that they mean."""

import glob
import os
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from agent_shell_contract.errors import UsageError

SUFFIXES = (".yaml", ".yml")


def find(paths: Sequence[str]) -> list[Path]:
    """List the files that these files, folders and globs name: each once, spelled as given."""
    files: dict[str, Path] = {}
    for given in paths:
        for name in _expand(given):
            files.setdefault(os.path.normcase(os.path.realpath(name)), Path(name))
    return list(files.values())


def _expand(given: str) -> list[str]:
    if os.path.isdir(given):
        names = list(_inside(given))
        problem = "this folder holds no .yaml or .yml file"
    elif os.path.lexists(given):
        return [given]
    else:
        names = [name for match in sorted(glob.glob(given, recursive=True)) for name in _of(match)]
        is_glob = any(sign in given for sign in "*?[")
        problem = "this pattern matches no .yaml or .yml file" if is_glob else "no such file"
        if _is_command(given):
            again = f"asc try {shlex.quote(given)}"
            problem = f"no such file. To see what a runner does with a command, use: {again}"
    if not names:
        raise UsageError(f"{given or repr(given)}: {problem}")
    return names


def _is_command(text: str) -> bool:
    has_syntax = any(sign in text for sign in " &|;<>")
    return has_syntax and not text.lower().endswith((*SUFFIXES, "*", "/"))


def _of(match: str) -> Iterator[str]:
    if os.path.isdir(match):
        yield from _inside(match)
    elif _is_yaml(match):
        yield match


def _inside(folder: str) -> Iterator[str]:
    def refuse(error: OSError) -> None:
        raise UsageError(f"{error.filename}: cannot read this folder: {error.strerror}")

    for parent, folders, names in os.walk(folder, onerror=refuse):
        # Hidden names are editors' lock files, macOS's `._` files and other tools' settings.
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            if not name.startswith(".") and _is_yaml(path := os.path.join(parent, name)):
                yield path


def _is_yaml(path: str) -> bool:
    # Reading a named pipe would block. A broken link stays in, to be reported.
    return path.lower().endswith(SUFFIXES) and (os.path.isfile(path) or not os.path.exists(path))
