"""From YAML files to fixtures, or to what is wrong with them."""

import fnmatch
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from agent_shell_contract import bundled
from agent_shell_contract.fixture import Fixture
from agent_shell_contract.loader import records
from agent_shell_contract.loader.paths import find


@dataclass(frozen=True)
class Diagnostic:
    path: Path
    line: int
    column: int
    message: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}:{self.column}: {self.message}"


@dataclass(frozen=True)
class Loaded:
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
    from jsonschema import Draft202012Validator
    from ruamel.yaml import YAML, YAMLError

    schema = json.loads((bundled.SCHEMAS / "fixture.schema.json").read_bytes())
    validator = Draft202012Validator(schema)
    fixtures, diagnostics = [], []
    for path in files:
        try:
            data = YAML().load(path.read_bytes())
        except (OSError, YAMLError) as error:
            diagnostics.append(Diagnostic(path, 1, 1, str(error)))
            continue
        errors = list(validator.iter_errors(data))
        diagnostics += [Diagnostic(path, 1, 1, f"{e.json_path}: {e.message}") for e in errors]
        if not errors:
            lines = [step.lc.line + 1 for step in data["steps"]]
            fixtures.append(records.build(json.loads(json.dumps(data)), path, lines))
    return Loaded(tuple(fixtures), tuple(diagnostics))
