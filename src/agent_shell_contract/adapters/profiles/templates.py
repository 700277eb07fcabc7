"""Fills in a profile's `${{ name }}` placeholders."""

import json
import re
from collections.abc import Mapping
from typing import Any

from agent_shell_contract.records.profile import PLACEHOLDER, WRITABLE, names_in

Values = Mapping[str, Any]


def fill(template: Any, values: Values) -> Any:
    """A text that is one placeholder takes its value's type. With no value, it is left out."""
    if isinstance(template, Mapping):
        filled = ((key, fill(item, values)) for key, item in template.items())
        return {key: item for key, item in filled if item is not None}
    if isinstance(template, list | tuple):
        return [item for each in template for item in _items(each, values)]
    if not isinstance(template, str):
        return template
    if whole := PLACEHOLDER.fullmatch(template):
        return _value(whole, values)
    return PLACEHOLDER.sub(lambda found: as_text(_value(found, values)), template)


def fill_pattern(pattern: str, values: Values) -> str:
    """In a regular expression, a value stands for itself."""
    return PLACEHOLDER.sub(
        lambda found: f"(?:{re.escape(as_text(_value(found, values)))})", pattern
    )


def as_text(value: object) -> str:
    return "" if value is None else value if isinstance(value, str) else json.dumps(value)


def _items(template: Any, values: Values) -> list[Any]:
    """Give what one item of a list stands for: nothing, one value, or each writable directory."""
    value = fill(template, values)
    if isinstance(template, str) and isinstance(value, list) and WRITABLE in names_in(template):
        return value
    return [] if value is None else [value]


def _value(placeholder: re.Match[str], values: Values) -> Any:
    value = values.get(placeholder[1])
    if placeholder[1] == WRITABLE and isinstance(value, list | tuple):
        value = list(value) or None
    match placeholder[2]:
        case "json":
            return json.dumps(value, ensure_ascii=False)
        case "python":
            return repr(value)
        case "codes" if isinstance(value, str):
            return list(map(ord, value))
        case "number" if isinstance(value, str) and value.isdecimal():
            return int(value)
    return value
