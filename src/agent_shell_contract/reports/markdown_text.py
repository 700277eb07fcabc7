"""Puts any text into GitHub's Markdown so that it stays text.

A backslash does not stop GitHub from making `@name` a mention or `#1` a link. Only code does, so
every word that is not plainly prose goes into a code span.
"""

import itertools
import re
from collections.abc import Iterable, Sequence

from agent_shell_contract.reports.text import is_web_address, one_line, printable

_WORD = re.compile(r"(?:\$\{\{ [\w.]+ \}\}|\S)+")
_QUOTED = re.compile(r"(?<!\S)`([^`]+)`([.,;:]?)(?!\S)")
_PROSE = re.compile(
    r"""(?!.*\b(?i:gh)-\d)[("']*[^\W_]+(?:(?:[-'/]|(?<=\d)[.,](?=\d))[^\W_]+)*[)"',.;:!?]*"""
)
# GitHub's parser gives up on very long runs of backticks, and would end the code there.
_TICKS = re.compile("`{40}(?=`)")


def code(text: str, limit: int | None = None) -> str:
    line = _TICKS.sub(r"\g<0> ", one_line(text, limit))
    ticks = _fence(line, 1)
    padding = " " if line.strip("` ") != line else ""
    return f"{ticks}{padding}{line}{padding}{ticks}" if line.strip() else ""


def prose(text: str, limit: int | None = None) -> str:
    """One line, which may stand at the start of a paragraph."""
    words = _WORD.findall(one_line(text, limit))
    if words and re.fullmatch(r"\d+[.)]", words[0]):
        # It would start a numbered list.
        return code(" ".join(words))
    runs = itertools.groupby(words, key=lambda word: bool(_PROSE.fullmatch(word)))
    return " ".join(" ".join(run) if plain else code(" ".join(run)) for plain, run in runs)


def commentary(text: str, limit: int) -> str:
    """Like `prose`, for an author's sentences, in which a pair of backticks does mean code."""
    parts = _QUOTED.split(one_line(" ".join(text.split()), limit))
    pieces = [prose(parts[0])]
    for quoted, stop, rest in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        pieces += [code(quoted) + stop, prose(rest)]
    return " ".join(filter(None, pieces))


def link(url: str) -> str:
    return f"<{url}>" if is_web_address(url) else code(url)


def tooltip(text: str) -> str:
    """A link's title, which cannot hold code, and so loses what would not stay text."""
    return '"{}"'.format(re.sub(r"[^\w.,:;=/()-]+", " ", text, flags=re.ASCII))


def block(text: str, language: str = "text") -> str:
    body = _TICKS.sub(r"\g<0> ", printable(text))
    fence = _fence(body, 3)
    return f"{fence}{language}\n{body}\n{fence}"


def table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table of cells that are Markdown already. It has no padding, which would count as text."""
    lines = (headers, ["---"] * len(headers), *rows)
    cells = ((cell.replace("|", "\\|") for cell in line) for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


def _fence(text: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", text))])
