"""Keys that are unknown, misplaced or missing, and what the author may have meant."""

import re
from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

from agent_shell_contract.loader.fixtures.records import KINDS
from agent_shell_contract.loader.reader import schema
from agent_shell_contract.loader.reader.document import Document, Node
from agent_shell_contract.phrases import closest, in_quotes, listed, shown

Schema = Mapping[str, Any]


def unknown(document: Document, node: Node, part: Schema, place: str) -> None:
    """Refuse the keys of a map that this part of the schema does not know."""
    known = part["properties"]
    strays = {key: child for key, child in node.entries.items() if child.key and key not in known}
    if any(kind in known for kind in KINDS) and _has_two_kinds(document, node):
        return
    if _is_text(node, part, strays):
        cause = "'{' as the start of a map" if node.style else "': ' as the end of a key"
        document.refuse(node, f"YAML reads {cause}; for text, {in_quotes(document.typed(node))}")
        return
    # Several keys that lost their indentation together are one mistake.
    homes_told = set()
    for key, child in strays.items():
        cure = _cure(document, node, key, known)
        if cure in homes_told:
            child.faulty = True
            continue
        if cure.startswith("it belongs under"):
            homes_told.add(cure)
        document.refuse_key(child, f"unknown key {shown(key)} in {place}; {cure}")


def missing(document: Document, node: Node, part: Schema, place: str) -> None:
    """Report the required keys that a map lacks, unless a refused key stands for them."""
    if lacking := [f"'{key}'" for key in part["required"] if key not in node.entries]:
        them = "it" if len(lacking) == 1 else "them"
        document.report(node, f"{place} needs {listed(lacking, 'and')}; add {them}")


def no_kind(document: Document, step: Node) -> None:
    """Refuse a step that has no key to say what it does."""
    known = schema.linked()["$defs"]["step"]["properties"]
    strays = {key: child for key, child in step.entries.items() if key not in known}
    kinds = listed(KINDS)
    for key, child in strays.items():
        if meant := closest(key, KINDS):
            document.refuse_key(child, f"unknown step {shown(key)}; did you mean '{meant}'?")
            break
    else:
        if not strays:
            cure = "add one, or if this belongs to the step above, remove its '- '"
            document.refuse(step, f"this step has no {kinds}; {cure}")
        else:
            key, child = next(iter(strays.items()))
            cure = _home(document, step, key) or f"use {kinds}"
            document.refuse_key(child, f"unknown step {shown(key)}; {cure}")
    step.faulty = True


def _has_two_kinds(document: Document, step: Node) -> bool:
    first, *others = [key for key in step.entries if key in KINDS]
    for kind in others:
        document.refuse_key(
            step[kind], f"'{kind}' and '{first}' are two steps; begin this one with '- {kind}:'"
        )
    step.faulty = bool(others)
    return step.faulty


def _is_text(node: Node, part: Schema, strays: Mapping[str, Node]) -> bool:
    """Say whether a map is text that happens to look like one, such as JSON or `{ a; b; }`."""
    if "string" not in part.get("type", ()) or len(strays) < len(node.entries):
        return False
    if node.style:
        is_command = part.get(schema.NAME) == "command"
        return any(
            child.value is None
            or not (is_command or closest(key, part["properties"]) or key in _homes())
            for key, child in strays.items()
        )
    return " " in next(iter(strays))


def _cure(document: Document, parent: Node, key: str, known: Collection[str]) -> str:
    node = parent[key]
    unused = [name for name in known if name not in parent.entries]
    if parent.style and node.start == node.end:
        if re.match(r"[\w-]+:", key):
            parent.doubt(key.partition(":")[0])
            return "put a space after the ':'"
        return "inside {...} a comma ends a value, so put text that has one in quotes"
    home = _home(document, parent, key)
    if home and (key, "title" in unused) != ("name", True):
        return home
    if meant := closest(key, unused) or closest(key, known):
        parent.doubt(meant)
        return f"did you mean '{meant}'?"
    return f"use {listed(known)}"


def _home(document: Document, parent: Node, key: str) -> str | None:
    """Say where a key belongs that is known elsewhere."""
    if key not in _homes():
        return None
    owners, cure = _homes()[key]
    if key in schema.linked()["properties"]:
        document.root.doubt(key)
    for owner in owners:
        # The key lost its indentation, and left empty the one that it belongs under.
        if owner in parent.entries and parent[owner].value is None:
            parent[owner].faulty = True
            return f"it belongs under '{owner}', so indent it further"
    return cure


@cache
def _homes() -> dict[str, tuple[Collection[str], str]]:
    """Key → the keys that it may stand under, and how to say so."""
    root = schema.linked()
    step, expect, matcher = (root["$defs"][name] for name in ("step", "expect", "matcher"))
    streams = ("stdout", "stderr", "output")
    homes: dict[str, tuple[Collection[str], str]] = {}
    for part, owners, cure in (
        (root, (), "it belongs at the top of the file, not indented"),
        (step["properties"]["check"], ("check",), "it belongs under 'check'"),
        (expect, ("expect",), "it belongs under 'expect'"),
        (matcher, streams, f"it belongs under {listed(streams)}, in 'expect'"),
    ):
        homes.update(dict.fromkeys(part["properties"], (owners, cure)))
    homes["files"] = ("check",), "it belongs under 'check', or at the top of the file"
    for key in step["properties"]:
        kinds = [
            kind for kind, part in step["dependentSchemas"].items() if key in part["properties"]
        ]
        step_of = "a step" if len(kinds) == len(KINDS) else f"a {listed(kinds)} step"
        cure = f"it belongs directly in {step_of}"
        homes[key] = ("steps",), "it begins a step, after '- '" if key in KINDS else cure
    return homes
