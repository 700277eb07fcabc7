"""Which fixtures a run is about."""

from collections.abc import Collection
from fnmatch import fnmatchcase
from pathlib import Path

from agent_shell_contract import loader
from agent_shell_contract.errors import UsageError
from agent_shell_contract.fixture import Fixture
from agent_shell_contract.phrases import suggestion
from agent_shell_contract.suite.options import Options


def select(options: Options) -> tuple[list[Fixture], set[str]]:
    """Return the chosen fixtures, and the ids of all that are known.

    A filter that matches nothing is an error, lest a typo pass for green.
    """
    globs, tags, level = options.fixtures, options.tags, options.level
    loaded = loader.load(options.paths) if options.paths else loader.load_bundled(globs)
    if loaded.diagnostics:
        problems = "\n".join(map(str, loaded.diagnostics))
        raise UsageError(f"nothing was run, because a fixture is invalid:\n{problems}")
    # Beside fixtures in a folder it is passed over. Named, it would be taken for the one tested.
    named = not (options.adapter or options.adapter_command) and set(map(Path, options.paths))
    if loaded.profiles and (not loaded.fixtures or (named and named & set(loaded.profiles))):
        raise UsageError(f"{loaded.profiles[0]} is a profile; put --adapter before it")
    fixtures = list(loaded.fixtures)
    ids = [fixture.id for fixture in fixtures] if options.paths else loader.bundled_ids()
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
    return fixtures, {*ids, *loader.bundled_ids()}


def _tags(fixture: Fixture) -> set[str]:
    return {fixture.family, *fixture.tags}


def _no_match(flag: str, word: str, known: Collection[str]) -> UsageError:
    hint = suggestion(word, known, "`asc fixtures` lists the bundled ones")
    return UsageError(f"{flag} {word!r} matches no fixture; {hint}")
