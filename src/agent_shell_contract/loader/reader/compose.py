"""From a document's text to its tree: types, aliases, merges, repeated keys and limits."""

import json
import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.events import (
    AliasEvent,
    CollectionEndEvent,
    Event,
    MappingStartEvent,
    NodeEvent,
    ScalarEvent,
    SequenceStartEvent,
)

from agent_shell_contract.loader.reader import limits
from agent_shell_contract.loader.reader.document import ABSENT, Document, Node, Unreadable
from agent_shell_contract.loader.reader.syntax_errors import NO_DOLLAR, ODD_SPACE, explain
from agent_shell_contract.phrases import in_quotes, shown

# YAML 1.2's core schema. Dates, `yes` and `1:30` are text in it; so, here, are `.nan` and `.inf`.
_WORDS: dict[str, bool | None] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_NUMBER = re.compile(
    r"(?P<decimal>[-+]?[0-9]+)|(?P<based>0x[0-9a-fA-F]+|0o[0-7]+)"
    r"|[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?"
)
_LONGEST_NUMBER = 100
_SURROGATE = re.compile("[\ud800-\udfff]")
_STANDARD = "tag:yaml.org,2002:"
_TAG_TYPES = {"str": str, "int": int, "float": float, "bool": bool, "seq": list, "map": dict}
_VERSION = re.compile(r"^%(?=YAML +1\.\d.*\n(?:%TAG.*\n| *(?:#.*)?\n)*---)", re.MULTILINE)


def new_parser() -> YAML:
    # The C parser reads a different language, and crashes on deep nesting.
    return YAML(typ="safe", pure=True)


def fill(document: Document, parser: YAML) -> None:
    """Give a document the tree of its text, if it holds more than comments."""
    text = document.text
    if "%YAML" in text:
        # Every file is read as YAML 1.2, and a parser would keep another version for the next.
        text, parser = _VERSION.sub("#", text), new_parser()
    with closing(parser.parse(text)) as events:
        try:
            _Composer(document, events).fill()
        except MarkedYAMLError as error:
            raise explain(error, text) from None
        except (ValueError, OverflowError, AssertionError):
            # The parser trips over an escape such as \UFFFFFFFF, or a version, and tells no place.
            found = re.search(r"(?<=\\U)(?!000|0010)|%YAML", text)
            at = found.start() if found else 0
            raise Unreadable("this number is out of range; correct it", at) from None


def scalar(text: str) -> str:
    """Write text so that it is read as that text, and not as a number, true or null."""
    is_word = re.fullmatch(r"[A-Za-z][A-Za-z0-9_.-]*", text) and text.lower() not in _WORDS
    return text if is_word else json.dumps(text, ensure_ascii=False)


def _resolve(text: str) -> str | float | bool | None:
    if text in _WORDS:
        return _WORDS[text]
    if len(text) > _LONGEST_NUMBER or not (number := _NUMBER.fullmatch(text)):
        return text
    if number["based"]:
        return int(text, 0)
    return int(text) if number["decimal"] else float(text)


