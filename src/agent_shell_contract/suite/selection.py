"""Which fixtures a run is about."""

import argparse
from collections.abc import Collection
from fnmatch import fnmatchcase

from agent_shell_contract.errors import UsageError
from agent_shell_contract.fixture import Fixture


def select(arguments: argparse.Namespace) -> list[Fixture]:
    """Load and filter. A filter that matches nothing is an error, lest a typo pass for green."""
    # Imported only now, while the first workers start on the other cores.
    from agent_shell_contract import loader

    globs, tags, level = arguments.fixture, arguments.tag, arguments.level
    loaded = loader.load(arguments.paths) if arguments.paths else loader.load_bundled(globs)
    if loaded.diagnostics:
        faults = "\n".join(map(str, loaded.diagnostics))
        raise UsageError(f"nothing was run, because a fixture is invalid:\n{faults}")
    fixtures = list(loaded.fixtures)
    ids = [fixture.id for fixture in fixtures] if arguments.paths else loader.bundled_ids()
    for glob in globs:
        if not any(fnmatchcase(id_, glob) for id_ in ids):
            raise _no_match("--fixture", glob, ids)
    if globs:
        fixtures = [f for f in fixtures if any(fnmatchcase(f.id, glob) for glob in globs)]
    known = {tag for fixture in fixtures for tag in _tags(fixture)}
    for tag in tags:
        if tag not in known:
            raise _no_match("--tag", tag, known)
    if tags:
        fixtures = [fixture for fixture in fixtures if _tags(fixture).intersection(tags)]
    fixtures = [fixture for fixture in fixtures if level in (None, fixture.level)]
    if not fixtures:
        raise UsageError(f"none of the chosen fixtures has --level {level}; leave it out")
    return fixtures


def _tags(fixture: Fixture) -> set[str]:
    return {fixture.family, *fixture.tags}


def _no_match(flag: str, word: str, known: Collection[str]) -> UsageError:
    import difflib

    close = difflib.get_close_matches(word, known, n=1)
    hint = f"did you mean {close[0]!r}?" if close else "`asc fixtures` lists the bundled ones"
    return UsageError(f"{flag} {word!r} matches no fixture; {hint}")
