"""What is wrong with a value that a schema refuses, and the fix."""

import re
from collections.abc import Mapping
from typing import Any

from jsonschema import ValidationError

from agent_shell_contract.loader.reader.document import Document, Node
from agent_shell_contract.phrases import in_quotes, listed, shown, suggestion

_Part = Mapping[str, Any]
_NOUNS = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "array": "a list",
    "object": "a map of 'key: value' lines",
}
_TYPES = {str: "string", list: "array", dict: "object", type(None): "null"}
_BOUNDS = {"minimum": "at least", "exclusiveMinimum": "more than", "maximum": "at most"}
_TRUTHS = {
    **dict.fromkeys(("true", "yes", "y", "on", "1"), "true"),
    **dict.fromkeys(("false", "no", "n", "off", "0"), "false"),
}
_UNITS: dict[str, dict[str, float]] = {
    "megabytes": {"mb": 1},
    "seconds": {
        **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
        **dict.fromkeys(("m", "min", "minute", "minutes"), 60),
        "ms": 0.001,
    },
}


def rule(part: _Part) -> str:
    """Return a description, to go on a sentence with."""
    text: str = part["description"]
    return text[0].lower() + text[1:].removesuffix(".")


def bad_name(error: ValidationError, part: _Part) -> str:
    name = shown(str(error.instance))
    if error.validator == "maxLength":
        return f"{name} is too long; use at most {error.validator_value} characters"
    return f"{name} will not do; use {rule(part)}"


def bad_value(doc: Document, node: Node, error: ValidationError, part: _Part, subject: str) -> str:
    keyword, limit = str(error.validator), error.validator_value
    if own := part.get("x-message", {}).get(keyword):
        return str(own).format(subject=subject, count=len(node.items), limit=limit)
    if keyword in _BOUNDS:
        unit = f" ({part['x-unit']})" if keyword == "maximum" and part.get("x-unit") else ""
        return f"{subject} is {doc.typed(node)}; it must be {_BOUNDS[keyword]} {limit}{unit}"
    match keyword:
        case "type":
            return f"{subject} {_wrong_type(doc, node, part)}"
        case "const":
            return f"{subject} is {_found(doc, node)}; it can only be {str(limit).lower()}"
        case "enum":
            return _wrong_choice(doc, node, part, subject)
        case "pattern" | "maxLength":
            return bad_name(error, part)
        case "minLength" | "minItems" | "minProperties" if limit == 1:
            keys = part.get("properties") if keyword == "minProperties" else None
            fix = f"give it {listed(keys)}" if keys else "put something in it"
            return f"{subject} is empty; {fix}"
    return f"{subject} will not do: {error.message[:200]}"


def _found(document: Document, node: Node) -> str:
    typed = document.typed(node)
    match node.value:
        case None:
            return "empty" if node.empty else f"YAML's null ({typed})"
        case bool():
            return f"the boolean {typed}"
        case str(text):
            return f"the text {shown(text)}"
        case list():
            return "a list"
        case dict():
            return "a map"
    return f"the number {typed}"


def _wrong_choice(document: Document, node: Node, part: _Part, subject: str) -> str:
    word = node.text if node.text is not None else document.typed(node)
    otherwise = part.get("x-fix", {}).get("enum", "")
    fix = suggestion(word, part["enum"], otherwise, document.format.synonyms)
    if "x-noun" in part and node.text is not None:
        return f"unknown {part['x-noun'].partition(' ')[2]} {shown(word)}; {fix}"
    number = _as_number(word, part) if "x-unit" in part else None
    return f"{subject} is {_found(document, node)}; {number or fix}"


def _wrong_type(document: Document, node: Node, part: _Part) -> str:
    wanted = part["type"] if isinstance(part["type"], str) else part["type"][0]
    noun = part.get("x-noun") or _NOUNS[wanted]
    if not node.empty:
        fix = _type_fix(document, node, part, wanted)
        return f"is {_found(document, node)}, not {noun}" + (f"; {fix}" if fix else "")
    if wanted == "string" and (cut := re.search(r" (#\S.*)", document.rest_of_line(node.start))):
        return f"has no value; YAML reads '#' as the start of a comment, so {in_quotes(cut[1])}"
    may_be_empty = noun == "text" and "minLength" not in part
    return f"has no value; give it {noun}" + (' ("" is empty text)' if may_be_empty else "")


def _type_fix(document: Document, node: Node, part: _Part, wanted: str) -> str | None:
    typed = document.typed(node)
    word = node.text if node.text is not None else typed
    own = part.get("x-fix", {}).get(_TYPES.get(type(node.value)))
    match wanted, node.value:
        case "object", str() if re.match(r"[\w-]+[:=]\S", word):
            return "write 'key: value', with a space after the colon"
        case _ if own:
            return str(own).format(in_quotes=in_quotes(typed))
        case "string", list() if not node.style:
            return "for several lines, write | after the key and drop the dashes"
        case "string", _:
            return in_quotes(typed)
        case "boolean", _ if word.lower() in _TRUTHS:
            return f"write {_TRUTHS[word.lower()]}" + (", without quotes" if node.style else "")
        case "number" | "integer", str():
            return _as_number(word, part)
        case "array", dict():
            return "begin each item with '- '"
        case "array", str() if len(word) < 80:
            return f"write it as one: [{typed}]"
        case "object", list():
            return "drop the dashes or brackets"
    return None


def _as_number(text: str, part: _Part) -> str | None:
    factors = {"": 1, **_UNITS.get(part.get("x-unit", ""), {})}
    quantity = re.fullmatch(r"(-?\d{1,9}(?:\.\d{1,9}|,\d{1,2})?) ?([a-z]*)", text.strip().lower())
    if not quantity or quantity[2] not in factors:
        return None
    number = float(quantity[1].replace(",", ".")) * factors[quantity[2]]
    return f"write {number:.12g}, with no quotes or unit"
