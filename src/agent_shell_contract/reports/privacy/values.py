"""Finds values that are known to be private, in whatever form a text has them.

A secret is found by its skeleton: its letters and digits, in any case and whatever stands between
them. So no way of quoting or wrapping has to be known.
"""

import itertools
import json
import operator
import re
import string
from collections.abc import Collection, Iterator
from urllib.parse import quote

from agent_shell_contract.reports.privacy.patterns import Span, begins_word

#: A skeleton of this length is unlike any other text.
_DISTINCT = 8
#: So many letters and digits in a row are a piece of a secret, such as a cut leaves.
_PIECE = 12
# Any piece holds one of the blocks of this size into which its secret divides.
_BLOCK = _PIECE // 2
_LETTERS = string.ascii_letters + string.digits
_OTHER_BYTES = bytes(byte for byte in range(256) if chr(byte) not in _LETTERS)
# Escapes, whose letters and digits are not the secret's.
_ESCAPE = re.compile(
    r"\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|[0-7]{3}|[abeEfnrtv])|%[\da-fA-F]{2}|\x1b\[[0-?]{,20}[A-z]"
)


def is_plain_word(value: str) -> bool:
    """Whether it could also stand in a sentence, as `code` or `4821` could."""
    return len(value) < _PIECE and (value.isalpha() or value.isdigit())


def words(text: str, value: str) -> Iterator[Span]:
    """Find a value where it is no part of a longer word."""
    for form in {value, json.dumps(value)[1:-1], quote(value, safe="", errors="replace")}:
        for start in _places(text, form):
            end = start + len(form)
            if begins_word(text, start) and not text[end : end + 1].isalnum():
                yield start, end


def verbatim(text: str, value: str) -> Iterator[Span]:
    if is_plain_word(value):
        return (span for span in words(text, value) if text[slice(*span)] == value)
    return ((start, start + len(value)) for start in _places(text, value))


def secrets(text: str, values: Collection[str]) -> Iterator[Span]:
    skeletons: dict[bytes, int] = {}
    for value in values:
        if is_plain_word(value) or len(_skeleton(value)) < _DISTINCT:
            yield from words(text, value)
        else:
            yield from verbatim(text, value)
            # Twelve letters of `change-me-in-production` are in many a sentence.
            piece = 2 * _PIECE if re.fullmatch(r"([a-z]+[ _-])+[a-z]+", value) else _PIECE
            skeletons |= dict.fromkeys(map(_skeleton, _views(value)), piece)
    for view in _views(text) if skeletons else ():
        skeleton = _skeleton(view)
        spans = [span for each in skeletons.items() for span in _shared(skeleton, *each)]
        places = [at for at, letter in enumerate(view) if letter in _LETTERS] if spans else []
        yield from ((places[start], places[end - 1] + 1) for start, end in spans)


def _shared(text: bytes, secret: bytes, piece: int) -> Iterator[Span]:
    """Find the whole of a skeleton in another, or any piece of it."""
    enough = max(_DISTINCT, min(piece, len(secret)))
    for offset in range(0, len(secret) - _BLOCK + 1, _BLOCK):
        at = -1
        while (at := text.find(secret[offset : offset + _BLOCK], at + 1)) >= 0:
            before = text[max(0, at - _PIECE) : at][::-1], secret[:offset][::-1]
            after = text[at : at + 2 * _PIECE], secret[offset:]
            start, end = at - _alike(*before), at + _alike(*after)
            if end - start >= enough:
                yield start, end


def _alike(one: bytes, other: bytes) -> int:
    """For how many bytes they agree."""
    return len(list(itertools.takewhile(bool, map(operator.eq, one, other))))


def _places(text: str, part: str) -> Iterator[int]:
    at = -len(part)
    while (at := text.find(part, at + len(part))) >= 0:
        yield at


def _views(text: str) -> set[str]:
    """The text as it is, and with blanks for its escapes: `\\t` may also begin `\\tom`."""
    return {text, _ESCAPE.sub(lambda found: " " * len(found[0]), text)}


def _skeleton(text: str) -> bytes:
    return text.encode("ascii", "ignore").translate(None, _OTHER_BYTES).lower()
