"""Text matchers."""

import re
from collections.abc import Iterator
from dataclasses import replace

from agent_shell_contract.adapters import floods
from agent_shell_contract.interpreter.context import Context
from agent_shell_contract.interpreter.findings import NoVerdict
from agent_shell_contract.observation import patterns
from agent_shell_contract.records.fixture import TextMatcher
from agent_shell_contract.records.mismatches import Condition, Kind, Mismatch

# Control sequences, operating system commands, and the short escapes.
_ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|[ -/]*[0-~])")


def tidy(text: str) -> str:
    return _ESCAPE.sub("", text).replace("\r\n", "\n").rstrip("\n")


def match_text(
    context: Context, subject: str, matcher: TextMatcher, text: str, by_lines: bool = False
) -> list[Mismatch]:
    """Compare; with `by_lines`, `equals` asks only for its own whole lines, in their order."""
    text = text if matcher.raw else tidy(text)
    if floods.left_out(text):
        matcher = _decided_by_ends(context, subject, matcher, text, by_lines)
    excerpt = context.evidence.excerpt
    conditions = tuple(
        Condition(key, excerpt(value) if isinstance(value, str) else value)
        for key, value in _unmet(context, matcher, text, by_lines)
    )
    if not conditions:
        return []
    saw = excerpt(text)
    size = _size(text) if matcher.min_bytes or matcher.max_bytes is not None else None
    unwanted = next((part for part in map(context.expand_plain, matcher.lacks) if part in text), "")
    position = None if excerpt(unwanted) in saw else text.index(unwanted) + 1
    return [
        Mismatch(Kind.TEXT, subject, saw=saw, conditions=conditions, size=size, position=position)
    ]


def _decided_by_ends(
    context: Context, subject: str, matcher: TextMatcher, text: str, by_lines: bool
) -> TextMatcher:
    """Return the part of the matcher that decides it, whatever the middle of a flood held."""
    refutable = replace(matcher, contains=(), matches=None, min_bytes=None)
    refutable = replace(refutable, equals=None) if by_lines else refutable
    if any(_unmet(context, refutable, text, by_lines)):
        return refutable
    needs_all = matcher.lacks or matcher.matches is not None or matcher.max_bytes is not None
    if needs_all or any(_unmet(context, matcher, text, by_lines)):
        raise NoVerdict(
            f"the runner returned {floods.megabytes(_size(text))} of {subject}, of which asc holds "
            "only the two ends, and those do not decide this step; let the command print less"
        )
    return matcher


def _unmet(
    context: Context, matcher: TextMatcher, text: str, by_lines: bool
) -> Iterator[tuple[str, str | int]]:
    size, text = _size(text), floods.ends(text)

    def wanted(template: str) -> str:
        expanded = context.expand_plain(template)
        return expanded if matcher.raw else expanded.replace("\r\n", "\n")

    if matcher.equals is not None:
        equals = wanted(matcher.equals) if matcher.raw else wanted(matcher.equals).rstrip("\n")
        if by_lines and not _has_lines(text, equals):
            yield "lines", equals
        elif not by_lines and text != equals:
            yield "equals", equals
    for part in map(wanted, matcher.contains):
        if part not in text:
            yield "contains", part
    for part in map(wanted, matcher.lacks):
        if part in text:
            yield "lacks", part
    if matcher.matches is not None:
        pattern = context.expand_plain(matcher.matches, re.escape)
        if not patterns.search(pattern, text, context.clock.scale):
            yield "matches", matcher.matches
    if matcher.min_bytes is not None and size < matcher.min_bytes:
        yield "min_bytes", matcher.min_bytes
    if matcher.max_bytes is not None and size > matcher.max_bytes:
        yield "max_bytes", matcher.max_bytes


def _has_lines(text: str, wanted: str) -> bool:
    lines = iter(text.split("\n"))
    return not wanted or all(line in lines for line in wanted.removesuffix("\n").split("\n"))


def _size(text: str) -> int:
    return len(text.encode("utf-8", "surrogatepass")) + floods.left_out(text)
