"""Finds one private value in text, whole or in pieces, and puts a placeholder in its place."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

_PLACEHOLDER = re.compile(r"(\$\{\{ (?:probe|workspace|path|home|user|host|hidden|env\.\w+) \}\})")
# Where a word starts: also after an escape such as `\n`, or a colour code, which end in a letter.
START = r"(?:(?<![^\W_])|(?<=\\[nrt])|(?<=[\d\[]m))"
END = r"(?![^\W_])"
_NEVER_ESCAPED = re.compile(r"[A-Za-z0-9 _/.,:;=@+-]*")
_PIECE = 12
_CUT = re.compile(r"\[… \d+ characters left out …\]")
_SHORTEST_AT_CUT = 4


def spellings(value: str) -> list[str]:
    """A value as it may be printed: plain, escaped, through a terminal, or by the probe's `out`."""
    plain = {value, value.upper(), value.replace("\n", "\r\n"), value.replace("\\", "/")}
    if _NEVER_ESCAPED.fullmatch(value):
        return sorted(plain)
    return sorted({spelling for text in plain for spelling in (text, *_escaped(text))})


def _escaped(text: str) -> Iterator[str]:
    yield json.dumps(text)[1:-1]
    yield json.dumps(text, ensure_ascii=False)[1:-1]
    yield repr(text)[1:-1]
    # Beside a double quote, repr escapes single ones.
    yield repr(text + '"')[1:-2]
    yield repr(text.encode("utf-8", "backslashreplace"))[2:-1]
    # In a shell's double and single quotes.
    yield re.sub(r'["$`\\]', r"\\\g<0>", text)
    yield text.replace("'", "'\\''")
    yield text.replace("'", "'\"'\"'")


@dataclass(frozen=True)
class Rule:
    """Replaces `needle` wherever the regular expressions `before` and `after` hold around it."""

    needle: str
    placeholder: str
    before: str = ""
    after: str = ""
    # Text that `before` asks for, if that is rarer than the needle.
    clue: str = ""

    def clues(self) -> list[str]:
        """Unless a text holds one of these, the rule cannot change it."""
        return [self.clue or self.needle]

    def apply(self, text: str) -> str:
        parts = _PLACEHOLDER.split(text)
        parts[::2] = [self._replace(part) for part in parts[::2]]
        return "".join(parts)

    def _replace(self, text: str) -> str:
        pattern = f"({self.before}){re.escape(self.needle)}(?={self.after})"
        return re.sub(pattern, lambda found: found[1] + self.placeholder, text)


class Pieces(Rule):
    """Replaces long pieces of a secret, such as a runner leaves when it cuts or wraps a line."""

    def _offsets(self) -> list[int]:
        last = len(self.needle) - _PIECE
        return [*range(0, last, _PIECE), last] if last > 0 else []

    def clues(self) -> list[str]:
        return [self.needle[at : at + _PIECE] for at in self._offsets()]

    def _replace(self, text: str) -> str:
        kept, done = [], 0
        for start, end in sorted(self._spans(text)):
            if start >= done:
                kept += [text[done:start], self.placeholder]
            done = max(done, end)
        return "".join([*kept, text[done:]])

    def _spans(self, text: str) -> Iterator[tuple[int, int]]:
        secret = self.needle
        for at in self._offsets():
            for found in re.finditer(re.escape(secret[at : at + _PIECE]), text):
                start, end = found.span()
                left = _shared(text[max(0, start - _PIECE) : start][::-1], secret[:at][::-1])
                right = _shared(text[end : end + _PIECE], secret[at + _PIECE :])
                yield start - left, end + right


def _shared(one: str, other: str) -> int:
    """How many characters the two begin with alike."""
    return next(n for n in range(len(one), -1, -1) if other.startswith(one[:n]))


class AtCut(Rule):
    """Replaces the start of a value before the mark of a cut, and its end after the mark."""

    def clues(self) -> list[str]:
        return [" left out …]"]

    def _replace(self, text: str) -> str:
        parts = re.split(f"({_CUT.pattern})", text)
        sizes = range(len(self.needle), _SHORTEST_AT_CUT - 1, -1)
        for mark in range(1, len(parts), 2):
            head, tail = parts[mark - 1], parts[mark + 1]
            if size := next((n for n in sizes if head.endswith(self.needle[:n])), 0):
                parts[mark - 1] = head[:-size] + self.placeholder
            if size := next((n for n in sizes if tail.startswith(self.needle[-n:])), 0):
                parts[mark + 1] = self.placeholder + tail[size:]
        return "".join(parts)


class Redactor:
    """Applies a set of rules until none has more to do."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        # Whole values before pieces, and the longest first: one may hold another. Of variables with
        # one value, the one that the text names.
        ordered = sorted(rules, key=lambda r: (type(r) is not Rule, -len(r.needle), not r.clue))
        self._clues = [(clue, rule) for rule in ordered for clue in rule.clues()]

    def apply(self, text: str) -> str:
        while True:
            before = text
            # Nearly always this quick search finds nothing, and is all there is to do.
            for rule in dict.fromkeys([rule for clue, rule in self._clues if clue in before]):
                text = rule.apply(text)
            # A placeholder can give its neighbour the word boundary that a rule asks for.
            if text == before:
                return text