class _Composer:
    def __init__(self, document: Document, events: Iterator[Event]) -> None:
        self.document, self.events = document, events
        # Anchor → its node, and the nodes, characters and levels that each use of it adds.
        self.anchors: dict[str, tuple[Node, int, int, int]] = {}
        self.nodes = self.characters = self.deepest = 0

    def fill(self) -> None:
        for event in self.events:
            # A `---` with nothing after it gives an empty node.
            if isinstance(event, NodeEvent) and not (node := self._node(event, 1)).empty:
                if self.document.root is not ABSENT:
                    message = "a second document begins here; give it its own file"
                    raise Unreadable(message, node.start)
                self.document.root = node

    def _grow(self, offset: int, nodes: int, characters: int, depth: int) -> None:
        self.nodes += nodes
        self.characters += characters
        self.deepest = max(self.deepest, depth)
        if depth > limits.DEPTH:
            message = f"this is nested deeper than the limit of {limits.DEPTH} levels; flatten it"
            raise Unreadable(message, offset)
        scale = self.document.format.scale
        if self.nodes > limits.NODES * scale or self.characters > limits.CHARACTERS * scale:
            raise Unreadable(
                f"with its aliases expanded, this file passes the limit of "
                f"{limits.NODES * scale:,} keys and values or {limits.CHARACTERS * scale:,} "
                f"characters; split the {self.document.format.name}",
                offset,
            )

    def _node(self, event: Event, depth: int, is_key: bool = False) -> Node:
        if isinstance(event, AliasEvent):
            return self._alias(event, depth)
        assert isinstance(event, ScalarEvent | MappingStartEvent | SequenceStartEvent)
        nodes, characters, deepest = self.nodes, self.characters, self.deepest
        self.deepest = 0
        node = Node(None, event.start_mark.index, event.end_mark.index, reach=event.end_mark.index)
        if isinstance(event, ScalarEvent):
            self._grow(node.start, 1, len(event.value), depth)
            self._scalar(node, event, is_key)
        else:
            self._grow(node.start, 1, 0, depth)
            self._collection(node, event, depth)
        if event.ctag is not None and self.document.format.exact:
            self._check_tag(node, str(event.ctag))
        if event.anchor is not None:
            growth = self.nodes - nodes, self.characters - characters, self.deepest - depth
            self.anchors[event.anchor] = (node, *growth)
            self.document.idle_anchors.add(node.start)
        self.deepest = max(self.deepest, deepest)
        return node

    def _alias(self, event: AliasEvent, depth: int) -> Node:
        start, end = event.start_mark.index, event.end_mark.index
        if event.anchor not in self.anchors:
            raise Unreadable(
                f"YAML reads {shown('*' + event.anchor)} as an alias, and no finished value above "
                f"has that anchor; if it is text, {in_quotes(self.document.rest_of_line(start))}",
                start,
            )
        node, nodes, characters, levels = self.anchors[event.anchor]
        self._grow(start, nodes, characters, depth + levels)
        self.document.aliases.append(start)
        self.document.idle_anchors.discard(node.start)
        if isinstance(node.value, dict | list):
            return replace(node, start=start, end=end, reach=end)
        return replace(node, reach=end)

    def _scalar(self, node: Node, event: ScalarEvent, is_key: bool) -> None:
        node.value = node.spelling = text = event.value
        node.style = event.style or ""
        if not node.style:
            if is_key and "\xa0" in text[:1] + text.partition(":")[2][:1]:
                raise Unreadable(ODD_SPACE, node.start)
            if not is_key and str(event.ctag) != _STANDARD + "str":
                node.value = _resolve(text)
        elif node.style == '"' and self.document.format.exact and _SURROGATE.search(text):
            try:
                # JSON writes a character past U+FFFF as two escapes.
                node.value = text.encode("utf-16", "surrogatepass").decode("utf-16")
            except UnicodeDecodeError:
                node.value = _SURROGATE.sub("?", text)
                self.document.refuse(
                    node, "this text escapes half of a surrogate pair; write the whole character"
                )

    def _check_tag(self, node: Node, tag: str) -> None:
        if not tag.startswith(_STANDARD):
            fix = in_quotes(self.document.rest_of_line(node.start))
            self.document.refuse(node, f"YAML reads a leading '!' as a tag, and drops it; {fix}")
        elif _TAG_TYPES.get(name := tag.removeprefix(_STANDARD)) is not type(node.value):
            self.document.refuse(node, f"the tag {shown('!!' + name)} has no use here; remove it")

    def _collection(
        self, node: Node, opening: MappingStartEvent | SequenceStartEvent, depth: int
    ) -> None:
        is_map = isinstance(opening, MappingStartEvent)
        children: list[Node] = []
        while not isinstance(event := next(self.events), CollectionEndEvent):
            children.append(self._node(event, depth + 1, is_map and len(children) % 2 == 0))
        if opening.flow_style:
            node.style, node.end = "{" if is_map else "[", event.end_mark.index
            node.reach = node.end
        elif children:
            node.end = children[-1].end
            node.reach = max((child.reach for child in children if not child.empty), default=0)
        node.value = self._entries(node, children) if is_map else children

    def _entries(self, parent: Node, children: list[Node]) -> dict[str, Node]:
        entries: dict[str, Node] = {}
        for key, node in zip(children[::2], children[1::2], strict=True):
            node.key = key
            if node.empty:
                # The parser puts an empty value at the next token, which may be lines away.
                node.start = node.end = key.start
            if key.invalid:
                parent.invalid = True
            elif not isinstance(key.value, str):
                doubled = self.document.text.startswith("{{", parent.start)
                self.document.refuse(parent, NO_DOLLAR if doubled else "a key must be text")
            elif first := entries.get(key.value):
                line = self.document.line(first.key or first)
                message = f"the key {shown(key.value)} is repeated (first on line {line})"
                fix = self.document.format.fix("repeat", "remove one")
                self.document.refuse_key(node, f"{message}; {fix}")
                first.invalid = True
            else:
                entries[key.value] = node
        merge = entries.get("<<")
        if merge and merge.key and not merge.key.style:
            del entries["<<"]
            for source in merge.items or [merge]:
                if not isinstance(source.value, dict):
                    self.document.refuse(source, "'<<' merges maps; give it an alias of one")
                parent.invalid = parent.invalid or source.invalid
                for name, node in source.entries.items():
                    entries.setdefault(name, replace(node))
        return entries
