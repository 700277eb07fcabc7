"""Changes a baseline's text in place.

ruamel.yaml could load and dump it, but it files a comment under the entry above, so removing one
entry would take the next one's comment along.
"""

import json
import re
from collections.abc import Sequence

from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

_BARE = re.compile(r"(?!(?i:null|true|false)$)[A-Za-z][A-Za-z0-9_.-]*")
_DASH = re.compile(r"(?m)^ *-(?=\s)")


def scalar(text: str) -> str:
    return text if _BARE.fullmatch(text) else json.dumps(text, ensure_ascii=False)


def is_empty(node: Node) -> bool:
    return isinstance(node, ScalarNode) and node.tag == "tag:yaml.org,2002:null"


def _flow(value: str | Sequence[str]) -> str:
    return scalar(value) if isinstance(value, str) else f"[{', '.join(map(scalar, value))}]"


def _pair(mapping: Node, key: str) -> tuple[Node, Node] | None:
    return next((pair for pair in mapping.value if pair[0].value == key), None)


def _is_block(node: Node) -> bool:
    return isinstance(node, MappingNode | SequenceNode) and not node.flow_style


class Editor:
    """Collects edits by their places in the original text, and makes them all in `text`."""

    def __init__(self, text: str, root: MappingNode) -> None:
        self._text, self._root = text, root
        self._edits: list[tuple[int, int, str]] = []

    def text(self) -> str:
        pieces, done = [], 0
        for start, end, new in sorted(self._edits, key=lambda edit: edit[:2]):
            pieces += [self._text[done:start], new]
            done = end
        return "".join([*pieces, self._text[done:]])

    def set(self, mapping: MappingNode, key: str, value: str | Sequence[str]) -> None:
        pair = _pair(mapping, key)
        if pair and _is_block(pair[1]):
            # Item by item, for the sake of their comments.
            for item in pair[1].value:
                if item.value not in value:
                    self.remove(item)
            listed = [item.value for item in pair[1].value]
            self._extend(pair[1], [[scalar(word)] for word in value if word not in listed])
        elif pair:
            self._replace_value(pair, f" {_flow(value)}")
        elif mapping.flow_style:
            start = mapping.value[0][0].start_mark.index
            self._edits.append((start, start, f"{scalar(key)}: {_flow(value)}, "))
        else:
            self._add_lines(mapping, [f"{scalar(key)}: {_flow(value)}"])

    def remove(self, item: Node) -> None:
        """Remove an item of a block list. Lines that are only a comment stay."""
        start, end = self._dash(item).start(), self._line_end(self._end(item))
        comments = re.findall(r"(?m)^ *#.*\n", self._text[start:end])
        self._edits.append((start, end, "".join(comments)))

    def set_features(self, os_name: str, features: Sequence[str]) -> None:
        pair = _pair(self._root, "features")
        if pair and isinstance(pair[1], MappingNode) and pair[1].value:
            self.set(pair[1], os_name, features)
        else:
            self._fill("features", [f"{scalar(os_name)}: {_flow(features)}"])

    def add_failures(self, entries: Sequence[Sequence[str]]) -> None:
        """Append entries, each given as its lines."""
        pair = _pair(self._root, "failures")
        if pair and _is_block(pair[1]):
            self._extend(pair[1], entries)
        elif entries:
            self._fill("failures", _listed(entries))

    def _fill(self, key: str, lines: Sequence[str]) -> None:
        """Put lines under a top-level key that is missing or empty."""
        body = [f"  {line}" for line in lines]
        if pair := _pair(self._root, key):
            self._replace_value(pair, "")
            self._insert(self._pair_end(pair), pair[0].start_mark.column, body)
        elif key == "features" and (above := _pair(self._root, "format")):
            self._insert(self._pair_end(above), above[0].start_mark.column, [f"{key}:", *body])
        else:
            self._add_lines(self._root, [f"{key}:", *body])

    def _extend(self, sequence: Node, items: Sequence[Sequence[str]]) -> None:
        column = len(self._dash(sequence.value[0])[0]) - 1
        self._insert(self._end(sequence), column, _listed(items))

    def _add_lines(self, mapping: Node, lines: Sequence[str]) -> None:
        self._insert(self._end(mapping), mapping.value[0][0].start_mark.column, lines)

    def _insert(self, after: int, column: int, lines: Sequence[str]) -> None:
        at = self._line_end(after)
        self._edits.append((at, at, "".join(f"{' ' * column}{line}\n" for line in lines)))

    def _replace_value(self, pair: tuple[Node, Node], new: str) -> None:
        start, end = self._after_colon(pair[0]), self._pair_end(pair)
        # A list in brackets may span lines, with comments among them.
        if comments := re.findall(r"(?<=\s)#.*", self._text[start:end]):
            self._insert(end, pair[0].start_mark.column, comments)
        self._edits.append((start, end, new))

    def _dash(self, item: Node) -> re.Match[str]:
        return list(_DASH.finditer(self._text, 0, item.start_mark.index))[-1]

    def _after_colon(self, key: Node) -> int:
        return self._text.index(":", key.end_mark.index) + 1

    def _pair_end(self, pair: tuple[Node, Node]) -> int:
        absent = is_empty(pair[1]) and not pair[1].value
        return self._after_colon(pair[0]) if absent else self._end(pair[1])

    def _end(self, node: Node) -> int:
        """Where a node's own text ends. YAML's mark for a block is at whatever follows it."""
        if not _is_block(node):
            return len(self._text[: node.end_mark.index].rstrip())
        last = node.value[-1]
        return self._pair_end(last) if isinstance(node, MappingNode) else self._end(last)

    def _line_end(self, index: int) -> int:
        return self._text.index("\n", index) + 1


def _listed(items: Sequence[Sequence[str]]) -> list[str]:
    return [f"{'  ' if n else '- '}{line}" for item in items for n, line in enumerate(item)]
