"""The schema's errors, told in the author's terms: one message for one mistake."""

import re
from collections.abc import Iterable
from typing import Any

from jsonschema import ValidationError

from agent_shell_contract.loader.reader import keys, schema
from agent_shell_contract.loader.reader.document import Document, Node
from agent_shell_contract.phrases import in_quotes, listed, shown, suggestion

_DEFINITIONS = {
    "command": "a command",
    "features": "a feature",
    "feature": "a feature",
    "fragments": "text",
    "matcher": "text",
    "file_matcher": "text",
    "name": "a name",
    "seconds": "a number of seconds",
    "long_seconds": "a number of seconds",
    "step": "a step such as 'run: COMMAND'",
}
_TYPES = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "array": "a list",
    "object": "a map of 'key: value' lines",
}
_TRUTHS = {
    **dict.fromkeys(("true", "yes", "y", "on", "1"), "true"),
    **dict.fromkeys(("false", "no", "n", "off", "0"), "false"),
}
_QUANTITY = re.compile(r"(-?\d{1,9}(?:\.\d{1,9}|,\d{1,2})?) ?([a-z]*)")
_SECONDS_IN = {
    **dict.fromkeys(("", "s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("m", "min", "minute", "minutes"), 60),
    "ms": 0.001,
}
# A wrong key explains a missing one, and a wrong type all else that is said of that value.
_FIRST = ("anyOf", "additionalProperties", "not", "type")


def explain(document: Document, errors: Iterable[ValidationError]) -> None:
    for error in sorted(errors, key=_rank):
        node = _find(document.root, error.absolute_path)
        if node is None:
            continue
        if "propertyNames" in error.schema_path:
            if child := node.entries.get(str(error.instance)):
                document.refuse_key(child, _bad_name(error))
        elif error.validator == "anyOf":
            keys.no_kind(document, node)
        elif error.validator == "additionalProperties":
            keys.unknown(document, node, _schema(error), _place(error))
        elif error.validator == "required":
            keys.missing(document, node, _schema(error), _place(error))
        elif error.validator == "not":
            document.refuse_key(node, _misplaced(error))
        elif error.validator != "maxProperties" or node.sound:
            document.refuse(node, _bad_value(document, node, error))


def _rank(error: ValidationError) -> tuple[int, int]:
    keyword = str(error.validator)
    return _FIRST.index(keyword) if keyword in _FIRST else len(_FIRST), len(error.absolute_path)


def _find(node: Node, path: Iterable[str | int]) -> Node | None:
    """Return the node at a path, unless it or one around it has been refused."""
    for part in path:
        if node.faulty:
            break
        node = node.items[part] if isinstance(part, int) else node[part]
    return None if node.faulty else node


def _schema(error: ValidationError) -> dict[str, Any]:
    assert isinstance(error.schema, dict)
    return error.schema


def _subject(error: ValidationError) -> str:
    match list(error.absolute_path):
        case []:
            return "this file"
        case ["steps", int(index)]:
            return f"step {index + 1}"
        case [*_, str(key), int()]:
            return f"this item of {shown(key)}"
        case path:
            return shown(str(path[-1]))


def _place(error: ValidationError) -> str:
    """Name the map that an error is about."""
    match list(error.absolute_path):
        case []:
            return "a fixture"
        case ["steps", int()]:
            return f"a {error.schema_path[-2]} step"
    return _subject(error)


def _description(error: ValidationError) -> str:
    text: str = _schema(error)["description"]
    return text[0].lower() + text[1:].removesuffix(".")


def _misplaced(error: ValidationError) -> str:
    beside = "beside 'terminate_after'" if "terminate_after" in error.schema_path else "here"
    return f"{_subject(error)} cannot stand {beside}: {_description(error)}"


def _bad_name(error: ValidationError) -> str:
    name = shown(str(error.instance))
    if error.validator == "maxLength":
        return f"{name} is too long; use at most {error.validator_value} characters"
    return f"{name} will not do; use {_description(error)}"


def _bad_value(document: Document, node: Node, error: ValidationError) -> str:
    subject, typed = _subject(error), document.typed(node)
    limit: Any = error.validator_value
    match error.validator:
        case "type":
            return _wrong_type(document, node, error)
        case "enum" | "const":
            return _wrong_choice(document, node, error)
        case "pattern" | "maxLength":
            return _bad_name(error)
        case "minimum":
            return f"{subject} is {typed}; it must be at least {limit}"
        case "exclusiveMinimum":
            return f"{subject} is {typed}; it must be more than {limit}"
        case "maximum":
            unit = " (seconds)" if "seconds" in _schema(error).get(schema.NAME, "") else ""
            return f"{subject} is {typed}; it must be at most {limit}{unit}"
        case "maxItems":
            return f"there are {len(node.items)} steps, past the limit of {limit}; split them up"
        case "maxProperties":
            return "'exists' stands alone; remove it, as a text check needs the file anyway"
    definition = _schema(error).get(schema.NAME, "")
    if definition.endswith("matcher"):
        return f'{subject} is an empty map, so it cannot fail; for no text at all, write ""'
    if {"contains", "lacks", "matches"} & set(list(error.absolute_path)[-2:]):
        return f'{subject} is empty, so it checks nothing; give it text, or use equals: ""'
    if choices := _schema(error).get("properties"):
        return f"{subject} is empty; give it {listed(choices)}"
    return f"{subject} is empty; put something in it"


def _found(document: Document, node: Node) -> str:
    if node.start == node.end:
        return "empty"
    typed = document.typed(node)
    match node.value:
        case None:
            return f"YAML's null ({typed})"
        case bool():
            return f"the boolean {typed}"
        case str(text):
            return f"the text {shown(text)}"
        case list():
            return "a list"
        case dict():
            return "a map"
    return f"the number {typed}"


def _wrong_choice(document: Document, node: Node, error: ValidationError) -> str:
    subject, found = _subject(error), _found(document, node)
    allowed: Any = error.validator_value
    if error.validator == "const":
        return f"{subject} is {found}; it can only be {str(allowed).lower()}"
    if None in allowed:
        return f"{subject} ends in '/', so it is a folder; give it no value"
    word = node.text if node.text is not None else document.typed(node)
    if _schema(error).get(schema.NAME) == "feature" and node.text is not None:
        return f"unknown feature {shown(word)}; {suggestion(word, allowed)}"
    if "exit_code" in error.absolute_path:
        cure = _as_number(word, {"": 1}) or suggestion(
            word, allowed, "use a number, nonzero or none"
        )
        return f"{subject} is {found}; {cure}"
    unprefixed = [choice for choice in allowed if not choice.startswith("SIG")]
    return f"{subject} is {found}; {suggestion(word, allowed, 'use ' + listed(unprefixed))}"


def _wrong_type(document: Document, node: Node, error: ValidationError) -> str:
    wanted: Any = error.validator_value
    types = [wanted] if isinstance(wanted, str) else wanted
    definition = _schema(error).get(schema.NAME, "")
    noun = _DEFINITIONS.get(definition) or _TYPES[types[0]]
    subject = _subject(error)
    if not error.absolute_path:
        noun = "a fixture, which is a map of id, title and steps"
    if node.start == node.end:
        may_be_empty = noun == "text" and "minLength" not in _schema(error)
        cure = _cut_by_comment(document, node) if types[0] == "string" else None
        cure = cure or f"give it {noun}" + (' ("" is empty text)' if may_be_empty else "")
        return f"{subject} has no value; {cure}"
    cure = _cure(document, node, types, definition)
    return f"{subject} is {_found(document, node)}, not {noun}" + (f"; {cure}" if cure else "")


def _cut_by_comment(document: Document, node: Node) -> str | None:
    if cut := re.search(r" (#\S.*)", document.rest_of_line(node.start)):
        return f"YAML reads '#' as the start of a comment, so {in_quotes(cut[1])}"
    return None


def _cure(document: Document, node: Node, types: list[str], definition: str) -> str | None:
    typed = document.typed(node)
    word = node.text if node.text is not None else typed
    match types[0], node.value:
        case "string", list() if definition.endswith("matcher"):
            return f"put several texts under 'contains', or if this is one, {in_quotes(typed)}"
        case "string", list() if not node.style:
            return "for several lines, write | after the key and drop the dashes"
        case "string", _:
            return in_quotes(typed)
        case "boolean", _ if word.lower() in _TRUTHS:
            return f"write {_TRUTHS[word.lower()]}" + (", without quotes" if node.style else "")
        case "number" | "integer", str():
            return _as_number(word, _SECONDS_IN if "seconds" in definition else {"": 1, "mb": 1})
        case "integer", None if "string" in types:
            return "for no exit code, write none"
        case "array", dict():
            return "begin each item with '- '"
        case "array", str() if len(word) < 80:
            return f"write it as one: [{typed}]"
        case "object", list():
            return "drop the dashes or brackets"
        case "object", str() if re.match(r"[\w-]+[:=]\S", word):
            return "write 'key: value', with a space after the colon"
        case "object", str() if definition == "step":
            return "if it is a command, put 'run: ' before it"
    return None


def _as_number(text: str, units: dict[str, Any]) -> str | None:
    quantity = _QUANTITY.fullmatch(text.strip().lower())
    if not quantity or quantity[2] not in units:
        return None
    number = float(quantity[1].replace(",", ".")) * units[quantity[2]]
    return f"write {number:.12g}, with no quotes or unit"
