"""From a profile's file to its records, or to everything that is wrong with it."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from agent_shell_contract.errors import UsageError
from agent_shell_contract.loader.profiles import names, needs, records
from agent_shell_contract.loader.reader import Reader
from agent_shell_contract.loader.reader.document import Document
from agent_shell_contract.loader.reader.format import Format
from agent_shell_contract.loader.reader.schema_errors import SchemaCheck
from agent_shell_contract.profile import Profile


@dataclass(frozen=True)
class ProfileFile:
    name: str
    data: dict[str, Any]

    @property
    def modes(self) -> list[str]:
        return list(self.data.get("modes", ()))

    def profile(self, mode: str | None = None) -> Profile:
        return records.build(self.name, self.data, mode)


@cache
def profile_format() -> Format:
    return Format("profile")


def load(path: Path, name: str) -> ProfileFile:
    document = Reader(profile_format(), check).read(path)
    if document.problems:
        problems = "\n".join(map(str, document.diagnostics()))
        raise UsageError(f"nothing was run, because the profile is invalid:\n{problems}")
    return ProfileFile(name, document.root.plain())


def is_profile(document: Document) -> bool:
    """Tell one from a fixture, even if a key or two are mistyped."""
    keys = document.root.entries.keys()
    return "steps" not in keys and bool(keys & {"kind", "product", "program"})


def check(document: Document) -> None:
    document.format, root = profile_format(), document.root
    if "steps" in root.entries:
        document.refuse(
            root, "this is a fixture, not a profile; give it with no --adapter before it"
        )
        return
    SchemaCheck(document).run()
    if "kind" not in root.entries:
        return
    needs.check_package(document)
    used = names.names_under(root)
    for place in (root, *root["modes"].entries.values()):
        dropped = {item.text for item in place["without"].items}
        keys = {k: v for k, v in {**root.entries, **place.entries}.items() if k not in dropped}
        before = len(document.problems)
        names.check(document, keys, used)
        # What the profile itself lacks, each mode would lack again.
        if len(document.problems) == before and (place is root or not document.problems):
            needs.check(document, keys, place)
