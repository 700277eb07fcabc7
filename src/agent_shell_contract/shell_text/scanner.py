"""Splits shell text into commands and words, to find the placeholders and the probe's calls.

Quoted text is a script of its own if it names the probe or follows the likes of `sh -c`. Any other
is mere text. No text is refused: what a shell would not take is read as far as it goes.
"""

import re
from dataclasses import dataclass, field, replace

from agent_shell_contract.dialects import Dialect, Quotes, dialect_of
from agent_shell_contract.shell_text import syntax
from agent_shell_contract.shell_text.records import (
    PLACEHOLDER,
    Placeholder,
    ProbeCall,
    Script,
    Word,
)

# Stand-ins that keep each index as it is: for an escape that an outer shell removes, and for what
# it puts in.
_REMOVED, _UNKNOWN = "\0", "$"
_DEEPEST = 20
_LOOK_BACK = 200


def scan(text: str, dialect: Dialect) -> Script:
    scanner = _Scanner(text, dialect)
    if "${{" in text:
        scanner.commands()
    placeholders = sorted(scanner.placeholders, key=lambda each: each.start)
    calls = (
        scanner.calls.get(each.start) or ProbeCall(each.start, each.end)
        for each in placeholders
        if each.name == "probe"
    )
    return Script(text, tuple(placeholders), tuple(calls))


@dataclass
class _Scanner:
    """Reads one script. The scanners of those nested in it add to the same findings."""

    text: str
    dialect: Dialect
    #: Where this script begins in the whole text, and what it stands inside.
    offset: int = 0
    quotes: tuple[Quotes, ...] = ()
    is_run: bool = True
    depth: int = 0
    at: int = 0
    placeholders: list[Placeholder] = field(default_factory=list)
    calls: dict[int, ProbeCall] = field(default_factory=dict)

    def commands(self, in_parentheses: bool = False) -> None:
        own = syntax.SYNTAX[self.dialect]
        words: list[Word] = []
        documents: list[re.Match[str]] = []
        began = line = self.at
        while self._take(own.blanks):
            start = self.at
            if comment := self._take(own.comment):
                self._note_placeholders(comment[0], start, self.dialect)
            elif end := self._take(syntax.COMMAND_END):
                self._note_call(words, is_closed=bool(end[0]) or not self.quotes)
                if end[0] == "\n":
                    is_script = bool(
                        documents and syntax.TAKES_SCRIPT.search(self.text[line:start])
                    )
                    while documents:
                        self._here_document(documents.pop(0), is_script)
                    line = self.at
                elif not end[0] or (end[0] == ")" and in_parentheses):
                    return
                words, began = [], self.at
            elif operator := self._take(syntax.REDIRECTION):
                words.append(replace(self._word(start, began), is_redirection=True))
                delimiter = syntax.DELIMITER.fullmatch(self.text, operator.end(), self.at)
                if delimiter and operator[1] in ("<<", "<<-"):
                    documents.append(delimiter)
            else:
                # An operator that means nothing here, as in PowerShell's `<(`, is passed over.
                self.at += not own.piece.match(self.text, start)
                words.append(self._word(start, began))

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def _word(self, start: int, command_start: int) -> Word:
        own, substitutes = syntax.SYNTAX[self.dialect], False
        before = self.text[max(command_start, start - _LOOK_BACK) : start]
        while piece := self._take(own.piece):
            kind = piece.lastgroup
            substitutes |= kind in ("parentheses", "backticks")
            if kind == "placeholder":
                self._note_placeholders(piece[0], piece.start(), self.dialect)
            elif kind in ("parentheses", "backticks"):
                self._substitution(piece)
            elif kind:
                inside = self._expanding('"') if kind == "double" else piece[kind]
                at = piece.end() if kind == "double" else piece.start(kind)
                if "${{" in inside:
                    self._quoted(inside, at, own.quotes[kind], before)
        written = self.text[start : self.at].replace(_REMOVED, "" if self.quotes else _REMOVED)
        return Word(written, self.offset + start, self.offset + self.at, substitutes=substitutes)

    def _substitution(self, opening: re.Match[str]) -> None:
        """Inside parentheses, the quotes around them do not count."""
        if self.depth >= _DEEPEST:
            self._note_placeholders(opening[0], opening.start(), self.dialect)
        elif opening.lastgroup == "backticks":
            self._inner(opening["backticks"], opening.start() + 1, Quotes.EXPANDING).commands()
        else:
            inner = replace(self, depth=self.depth + 1)
            inner.commands(in_parentheses=True)
            self.at = inner.at

    def _expanding(self, closing: str | None) -> str:
        """Read text in which commands are substituted, and return it without them."""
        pieces = []
        pattern = syntax.SYNTAX[self.dialect].quoted_piece
        while (piece := self._take(pattern)) and piece[0] != closing:
            if piece.lastgroup:
                self._substitution(piece)
            pieces.append(_UNKNOWN * (self.at - piece.start()) if piece.lastgroup else piece[0])
        return "".join(pieces)

    def _quoted(self, text: str, at: int, quotes: Quotes, before: str) -> None:
        runner = syntax.BEFORE_SCRIPT.search(before)
        if not syntax.WORD_END.match(self.text, self.at):
            text += _UNKNOWN
        inner = self._inner(text, at, quotes)
        if runner and runner["shell"]:
            dialect = dialect_of(runner["shell"])
            inner.dialect = Dialect.SH if dialect.posix else dialect
        inner.is_run &= bool(runner)
        inner._script_or_text(is_script=bool(runner))

    def _here_document(self, delimiter: re.Match[str], is_script: bool) -> None:
        start = self.at
        end = re.compile(rf"^\t*{re.escape(delimiter[2])}$|\Z", re.M).search(self.text, start)
        assert end
        self.at, text, quotes = end.end(), self.text[start : end.start()], Quotes.NONE
        if not delimiter[1]:
            body = replace(self, text=text, offset=self.offset + start, at=0, depth=self.depth + 1)
            text, quotes = body._expanding(None), Quotes.EXPANDING
        self._inner(text, start, quotes)._script_or_text(is_script or text.startswith("#!"))

    def _inner(self, text: str, at: int, quotes: Quotes) -> "_Scanner":
        return replace(
            self,
            text=quotes.unescape(text, _REMOVED),
            offset=self.offset + at,
            quotes=(*self.quotes, quotes),
            depth=self.depth + 1,
            at=0,
        )

    def _script_or_text(self, is_script: bool) -> None:
        if self.depth < _DEEPEST and (is_script or "probe" in PLACEHOLDER.findall(self.text)):
            self.commands()
        else:
            self._note_placeholders(self.text, 0, None)

    def _note_placeholders(self, text: str, at: int, dialect: Dialect | None) -> None:
        for found in syntax.PLACEHOLDER_AND_TAIL.finditer(text):
            start, end = (self.offset + at + index for index in found.span())
            self.placeholders.append(
                Placeholder(found[1], found[2], start, end, dialect, self.quotes)
            )

    def _note_call(self, words: list[Word], is_closed: bool) -> None:
        begins = self.is_run
        for index, word in enumerate(words):
            if (found := PLACEHOLDER.fullmatch(word.written)) and found[1] == "probe":
                rest, is_nested = tuple(words[index + 1 :]), bool(self.quotes)
                call = ProbeCall(word.start, words[-1].end, rest, begins, is_nested, is_closed)
                self.calls[word.start] = call
                return
            if word.written == "{":
                begins = self.is_run
            elif not syntax.PREFIX.fullmatch(word.written):
                begins = False
