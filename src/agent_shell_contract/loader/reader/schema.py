"""The fixture schema, prepared once for validating many files."""

import json
from collections.abc import Iterator
from functools import cache
from typing import Any

from jsonschema import Draft202012Validator, ValidationError

from agent_shell_contract import bundled

# Under this key, which is no keyword, each definition holds its own name.
NAME = "x-name"


@cache
def linked() -> dict[str, Any]:
    """Return the schema with each `$ref` replaced by its target, as following one is slow."""
    schema = json.loads((bundled.SCHEMAS / "fixture.schema.json").read_bytes())
    definitions = schema["$defs"]

    def link(part: Any) -> Any:
        if isinstance(part, dict):
            if "$ref" in part:  # Only annotations stand beside one.
                return definitions[part["$ref"].rpartition("/")[2]]
            if "pattern" in part:  # Python's `$`, unlike JSON Schema's, lets a last newline by.
                part["pattern"] = part["pattern"].removesuffix("$") + r"\Z"
            part.update({key: link(item) for key, item in part.items()})
        return part

    for name, definition in definitions.items():
        definition[NAME] = name
    linked_schema: dict[str, Any] = link(schema)
    return linked_schema


@cache
def _validator() -> Draft202012Validator:
    return Draft202012Validator(linked())


def errors(data: Any) -> Iterator[ValidationError]:
    return _validator().iter_errors(data)
