"""The names of places in a scoreboard, which are the same in Markdown and in HTML."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable

from agent_shell_contract.compare.symptoms import Symptom


def keys(adapters: Iterable[str]) -> list[str]:
    """Name each column after its adapter, so that a link outlasts a new release or a new row."""
    seen: Counter[str] = Counter()
    names = []
    for name in map(_slug, adapters):
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name}_{seen[name]}")
    return names


def runner(key: str) -> str:
    return f"runner--{key}"


def mark(key: str, symptom: Symptom) -> str:
    return f"mark--{key}--{symptom.name}"


def failure(key: str, fixture_id: str) -> str:
    return f"on--{key}--{_exact(fixture_id)}"


def fixture(fixture_id: str) -> str:
    return f"fixture--{_exact(fixture_id)}"


def fixtures(symptom: Symptom) -> str:
    return f"symptom--{symptom.name}"


def _slug(text: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", text.lower()))[:80].rstrip("-")


def _exact(text: str) -> str:
    """A slug that no other text has."""
    if (slug := _slug(text)) == text:
        return slug
    return f"{slug}_{zlib.crc32(text.encode('utf-8', 'surrogatepass')):x}"
