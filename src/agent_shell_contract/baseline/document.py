"""Reads a baseline file into records that remember where in it they stand."""

import difflib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.events import AliasEvent
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from agent_shell_contract.baseline.editor import is_empty
from agent_shell_contract.errors import UsageError
from agent_shell_contract.os2shell import VirtualOS
from agent_shell_contract.results import Status

FORMAT = 1
TEMPLATE = f"""\
# Known failures, for `asc run --baseline`. --update-baseline keeps your comments and reasons.
format: {FORMAT}
features:
failures: []
"""
_CREATE = "`asc run --baseline FILE --update-baseline` writes a new one"


@dataclass(frozen=True)
class Entry:
    id: str
    status: Status
    flaky: bool
    # Empty for every OS.
    os: tuple[str, ...]
    line: int
    node: MappingNode

    def applies(self, os_name: str) -> bool:
        return not self.os or os_name in self.os

    def allows(self, status: Status) -> bool:
        return status is self.status or (self.flaky and status is Status.PASS)


@dataclass(frozen=True)
class Document:
    text: str
    newline: str
    root: MappingNode
    features: Mapping[str, frozenset[str]]
    entries: tuple[Entry, ...]


def load(path: str) -> Document:
    try:
        data = Path(path).read_bytes()
        return parse(data.decode("utf-8-sig"), path)
    except OSError as error:
        raise UsageError(f"{path}: cannot read the baseline: {error.strerror}; {_CREATE}") from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UsageError(f"{path}:{line}:1: this is not UTF-8; save the file as UTF-8") from None


def parse(text: str, path: str) -> Document:
    newline = "\r\n" if "\r\n" in text else "\n"
    text = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n") + "\n"
    reader = _Reader(path)
    root = reader.compose(text)
    top = reader.mapping(root, "a baseline")
    if "format" not in top:
        reader.fail(root, f"this is not a baseline: it lacks `format: {FORMAT}`; {_CREATE}")
    if (version := reader.word(top["format"], "'format'")) != str(FORMAT):
        fix = f"upgrade agent-shell-contract, or write `format: {FORMAT}`"
        reader.fail(top["format"], f"this asc cannot read a baseline of format {version!r}; {fix}")
    reader.only(root, ("format", "features", "failures"))
    for node in (root, top.get("failures")):
        if isinstance(node, MappingNode | SequenceNode) and node.flow_style and node.value:
            reader.fail(node, "write this in YAML's block style, an item a line, without brackets")
    features = {
        os_name: frozenset(reader.word(item, "a feature") for item in reader.items(node, os_name))
        for os_name, node in reader.mapping(top.get("features"), "'features'").items()
    }
    entries: list[Entry] = []
    for node in reader.items(top.get("failures"), "failures"):
        entry = reader.entry(node, {*VirtualOS, *features})
        for other in entries:
            if other.id == entry.id and (not entry.os or any(map(other.applies, entry.os))):
                twice = f"{entry.id} is already listed on line {other.line}"
                reader.fail(node, f"{twice}; remove one, or give each its own `os`")
        entries.append(entry)
    return Document(text, newline, root, features, tuple(entries))


_EXAMPLES = {
    "a baseline": _CREATE,
    "'features'": "under it write, for each OS, a line such as `linux: [shell, background]`",
    "an entry": "write `- id: FIXTURE`, and `reason: TEXT` below it",
}


@dataclass(frozen=True)
class _Reader:
    """Works on YAML's nodes, where every scalar is still text and has its place."""

    path: str

    def fail(self, node: Node | AliasEvent, message: str) -> NoReturn:
        mark = node.start_mark
        raise UsageError(f"{self.path}:{mark.line + 1}:{mark.column + 1}: {message}")

    def compose(self, text: str) -> MappingNode:
        try:
            # An update could remove what an alias points at.
            for event in YAML(typ="safe", pure=True).parse(text):
                if isinstance(event, AliasEvent):
                    self.fail(event, "a baseline takes no aliases; write the value out")
            root = YAML(typ="safe", pure=True).compose(text)
        except MarkedYAMLError as error:
            where = f"{self.path}:{error.problem_mark.line + 1}:{error.problem_mark.column + 1}"
            hint = "check the indentation, and put text that has `: ` in quotes"
            raise UsageError(f"{where}: not valid YAML: {error.problem}; {hint}") from None
        except (YAMLError, RecursionError, AssertionError, ValueError, OverflowError) as error:
            line = text.count("\n", 0, getattr(error, "position", 0)) + 1
            problem = str(error).partition("\n")[0]
            raise UsageError(f"{self.path}:{line}:1: not valid YAML: {problem}") from None
        if not isinstance(root, MappingNode):
            raise UsageError(f"{self.path}:1:1: this is not a baseline; {_CREATE}")
        return root

    def mapping(self, node: Node | None, what: str) -> dict[str, Node]:
        if node is None or is_empty(node):
            return {}
        if not isinstance(node, MappingNode):
            self.fail(node, f"{what} must be a map; {_EXAMPLES[what]}")
        found: dict[str, Node] = {}
        for key, value in node.value:
            if (name := self.word(key, "a key")) in found:
                self.fail(key, f"{name!r} is given twice; remove one")
            found[name] = value
        return found

    def only(self, node: Node, known: Collection[str]) -> None:
        for key, _ in node.value:
            self.choice(key, "key", known)

    def items(self, node: Node | None, key: str) -> list[Node]:
        if node is None or is_empty(node):
            return []
        if not isinstance(node, SequenceNode):
            self.fail(node, f"{key!r} must be a list; begin each item with `- `")
        return list(node.value)

    def word(self, node: Node, what: str) -> str:
        if not isinstance(node, ScalarNode) or not node.value:
            self.fail(node, f"{what} must be a word")
        return str(node.value)

    def choice(self, node: Node, what: str, known: Collection[str]) -> str:
        if (word := self.word(node, f"the {what}")) not in known:
            close = difflib.get_close_matches(word, list(map(str, known)), 1)
            fix = f"did you mean {close[0]!r}?" if close else f"use {', '.join(sorted(known))}"
            self.fail(node, f"unknown {what} {word!r}; {fix}")
        return word

    def entry(self, node: Node, systems: Collection[str]) -> Entry:
        fields = self.mapping(node, "an entry")
        self.only(node, ("id", "reason", "os", "status", "flaky"))
        if "id" not in fields or not isinstance(node, MappingNode):
            self.fail(node, f"this entry names no fixture; {_EXAMPLES['an entry']}")
        if not isinstance(reason := fields.get("reason", fields["id"]), ScalarNode):
            self.fail(reason, "this must be text; put it in quotes")
        limits: list[Node] = []
        if (limit := fields.get("os")) is not None:
            limits = limit.value if isinstance(limit, SequenceNode) else [limit]
            if not limits:
                self.fail(limit, "'os' is empty; name a system, or leave it out for all")
        status, flaky = fields.get("status"), fields.get("flaky")
        return Entry(
            id=self.word(fields["id"], "'id'"),
            status=Status(self.choice(status, "status", ("fail", "error")) if status else "fail"),
            flaky=flaky is not None and self.choice(flaky, "value", ("true", "false")) == "true",
            os=tuple(self.choice(item, "OS", systems) for item in limits),
            line=node.start_mark.line + 1,
            node=node,
        )
