"""A fixture file as a tree that knows where each value was typed, and the faults found in it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from agent_shell_contract.loader.reader import limits


class Unreadable(Exception):
    """A fault after which nothing more can be said of the file."""

    def __init__(self, message: str, text: str = "", offset: int = 0) -> None:
        super().__init__(message)
        self.line, self.column = position(text, offset)


class TooManyFaults(Exception):
    """The file has more faults than are worth finding."""


def position(text: str, offset: int) -> tuple[int, int]:
    """Return the line and the column of an offset, both from 1."""
    return text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)


@dataclass(slots=True, eq=False)
class Node:
    """A value and its span in the file's text.

    A node that has been refused is `faulty`, and the accessors then hide what it holds. That is
    what keeps one mistake to one message, while later checks still see the rest of the file.
    """

    value: "str | float | bool | list[Node] | dict[str, Node] | None"
    start: int
    end: int
    # Empty for a plain scalar or a block collection; else the character that opens it.
    style: str = ""
    key: "Node | None" = None
    faulty: bool = False

    @property
    def text(self) -> str | None:
        return self.value if isinstance(self.value, str) and not self.faulty else None

    @property
    def number(self) -> float | None:
        return self.value if isinstance(self.value, int | float) and not self.faulty else None

    @property
    def entries(self) -> Mapping[str, "Node"]:
        return self.value if isinstance(self.value, dict) and not self.faulty else {}

    @property
    def items(self) -> Sequence["Node"]:
        return self.value if isinstance(self.value, list) and not self.faulty else ()

    @property
    def texts(self) -> list["Node"]:
        """This node if it is text, or else those of its items or values that are."""
        if self.text is not None:
            return [self]
        return [node for node in self.items or self.entries.values() if node.text is not None]

    @property
    def sound(self) -> bool:
        """Whether neither this node nor one directly in it has been refused."""
        return not any(node.faulty for node in (self, *self.items, *self.entries.values()))

    def __getitem__(self, key: str) -> "Node":
        """Return the value of a key; for a key that is not there, a node that holds nothing."""
        return self.entries.get(key, _ABSENT)

    def doubt(self, key: str) -> None:
        """Record that a refused key may have been meant as this one, so its absence is no fault."""
        if isinstance(self.value, dict) and self[key].value is None:
            self.value[key] = Node(None, self.start, self.start, faulty=True)

    def plain(self) -> object:
        """Return the data, as JSON would hold it."""
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        if isinstance(self.value, list):
            return [node.plain() for node in self.value]
        return self.value


_ABSENT = Node(None, 0, 0)


@dataclass
class Document:
    text: str
    root: Node = _ABSENT
    # Offset and message. An alias repeats a node, and must not repeat its fault.
    faults: set[tuple[int, str]] = field(default_factory=set)
    # Where each node begins whose anchor no alias uses.
    idle_anchors: set[int] = field(default_factory=set)

    def typed(self, node: Node) -> str:
        return self.text[node.start : node.end]

    def rest_of_line(self, offset: int) -> str:
        end = self.text.find("\n", offset)
        return self.text[offset : end if end >= 0 else None].rstrip()

    def report(self, node: Node, message: str, word: str = "") -> None:
        """Note a fault at a node, or at a word of its text, and let other checks go on with it."""
        if len(self.faults) >= limits.FAULTS:
            raise TooManyFaults
        found = None
        if word:
            pattern = re.compile(rf"(?<!\w){re.escape(word[:200])}(?!\w)")
            found = pattern.search(self.text, node.start, node.end)
        self.faults.add((found.start() if found else node.start, message))

    def refuse(self, node: Node, message: str) -> None:
        """Note a fault at a node, unless it has one, and hide the node from other checks."""
        if not node.faulty:
            node.faulty = True
            self.report(node, message)

    def refuse_key(self, node: Node, message: str) -> None:
        """Like `refuse`, for the key of which the node is the value."""
        node.faulty = True
        self.refuse(node.key or node, message)
