"""From YAML files to fixtures, or to everything that is wrong with them.

A file goes through `source` (bytes), `compose` (YAML), `schema` (with `shape` to word its errors),
the checks that no schema can make, and `records`.
"""

import fnmatch
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from agent_shell_contract import bundled
from agent_shell_contract.fixture import FORMAT, Fixture
from agent_shell_contract.loader.fixtures import (
    expectations,
    paths_and_platforms,
    placeholders,
    records,
    step_order,
    yaml_pitfalls,
)
from agent_shell_contract.loader.paths import find
from agent_shell_contract.loader.reader import limits, schema, source
from agent_shell_contract.loader.reader.compose import compose
from agent_shell_contract.loader.reader.document import (
    Document,
    TooManyFaults,
    Unreadable,
    position,
)

__all__ = ["Diagnostic", "Loaded", "bundled_ids", "load", "load_bundled"]

_CHECKS = (
    yaml_pitfalls.check,
    placeholders.check,
    expectations.check,
    paths_and_platforms.check,
    step_order.check,
)


@dataclass(frozen=True)
class Diagnostic:
    path: Path
    line: int
    column: int
    message: str

    def __str__(self) -> str:
        """One line, in which nothing from the file can act on a terminal."""
        text = f"{self.path}:{self.line}:{self.column}: {self.message}"
        return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


@dataclass(frozen=True)
class Loaded:
    """The fixtures of the files that have no fault, and the faults of the others."""

    fixtures: tuple[Fixture, ...]
    diagnostics: tuple[Diagnostic, ...]


def load(paths: Sequence[str]) -> Loaded:
    """Read these files, folders or globs; with none, the bundled fixtures."""
    return _load_files(find(paths)) if paths else load_bundled()


def load_bundled(id_globs: Sequence[str] = ()) -> Loaded:
    """Read the bundled fixtures whose id matches any of these globs; with none, all of them."""
    return _load_files(
        bundled.FIXTURES / f"{name}.yaml"
        for name in bundled_ids()
        if not id_globs or any(fnmatch.fnmatchcase(name, pattern) for pattern in id_globs)
    )


def bundled_ids() -> list[str]:
    """List the ids of the bundled fixtures, without reading them."""
    return sorted(path.stem for path in bundled.FIXTURES.glob("[!.]*.yaml"))


def _load_files(files: Iterable[Path]) -> Loaded:
    fixtures: list[Fixture] = []
    diagnostics: list[Diagnostic] = []
    owners: dict[str, Path] = {}
    for path in files:
        try:
            document = Document(source.read(path))
            data = _check(document, path, owners)
        except Unreadable as error:
            diagnostics.append(Diagnostic(path, error.line, error.column, str(error)))
            continue
        except TooManyFaults:
            message = f"more faults follow; mend the first {limits.FAULTS}, and validate again"
            document.faults.add((len(document.text), message))
        for offset, message in sorted(document.faults):
            diagnostics.append(Diagnostic(path, *position(document.text, offset), message))
        if not document.faults:
            lines = [
                position(document.text, step.start)[0] for step in document.root["steps"].items
            ]
            fixtures.append(records.build(data, path, lines))
    return Loaded(tuple(fixtures), tuple(diagnostics))


def _check(document: Document, path: Path, owners: dict[str, Path]) -> Any:
    """Note the document's faults in it, and return its plain data."""
    compose(document)
    version = document.root["format"]
    if type(version.value) is int and version.value > FORMAT:
        message = f"format {version.value} needs a newer asc; this one reads format {FORMAT}"
        raise Unreadable(message, document.text, version.start)
    data = document.root.plain()
    if errors := list(schema.errors(data)):
        from agent_shell_contract.loader.reader import schema_errors

        schema_errors.explain(document, errors)
    for check in _CHECKS:
        check(document)
    name = document.root["id"]
    if name.text and owners.setdefault(name.text, path) is not path:
        message = f"the id '{name.text}' is also that of {owners[name.text]}; change one"
        document.refuse(name, message)
    return data
