"""Changes a baseline's text in place.

ruamel.yaml could load and dump it, but it files a comment under the entry above, so removing one
entry would take the next one's comment along.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence

from agent_shell_contract.errors import UsageError
from agent_shell_contract.loader.reader.compose import scalar
from agent_shell_contract.loader.reader.document import Document, Node

_DASH = re.compile(r"(?m)^ *-(?=\s)")
_COMMENT_LINE = re.compile(r"(?m)^ *#.*\n")


def _flow(value: str | Sequence[str]) -> str:
    return scalar(value) if isinstance(value, str) else f"[{', '.join(map(scalar, value))}]"


class Editor:
    """Collects edits by their places in the original text, and makes them all in `text`."""

    def __init__(self, document: Document) -> None:
        self._text, self._root = document.text.removesuffix("\n") + "\n", document.root
        self._document = document
        self._dashes = list(_DASH.finditer(self._text))
        self._edits: list[tuple[int, int, str]] = []

    def refusal(self, offset: int, reason: str) -> UsageError:
        message = f"cannot update this baseline: {reason}, and update again"
        return UsageError(str(self._document.diagnostic(offset, message)))

    def text(self) -> str:
        if self._edits:
            self._need_block(self._root)
        pieces, done = [], 0
        for start, end, new in sorted(self._edits, key=lambda edit: edit[:2]):
            pieces += [self._text[done:start], new]
            done = end
        return "".join([*pieces, self._text[done:]])

    def set(self, mapping: Node, key: str, value: str | Sequence[str]) -> None:
        node, first = mapping[key], next(iter(mapping.entries.values()))
        merged = not node.key or node.key.start < mapping.start
        if (
            not merged
            and node.items
            and not node.style
            and node.start not in self._document.aliases
        ):
            # Item by item, for the sake of their comments.
            for item in node.items:
                if item.value not in value:
                    self.remove(node, item)
            listed = [item.value for item in node.items]
            self._extend(node, [[scalar(word)] for word in value if word not in listed])
        elif not merged:
            self._replace_value(node, f" {_flow(value)}")
        elif mapping.style:
            start = (first.key or first).start
            self._edits.append((start, start, f"{scalar(key)}: {_flow(value)}, "))
        else:
            self._insert(
                self._end(mapping), self._column(first), [f"{scalar(key)}: {_flow(value)}"]
            )

    def remove(self, sequence: Node, item: Node) -> None:
        """Remove an item of a list. Lines that are only a comment stay."""
        self._need_block(sequence)
        start, end = self._dash(item).start(), self._line_end(self._end(item))
        comments = [
            line[0]
            for line in _COMMENT_LINE.finditer(self._text, start, end)
            if not any(text.start < line.start() < text.end for text in item.texts)
        ]
        self._edits.append((start, end, "".join(comments)))

    def set_features(self, os_name: str, features: Sequence[str]) -> None:
        if self._root["features"].entries:
            self.set(self._root["features"], os_name, features)
        else:
            self._fill("features", [f"{scalar(os_name)}: {_flow(features)}"])

    def add_failures(self, entries: Sequence[Sequence[str]]) -> None:
        """Append entries, each given as its lines."""
        if self._root["failures"].items:
            self._extend(self._root["failures"], entries)
        elif entries:
            self._fill("failures", _listed(entries))

    def _fill(self, key: str, lines: Sequence[str]) -> None:
        """Put lines under a top-level key that is missing or empty."""
        body = [f"  {line}" for line in lines]
        if key in self._root:
            self._replace_value(self._root[key], "")
            self._insert(self._end(self._root[key]), self._column(self._root["format"]), body)
        else:
            above = self._root["format"] if key == "features" else self._root
            self._insert(self._end(above), self._column(self._root["format"]), [f"{key}:", *body])

    def _extend(self, sequence: Node, items: Sequence[Sequence[str]]) -> None:
        if items:
            self._need_block(sequence)
            column = len(self._dash(sequence.items[0])[0]) - 1
            self._insert(self._end(sequence), column, _listed(items))

    def _need_block(self, node: Node) -> None:
        if node.style:
            raise self.refusal(node.start, "this is in brackets; write it with one item a line")

    def _insert(self, after: int, column: int, lines: Sequence[str]) -> None:
        at = self._line_end(after)
        self._edits.append((at, at, "".join(f"{' ' * column}{line}\n" for line in lines)))

    def _replace_value(self, node: Node, new: str) -> None:
        start, end = self._after_colon(node), self._end(node)
        # A list in brackets may span lines, with comments among them.
        if comments := re.findall(r"(?<=\s)#.*", self._text[start:end]):
            self._insert(end, self._column(node), comments)
        self._edits.append((start, end, new))

    def _dash(self, item: Node) -> re.Match[str]:
        # The alias of a scalar has the start of its anchor.
        at = item.start if item.entries else item.reach
        return self._dashes[bisect_left(self._dashes, at, key=lambda dash: dash.start()) - 1]

    def _column(self, value: Node) -> int:
        """The column of a value's key."""
        start = (value.key or value).start
        return start - self._text.rfind("\n", 0, start) - 1

    def _after_colon(self, value: Node) -> int:
        return self._text.index(":", (value.key or value).end) + 1

    def _end(self, node: Node) -> int:
        return self._after_colon(node) if node.empty else len(self._text[: node.reach].rstrip())

    def _line_end(self, index: int) -> int:
        return self._text.index("\n", index) + 1


def _listed(items: Sequence[Sequence[str]]) -> list[str]:
    return [f"{'  ' if n else '- '}{line}" for item in items for n, line in enumerate(item)]
