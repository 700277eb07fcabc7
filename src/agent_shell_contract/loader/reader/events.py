"""ruamel.yaml's pure-Python parser, set up for many small files.

Its C parser reads a different language, and crashes on deep nesting.
"""

import re
from collections.abc import Iterator
from typing import Any

from ruamel.yaml.docinfo import DocInfo
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.events import Event
from ruamel.yaml.parser import Parser
from ruamel.yaml.reader import Reader
from ruamel.yaml.scanner import Scanner
from ruamel.yaml.tokens import ScalarToken

from agent_shell_contract.loader.reader import limits
from agent_shell_contract.loader.reader.document import Unreadable
from agent_shell_contract.loader.reader.syntax_errors import explain

TOO_DEEP = f"this is nested deeper than the limit of {limits.DEPTH} levels; flatten it"

_BLANK = re.compile(r"(?:[ \n]++|#[^\n\0]*+)*+")
# Words on one line with no ':' or '#' in them, then either a key's colon or the next line's indent.
_SIMPLE_PLAIN = re.compile(
    r"([^\s:#\0]++(?: [^\s:#\0]++){0,99})(?=:[ \n]|\n++(?P<indent> *+)[^\s])"
)


class _Events(Reader, Scanner, Parser):
    """The first three stages of ruamel.yaml's own loaders, joined the way those join them.

    A `YAML()` object searches the disk for plug-ins when it is made, and carries one file's
    `%YAML` version over to the next when it is reused. The methods here are short cuts for the
    commonest cases, which the library takes a character at a time; they halve the time, and a
    property test holds their events to the library's.
    """

    processing_version = scanner_processing_version = (1, 2)
    comment_handling = None
    # The stages find each other through properties of these names.
    reader = scanner = resolver = None

    def __init__(self, text: str) -> None:
        self.reader = self.scanner = self.resolver = self
        self.doc_infos = [DocInfo()]  # Where the scanner notes a `%YAML` directive.
        Reader.__init__(self, text, loader=self)
        Scanner.__init__(self, loader=self)
        Parser.__init__(self, loader=self)

    def check_token(self, *choices: Any) -> bool:
        if self.possible_simple_keys or not self.tokens:
            return super().check_token(*choices)
        return not choices or isinstance(self.tokens[0], choices)

    def need_more_tokens(self) -> bool:
        if not self.possible_simple_keys:
            return not (self.tokens or self.done)
        # The scanner looks far ahead of the parser, at a cost that grows with each open bracket.
        if len(self.flow_context) > limits.DEPTH:
            raise Unreadable(TOO_DEEP, self.buffer, self.index - 1)
        return super().need_more_tokens()

    def scan_to_next_token(self) -> None:
        blank = _BLANK.match(self.buffer, self.pointer)
        if self.flow_context or not blank:
            super().scan_to_next_token()
        elif skipped := blank[0]:
            self.allow_simple_key |= "\n" in skipped
            self.forward(len(skipped))

    def scan_plain(self) -> Any:
        found = None if self.flow_context else _SIMPLE_PLAIN.match(self.buffer, self.pointer)
        # A line that is indented further continues the text.
        if not found or (found["indent"] is not None and len(found["indent"]) > self.indent):
            return super().scan_plain()
        start, length = self.get_mark(), len(found[1])
        self.pointer += length
        self.index += length
        self.column += length
        return ScalarToken(found[1], True, start, self.get_mark())


def parse(text: str) -> Iterator[Event]:
    """Yield the events of a YAML 1.2 text; raise `Unreadable` at a syntax error.

    The text has been through `source.decode`, so LF is its only line break.
    """
    events = _Events(text)
    try:
        while event := events.get_event():
            yield event
    except MarkedYAMLError as error:
        raise explain(error, text) from None
    except (ValueError, OverflowError):
        # The scanner hands an escape such as \UFFFFFFFF to chr(), and a version to int().
        raise Unreadable("this number is out of range; correct it", text, events.index) from None
    finally:
        # It refers to itself, so it would keep the text until the next garbage collection.
        vars(events).clear()
