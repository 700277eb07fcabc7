"""ruamel.yaml's pure-Python parser, set up for many small files.

Its C parser reads a different language, and crashes on deep nesting.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.events import Event
from ruamel.yaml.parser import Parser
from ruamel.yaml.reader import Reader
from ruamel.yaml.scanner import Scanner

from agent_shell_contract.loader import limits
from agent_shell_contract.loader.document import Unreadable

TOO_DEEP = f"this is nested deeper than the limit of {limits.DEPTH} levels; flatten it"


class _Events(Reader, Scanner, Parser):
    """The first three stages of ruamel.yaml's own loaders, joined the way those join them.

    A `YAML()` object searches the disk for plug-ins when it is made, and carries one file's
    `%YAML` version over to the next when it is reused. The stages find each other through
    properties, which cost a third of the time unless they are cached.
    """

    processing_version = scanner_processing_version = (1, 2)
    comment_handling = None

    def __init__(self, text: str) -> None:
        Reader.__init__(self, text, loader=self)
        Scanner.__init__(self, loader=self)
        Parser.__init__(self, loader=self)

    @cached_property
    def reader(self) -> Any:
        return self

    @cached_property
    def scanner(self) -> Any:
        return self

    @cached_property
    def resolver(self) -> Any:
        return self

    def need_more_tokens(self) -> bool:
        if self.tokens and not self.possible_simple_keys:
            return False
        # The scanner looks far ahead of the parser, at a cost that grows with each open bracket.
        if len(self.flow_context) > limits.DEPTH:
            raise Unreadable(TOO_DEEP, self.buffer, self.index - 1)
        return super().need_more_tokens()


def parse(text: str) -> Iterator[Event]:
    """Yield the events of a YAML 1.2 text; raise `Unreadable` at a syntax error."""
    events = _Events(text)
    try:
        while event := events.get_event():
            yield event
    except MarkedYAMLError as error:
        from agent_shell_contract.loader.syntax import explain

        raise explain(error, text) from None
    except (ValueError, OverflowError):
        # The scanner hands an escape such as \UFFFFFFFF to chr(), and a version to int().
        raise Unreadable("this number is out of range; correct it", text, events.index) from None
    finally:
        # It refers to itself, so it would keep the text until the next garbage collection.
        vars(events).clear()
