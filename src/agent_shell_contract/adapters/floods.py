"""Bounds what `asc` holds of a runner's answer.

A text that is too long to hold keeps its two ends, with a gap between them that has the size of the
rest. That is `asc`'s doing, so it does not make an answer `truncated`.
"""

import json
import re

#: A message of more bytes takes long enough to read that the time is not the runner's.
LARGE = 1_000_000
#: The longest message that is kept whole.
WHOLE = 100_000_000
_END = 1_000_000
# Beside texts of no more than their ends, which a message may have several of.
_MOST_HELD = WHOLE + 30 * _END
# Unicode sets this character aside for a program's own use.
_MARK = "\ufdd0"
_GAP = re.compile(f"{_MARK}([0-9]{{1,18}}){_MARK}")
# A prime, so that lines of one length do not give a sample of one character.
_SAMPLED = 1009
_LONGEST_ESCAPE = len(r"\u0000")


class TooLarge(Exception):
    """Shortening its texts does not help. The message has the answer as its subject."""


def sendable(text: str) -> str:
    """Shorten a text that the reader would. In JSON, one character may take twelve bytes."""
    estimate = len(json.dumps(text[::_SAMPLED])) * _SAMPLED
    return text if estimate <= WHOLE else shortened(text, 2 * _END)


def shortened(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    end = limit // 2
    return text[:end] + _gap(length(text) - 2 * end) + text[-end:]


def left_out(text: str) -> int:
    """How much longer the text would be with its gaps filled, at least."""
    return sum(int(gap[1]) - len(gap[0]) for gap in _GAP.finditer(text))


def length(text: str) -> int:
    return len(text) + left_out(text)


def ends(text: str) -> str:
    """The text without the digits of its gaps, in which nothing must be found."""
    return _GAP.sub(_MARK, text)


def megabytes(size: int) -> str:
    return f"{size // 1_000_000} MB"


def _gap(size: int) -> str:
    return f"{_MARK}{size}{_MARK}"


class JsonBuffer:
    """Collects a JSON document piece by piece, and shortens the strings that pass `WHOLE`."""

    def __init__(self) -> None:
        self._reset()

    def add(self, piece: bytes) -> None:
        self.size += len(piece)
        self._held += piece
        if self.size > WHOLE:
            self._scan()
        if len(self._held) > _MOST_HELD:
            raise TooLarge(f"is over {megabytes(_MOST_HELD)}, which is more than asc can hold")

    def take(self) -> bytearray:
        """Return the document, and begin the next."""
        held = self._held
        self._reset()
        return held

    def _reset(self) -> None:
        #: How many bytes have come.
        self.size = 0
        self._held = bytearray()
        self._scanned = 0
        #: Where the string that is open begins, and then where its gap is to be.
        self._string: int | None = None
        self._gap_at: int | None = None
        self._left_out = 0

    def _scan(self) -> None:
        """Follow the quotes, a part at a time. A backslash at the very end waits for more."""
        while part := _masked(self._held[self._scanned : self._scanned + _END]).removesuffix(b"\\"):
            first, *others = map(len, part.split(b'"'))
            self._advance(first)
            for length in others:
                self._pass_quote()
                self._advance(length)

    def _pass_quote(self) -> None:
        if self._gap_at is not None:
            self._held[self._gap_at : self._gap_at] = gap = _gap(self._left_out).encode()
            self._scanned += len(gap)
        self._scanned += 1
        self._string = self._scanned if self._string is None else None
        self._gap_at, self._left_out = None, 0

    def _advance(self, length: int) -> None:
        self._scanned += length
        if self._string is None or self._scanned - self._string <= 3 * _END:
            return
        if self._gap_at is None:
            if self._scanned <= WHOLE:
                return
            self._gap_at = self._boundary(self._string, self._string + _END)
        while (end := min(self._gap_at + _END, self._scanned - _END)) > self._gap_at + _END // 2:
            end = self._boundary(self._gap_at, end)
            self._left_out += _characters(self._held[self._gap_at : end])
            self._scanned -= end - self._gap_at
            del self._held[self._gap_at : end]

    def _boundary(self, start: int, end: int) -> int:
        """Step back from `end`, out of an escape or a character."""
        escape = _masked(self._held[start:end]).rfind(b"\\", -_LONGEST_ESCAPE)
        end = end if escape < 0 else start + escape
        while self._held[end] & 0xC0 == 0x80 and end > start + 1:
            end -= 1
        return end


def _masked(text: bytearray) -> bytearray:
    """The same length of JSON, in which a backslash begins an escape, and a quote is not in one."""
    return text.replace(rb"\\", rb"\b").replace(rb"\"", rb"\q")


def _characters(escaped: bytearray) -> int:
    masked = _masked(escaped)
    return len(masked) - masked.count(b"\\") - 4 * masked.count(b"\\u")
