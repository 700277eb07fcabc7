"""Reads a baseline file into records that remember where in it they stand."""

from dataclasses import dataclass, field
from pathlib import Path

from agent_shell_contract.errors import UsageError
from agent_shell_contract.loader.reader import Reader
from agent_shell_contract.loader.reader.document import ABSENT, Document, Node, Unreadable
from agent_shell_contract.loader.reader.format import Format
from agent_shell_contract.loader.reader.schema_errors import SchemaCheck
from agent_shell_contract.os2shell import VirtualOS
from agent_shell_contract.phrases import shown, suggestion
from agent_shell_contract.records.results import Status

# One baseline may list the failures of thousands of fixtures.
BASELINE = Format("baseline", exact=False, scale=16)
TEMPLATE = """\
# Known failures, for `asc run --baseline`. --update-baseline keeps your comments and reasons.
format: 1
features:
failures: []
"""
CREATE = "`asc run --baseline FILE --update-baseline` writes one"


@dataclass(frozen=True)
class Entry:
    id: str
    status: Status
    flaky: bool
    # Empty for every OS.
    os: tuple[str, ...]
    node: Node = field(compare=False)

    def applies(self, os_name: str) -> bool:
        return not self.os or os_name in self.os

    def allows(self, status: Status) -> bool:
        return status is self.status or (self.flaky and status is Status.PASS)


def read(path: str, data: bytes | None = None, blank_ok: bool = False) -> Document:
    """Read a file, or `data` as if the file held it."""
    document = Reader(BASELINE, _check).read(Path(path), data)
    if not document.problems and document.root is ABSENT:
        if blank_ok:
            comments = document.text.rstrip("\n") + "\n" if document.text.strip() else ""
            return read(path, (comments + TEMPLATE).replace("\n", document.newline).encode())
        document.report(ABSENT, f"this baseline is empty; {CREATE}")
    if document.problems:
        raise UsageError("\n".join(map(str, document.diagnostics())))
    return document


def features(document: Document) -> dict[str, frozenset[str]]:
    systems = document.root["features"].entries
    return {name: frozenset(item.spelling for item in systems[name].items) for name in systems}


def entries(document: Document) -> list[Entry]:
    return [
        Entry(
            node["id"].spelling,
            Status(node["status"].text or "fail"),
            node["flaky"].value is True,
            tuple(item.spelling for item in node["os"].texts),
            node,
        )
        for node in document.root["failures"].items
        if node["id"].text and node.sound
    ]


def _check(document: Document) -> None:
    if (root := document.root) is ABSENT:
        return
    if "format" not in root and not document.problems:
        fix = "add that line, or give --update-baseline the name of a new file"
        raise Unreadable(f"this is not a baseline: it lacks 'format: 1'; {fix}", root.start)
    _overlook_quoting(root)
    SchemaCheck(document).run()
    systems = dict.fromkeys([*sorted(VirtualOS), *root["features"].entries])
    for node in (item for entry in root["failures"].items for item in entry["os"].texts):
        if node.spelling not in systems and root["features"].sound:
            fix = suggestion(node.spelling, systems, synonyms=BASELINE.synonyms)
            document.refuse(node, f"unknown OS {shown(node.spelling)}; {fix}")
    by_id: dict[str, list[Entry]] = {}
    for entry in entries(document):
        for other in by_id.setdefault(entry.id, []):
            if not entry.os or any(map(other.applies, entry.os)):
                twice = f"{entry.id} is already listed on line {document.line(other.node)}"
                document.refuse(entry.node, f"{twice}; remove one, or give each its own 'os'")
        by_id[entry.id].append(entry)


def _overlook_quoting(root: Node) -> None:
    """Read `id: 1.10` as text and `flaky: "true"` as true: each can mean only one thing."""
    words = [item for node in root["features"].entries.values() for item in node.items]
    for entry in root["failures"].items:
        words += [entry["id"], entry["reason"], entry["os"], *entry["os"].items]
        if entry["flaky"].text in ("true", "false"):
            entry["flaky"].value = entry["flaky"].text == "true"
    for node in words:
        if node.spelling:
            node.value = node.spelling
    if root["format"].text == "1":
        root["format"].value = 1
