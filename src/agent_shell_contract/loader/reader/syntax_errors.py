"""YAML's syntax errors, told as what the author typed and how to fix it."""

import re

from ruamel.yaml.error import MarkedYAMLError

from agent_shell_contract.loader.reader.document import Unreadable
from agent_shell_contract.phrases import in_quotes, shown

NO_DOLLAR = "YAML reads '{{' as the start of a map; a placeholder is written ${{ name }}"
ODD_SPACE = "this is a no-break space, as text copied from a web page has; use ordinary spaces"

# A line's indentation and dashes, then its key if it has one. The value begins at the end.
_LEAD = re.compile(r" *(?:- +)*(?P<key>(?:[\w./-]+|\"[^\"]*\"|'[^']*'): +)?")
_SPECIAL_START = re.compile(r"[\"'\[\]{}&*!|>%@`,]|[-?:] ")


def explain(error: MarkedYAMLError, text: str) -> Unreadable:
    at = min(error.problem_mark.index, len(text))
    opened = error.context_mark.index if error.context_mark else at
    problem, context = error.problem or "", error.context or ""
    offset, message = (
        _stray_character(text, at, opened if "simple key" in context else at)
        or _in_quotes(text, at, opened, problem, context)
        or _in_brackets(text, at, opened, context)
        or _in_value(text, opened if "simple key" in context else at, problem)
        or _in_layout(text, at, opened, problem, context)
    )
    return Unreadable(message, offset)


def _line(text: str, offset: int) -> tuple[int, str]:
    start = text.rfind("\n", 0, offset) + 1
    return start, text[start:].partition("\n")[0]


def _line_above(text: str, start: int) -> tuple[int, str]:
    return _line(text, len(text[:start].rstrip()))


def _stray_character(text: str, at: int, culprit: int) -> tuple[int, str] | None:
    start, line = _line(text, culprit)
    if text[at : at + 1] == "\t":
        if text[_line(text, at)[0] : at].strip():
            return at, 'YAML takes no tab here; use a space, or "\\t" inside double quotes'
        return at, "this line is indented with a tab, which YAML forbids; indent with spaces"
    # After a colon it turns the key into text, which the parser finds out only a line later.
    for begins, suspect in (_line_above(text, start), (start, line)):
        if odd := re.match(r"[ -]*(?:[\w-]+:)?\xa0", suspect[:200]):
            return begins + odd.end() - 1, ODD_SPACE
    if marker := re.search(r"^<{7} ", text[: start + len(line)], re.MULTILINE):
        return marker.start(), "this is a merge conflict marker; resolve the conflict"
    if line.startswith("```"):
        return start, "this is a Markdown code fence; remove the line"
    return None


def _in_quotes(
    text: str, at: int, opened: int, problem: str, context: str
) -> tuple[int, str] | None:
    if "escape" in problem and "quoted" in context:
        backslash = text.rfind("\\", 0, at)
        return backslash, (
            f"inside double quotes YAML reads {shown(text[backslash : backslash + 2])} as an "
            "escape; use single quotes, or double the backslash"
        )
    if "quoted scalar" in context:
        return opened, f"this {text[opened]} is never closed; add the closing quote"
    return None


def _in_brackets(text: str, at: int, opened: int, context: str) -> tuple[int, str] | None:
    if "flow" not in context:
        return None
    if text[at - 1 : at + 2] == "${{":
        return at - 1, (
            "inside {...} or [...], text with ${{ name }} needs quotes; "
            "add them, or write one key or item a line"
        )
    start, line = _line(text, opened)
    closer = {"[": "]", "{": "}"}.get(text[opened : opened + 1])
    if closer and at >= start + len(line) and line.count(text[opened]) > line.count(closer):
        return opened, f"this '{text[opened]}' is never closed; add the '{closer}'"
    return None


def _in_value(text: str, at: int, problem: str) -> tuple[int, str] | None:
    start, line = _line(text, at)
    lead = _LEAD.match(line)
    if not lead or at < start + lead.end() or not (lead["key"] or "-" in lead[0]):
        return None
    begins, value = start + lead.end(), line[lead.end() :].rstrip()
    if value.startswith("{{"):
        return begins, NO_DOLLAR
    if special := _SPECIAL_START.match(value):
        sign = special[0].strip()
        if sign in "\"'":
            return begins, f"YAML ends this value at its second {sign}; {in_quotes(value)}"
        if sign in "[{":
            kind = "list" if sign == "[" else "map"
            return begins, (
                f"YAML reads '{sign}' as the start of a {kind}, and this is no valid one; "
                f"check its commas and brackets, or if it is text, {in_quotes(value)}"
            )
        return begins, f"YAML gives a leading '{sign}' a meaning of its own; {in_quotes(value)}"
    if "mapping values" in problem:
        return at, f"YAML reads this ':' as the end of a key; {in_quotes(value)}"
    return None


def _in_layout(text: str, at: int, opened: int, problem: str, context: str) -> tuple[int, str]:
    if "simple key" in context:
        return opened, "this line is no 'key: value'; add the ':' and a space, or indent the line"
    start, line = _line(text, at)
    first = start + len(line) - len(line.lstrip(" "))
    if "mapping values" in problem:
        above, previous = _line_above(text, start)
        if lost := re.match(r"( *(?:- +)*)[\w-]+(?::\S|=| *$| (?!.*: ))", previous[:200]):
            return above + lost.end(1), "this key needs a ':' and a space after it"
        return first, (
            "this key is indented further than the one above; line them up, "
            "or if it is more text, begin that text with |"
        )
    if "block" in context and at == first:
        return at, "this line's indentation matches nothing above it; line it up with its siblings"
    return at, f"this is not valid YAML: {problem[:200]}"
