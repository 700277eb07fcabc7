"""Finds one private value in text, whole or in pieces, and puts a placeholder in its place."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

_PLACEHOLDER = re.compile(r"(\$\{\{ (?:probe|workspace|path|home|user|host|env\.\w+) \}\})")
# Where a word starts: also after an escape such as `\n`, or a colour code, which end in a letter.
START = r"(?:(?<![^\W_])|(?<=\\[nrt])|(?<=[\d\[]m))"
END = r"(?![^\W_])"
_PIECE = 12
_CUT = re.compile(r"\[… \d+ characters left out …\]")
_SHORTEST_AT_CUT = 4


def spellings(value: str) -> set[str]:
    """A value as it may be printed: plain, escaped, through a terminal, or by the probe's `out`."""
    plain = {value, value.upper(), value.replace("\n", "\r\n"), value.replace("\\", "/")}
    return plain | {
        escaped
        for text in plain
        for escaped in (
            json.dumps(text)[1:-1],
            json.dumps(text, ensure_ascii=False)[1:-1],
            repr(text)[1:-1],
            repr(text + '"')[1:-2],
            repr(text.encode("utf-8", "backslashreplace"))[2:-1],
            re.sub(r'["$`\\]', r"\\\g<0>", text),
            text.replace("'", "'\\''"),
            text.replace("'", "'\"'\"'"),
        )
    }


@dataclass(frozen=True)
class Rule:
    """Replaces `needle` wherever the regular expressions `before` and `after` hold around it."""

    needle: str
    placeholder: str
    before: str = ""
    after: str = ""

    def apply(self, text: str) -> str:
        # Nearly always this quick test is all there is to do.
        if not self._may_be_in(text):
            return text
        parts = _PLACEHOLDER.split(text)
        parts[::2] = [self._replace(part) for part in parts[::2]]
        return "".join(parts)

    def _may_be_in(self, text: str) -> bool:
        return self.needle in text

    def _replace(self, text: str) -> str:
        pattern = f"({self.before}){re.escape(self.needle)}(?={self.after})"
        return re.sub(pattern, lambda found: found[1] + self.placeholder, text)


class Pieces(Rule):
    """Replaces long pieces of a secret, such as a runner leaves when it cuts or wraps a line."""

    def _offsets(self) -> list[int]:
        last = len(self.needle) - _PIECE
        return [*range(0, last, _PIECE), last] if last > 0 else []

    def _may_be_in(self, text: str) -> bool:
        return any(self.needle[at : at + _PIECE] in text for at in self._offsets())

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

    def _may_be_in(self, text: str) -> bool:
        return " left out …]" in text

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
