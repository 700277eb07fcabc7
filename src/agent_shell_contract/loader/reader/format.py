"""A kind of file, and its published schema.

These annotations, which other validators ignore, put a schema's errors in the author's words:

    x-noun      what a value is, as in "not a command"
    x-unit      the unit of a number, so that `2s` gets the fix "write 2"; "" for none
    x-message   keyword → the whole message, which may hold {subject}, {count} and {limit}
    x-fix       "enum", or the type that was found → the fix, which may hold {in_quotes};
                at the top, "size" and "repeat" → the fix for a large file and a repeated key
    x-synonyms  at the top: a key or a choice → what other tools call it
"""

import json
import re
from collections.abc import Iterator
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators

from agent_shell_contract import bundled
from agent_shell_contract.phrases import Synonyms


class Format:
    def __init__(self, name: str, *, exact: bool = True, scale: int = 1) -> None:
        """With `exact`, as commands need, a tag or character that alters text is refused."""
        self.name, self.exact, self.scale = name, exact, scale
        self.schema = json.loads((bundled.SCHEMAS / f"{name}.schema.json").read_bytes())
        self.synonyms: Synonyms = self.schema["x-synonyms"]
        keywords = {"$ref": self._ref, "pattern": _pattern}
        validator = validators.extend(Draft202012Validator, keywords)  # type: ignore[no-untyped-call]
        self._validator = validator(self.schema)
        self._definitions = {
            f"#/$defs/{key}": self._validator.evolve(schema=part)
            for key, part in self.schema.get("$defs", {}).items()
        }

    def errors(self, data: object) -> list[ValidationError]:
        return list(self._validator.iter_errors(data))

    def fix(self, situation: str, otherwise: str) -> str:
        return str(self.schema.get("x-fix", {}).get(situation, otherwise))

    def _ref(self, _validator: object, ref: str, instance: object, _schema: object) -> Any:
        # The library would resolve the address and make a validator anew at each use.
        return self._definitions[ref].iter_errors(instance)


def _pattern(_validator: object, pattern: str, instance: object, _: object) -> Iterator[Exception]:
    # Python's `$`, unlike JSON Schema's, lets a last newline by.
    strict = pattern[:-1] + r"\Z" if pattern.endswith("$") else pattern
    if isinstance(instance, str) and not re.search(strict, instance):
        yield ValidationError(f"does not match {pattern}")
