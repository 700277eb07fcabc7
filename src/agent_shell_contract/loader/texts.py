"""Where a fixture's free text is. The checks beyond the schema all walk it this way."""

from collections.abc import Iterator

from agent_shell_contract.loader.document import Node


def commands(step: Node) -> list[Node]:
    return step["run"].texts + step["start"].texts


def inputs(step: Node) -> list[Node]:
    """The text that a step hands to the runner beside its command."""
    return step["send"].texts + step["stdin"].texts + step["env"].texts


def setting(root: Node) -> list[Node]:
    """The text that is in place before the first step."""
    files = [text for file in root["files"].entries.values() for text in file.texts]
    return files + root["clean_env"].texts + root["host_env"].texts


def expectations(expect: Node) -> Iterator[Node]:
    if expect.entries:
        yield expect
        for choice in expect["any_of"].items:
            yield from expectations(choice)


def matchers(step: Node) -> Iterator[Node]:
    for expect in expectations(step["expect"]):
        yield from (
            expect[name] for name in ("stdout", "stderr", "output") if name in expect.entries
        )
    yield from step["check"]["files"].entries.values()


def expanded(root: Node) -> Iterator[Node]:
    """All text in which `${{ name }}` expands."""
    yield from setting(root)
    for step in root["steps"].items:
        yield from commands(step) + inputs(step) + step["cwd"].texts
        for matcher in matchers(step):
            for part in matcher.entries.values() or [matcher]:
                yield from part.texts
