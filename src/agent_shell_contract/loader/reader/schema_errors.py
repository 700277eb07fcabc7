"""Holds a document against its schema, with one message for one mistake."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from jsonschema import ValidationError

from agent_shell_contract.loader.reader import value_errors
from agent_shell_contract.loader.reader.document import ABSENT, Document, Node, Unreadable
from agent_shell_contract.phrases import closest, in_quotes, listed, shown

# A wrong key explains a missing one, and a wrong type all else that is said of that value.
_ORDER = {"anyOf": -4, "additionalProperties": -3, "not": -2, "type": -1}


@dataclass(frozen=True)
class KeyFix:
    text: str
    #: Whether the key belongs under another, as its neighbours then may too.
    is_outdented: bool = False


class SchemaCheck:
    """A format that knows more of its keys than a schema can say overrides the public methods."""

    def __init__(self, document: Document) -> None:
        self.document, self.schema = document, document.format.schema

    def run(self) -> None:
        root, name = self.document.root, self.document.format.name
        if root is ABSENT:
            needed = listed(self.schema["required"], "and")
            raise Unreadable(f"this file is empty; a {name} needs {needed}")
        version, known = root["format"], self.schema["properties"]["format"]["const"]
        if type(version.value) is int and version.value > known:
            message = f"format {version.value} needs a newer asc; this one reads format {known}"
            raise Unreadable(message, version.start)
        errors = self.document.format.errors(root.plain())
        for error in sorted(errors, key=lambda e: (_ORDER.get(str(e.validator), 0), len(e.path))):
            if node := find(root, error.path):
                self.explain(node, error, error.schema)

    def explain(self, node: Node, error: ValidationError, part: Any) -> None:
        document, subject = self.document, self.subject(error)
        if "propertyNames" in error.schema_path:
            if child := node.entries.get(str(error.instance)):
                document.refuse_key(child, value_errors.bad_name(error, part))
        elif error.validator == "additionalProperties":
            self._unknown_keys(node, part, self.place(error))
        elif error.validator == "required":
            # A refused key may stand for one of them.
            if lacking := [f"'{key}'" for key in part["required"] if key not in node]:
                fix = "add it" if len(lacking) == 1 else "add them"
                document.report(node, f"{self.place(error)} needs {listed(lacking, 'and')}; {fix}")
        elif error.validator == "not":
            where = "here"
            match list(error.schema_path):
                case [*_, "dependentSchemas", neighbour, "properties", _, "not"]:
                    where = f"beside '{neighbour}'"
            document.refuse_key(node, f"{subject} cannot stand {where}: {value_errors.rule(part)}")
        elif error.validator != "maxProperties" or node.sound:
            document.refuse(node, value_errors.bad_value(document, node, error, part, subject))

    def subject(self, error: ValidationError) -> str:
        """Name the value that an error is about."""
        match list(error.path):
            case []:
                return "this file"
            case [*_, str(key), int()]:
                return f"this item of {shown(key)}"
        return shown(str(error.path[-1]))

    def place(self, error: ValidationError) -> str:
        """Name the map whose keys an error is about."""
        return self.subject(error) if error.path else f"a {self.document.format.name}"

    def home(self, parent: Node, key: str, unused: Collection[str]) -> KeyFix | None:
        """Say where a key belongs that is known elsewhere."""
        return None

    def could_be_key(self, key: str, part: Mapping[str, Any]) -> bool:
        return bool(self.closest(key, part["properties"]))

    def closest(self, word: str, choices: Iterable[str]) -> str | None:
        return closest(word, choices, self.document.format.synonyms)

    def _unknown_keys(self, node: Node, part: Mapping[str, Any], place: str) -> None:
        known = part["properties"]
        strays = {key: item for key, item in node.entries.items() if item.key and key not in known}
        if self._is_text(node, part, strays):
            cause = "'{' as the start of a map" if node.style else "': ' as the end of a key"
            advice = in_quotes(self.document.typed(node))
            self.document.refuse(node, f"YAML reads {cause}; for text, {advice}")
            return
        # Several keys that lost their indentation together are one mistake.
        homes_told = set()
        for key, child in strays.items():
            fix = self._key_fix(node, key, known)
            child.invalid = True
            if fix not in homes_told:
                self.document.refuse_key(child, f"unknown key {shown(key)} in {place}; {fix.text}")
            if fix.is_outdented:
                homes_told.add(fix)

    def _is_text(self, node: Node, part: Mapping[str, Any], strays: Mapping[str, Node]) -> bool:
        """Say whether a map is text that happens to look like one, such as JSON or `{ a; b; }`."""
        if "string" not in part.get("type", ()) or len(strays) < len(node.entries):
            return False
        if not node.style:
            return " " in next(iter(strays))
        return any(
            child.value is None or not self.could_be_key(key, part) for key, child in strays.items()
        )

    def _key_fix(self, parent: Node, key: str, known: Collection[str]) -> KeyFix:
        if parent.style and parent[key].empty:
            if re.match(r"[\w-]+:", key):
                parent.doubt(key.partition(":")[0])
                return KeyFix("put a space after the ':'")
            return KeyFix("inside {...} a comma ends a value, so put text that has one in quotes")
        unused = [name for name in known if name not in parent]
        if home := self.home(parent, key, unused):
            return home
        if meant := self.closest(key, unused) or self.closest(key, known):
            parent.doubt(meant)
            return KeyFix(f"did you mean '{meant}'?")
        return KeyFix(f"use {listed(known)}")


def find(node: Node, path: Iterable[str | int]) -> Node | None:
    """Return the node at a path, unless it or one around it has been refused."""
    for part in path:
        if node.invalid:
            break
        node = node.items[part] if isinstance(part, int) else node[part]
    return None if node.invalid else node
