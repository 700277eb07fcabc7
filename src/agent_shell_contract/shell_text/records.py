"""What has been found in shell text. Each `start` and `end` is an index into the whole text."""

import itertools
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from agent_shell_contract import probe
from agent_shell_contract.dialects import Dialect, Quotes, invocation, quote

PLACEHOLDER = re.compile(r"\$\{\{\s*+([^{}]{0,100}?)\s*+\}\}")

# A word that every shell takes as it stands.
_LITERAL = re.compile(r"""(['"]?)([^\s'"`$\\;&|<>(){}\[\]*?~!%^#,@\0]+)\1""")
# A name that goes on with something other than a word's end is made up by the shell.
_AS = re.compile(
    r"""\bas\b(?:[\s'",]|[\\`^]\n|\\(?=['"])){0,200}"""
    r"""(?=([\w-]{0,64})['"]?([^\s'";&|<>),\]]?))"""
)
_SERVE = re.compile(r"\bserve\b")


@dataclass(frozen=True)
class Placeholder:
    name: str
    #: The rest of a path that it begins. PowerShell would read `'/a'/b` as two words.
    tail: str
    start: int
    end: int
    #: The shell that takes it for a word. None if it is a part of text that is quoted already.
    dialect: Dialect | None
    #: What it stands inside, from the outside in.
    quotes: tuple[Quotes, ...]

    def as_text(self, value: str) -> str:
        """Give what to write in its place, so that the value arrives as it is."""
        text = value + self.tail
        return self._escaped(quote(self.dialect, text) if self.dialect else text)

    def as_command(self, argv: Sequence[str]) -> str:
        return self._escaped(invocation(self.dialect or Dialect.SH, argv) + self.tail)

    def _escaped(self, text: str) -> str:
        for quotes in reversed(self.quotes):
            text = quotes.escape(text)
        return text


@dataclass(frozen=True)
class Word:
    #: With its quotes.
    written: str
    start: int
    end: int
    #: Then it has both the operator and the target.
    is_redirection: bool = False
    #: Whether it has a command outside quotes, whose output may be any number of words.
    substitutes: bool = False

    @property
    def literal(self) -> str | None:
        """Its text, if that does not depend on the shell."""
        found = _LITERAL.fullmatch(self.written)
        return found[2] if found else None


@dataclass(frozen=True)
class ProbeCall:
    """A `${{ probe }}` and the rest of its simple command."""

    start: int
    end: int
    words: tuple[Word, ...] = ()
    #: Whether it is sure to be run: before it stand only variables and such programs as `nohup`.
    begins_command: bool = False
    #: Whether it is in a script inside the text, as with `sh -c '…'` or a here-document.
    is_nested: bool = False
    #: False if such a script ends with its words, so that more may be added.
    is_closed: bool = False

    @property
    def arguments(self) -> list[Word]:
        return [word for word in self.words if not word.is_redirection]

    def given_to(self, verb: str) -> Iterator[Word | None]:
        """Yield the first argument of each use of a verb, in blocks too, or None if it has none."""
        words = iter(self.arguments)
        for word in words:
            if word.literal in probe.VERBS:
                taken = list(itertools.islice(words, len(probe.VERBS[word.literal][0].split())))
                if word.literal == verb:
                    yield taken[0] if taken else None


@dataclass(frozen=True)
class Script:
    text: str
    #: Both are in the order of the text.
    placeholders: tuple[Placeholder, ...] = ()
    calls: tuple[ProbeCall, ...] = ()

    def filled(
        self, fill: Callable[[Placeholder], str], start: int = 0, end: int | None = None
    ) -> str:
        """Give the text, or a part of it, with what `fill` returns for each placeholder."""
        end = len(self.text) if end is None else end
        pieces = []
        for each in self.placeholders:
            if start <= each.start < end:
                pieces += [self.text[start : each.start], fill(each)]
                start = each.end
        return "".join([*pieces, self.text[start:end]])

    def without(self, parts: Iterable[Placeholder | Word | ProbeCall]) -> str:
        pieces, done = [], 0
        for part in sorted(parts, key=lambda part: part.start):
            pieces.append(self.text[done : part.start])
            done = max(done, part.end)
        return "".join([*pieces, self.text[done:]])

    @cached_property
    def possible_names(self) -> list[tuple[str | None, bool]]:
        """Each name that a probe may take, and whether it may serve. None may be any name.

        They are not only those of `calls`: words may reach a probe through a file or a variable.
        """
        last_serve = max((found.start() for found in _SERVE.finditer(self.text)), default=-1)
        return [
            (found[1] if found[1] and not found[2] else None, found.start() < last_serve)
            for found in _AS.finditer(self.text)
        ]

    @property
    def may_serve(self) -> bool:
        return bool(_SERVE.search(self.text))
