"""A key of the schema reaches the record with no table between them."""

import json
from dataclasses import dataclass, fields

import pytest
from ruamel.yaml import YAML

from agent_shell_contract import bundled, registry
from agent_shell_contract.loader import profiles
from agent_shell_contract.loader.profiles import records
from agent_shell_contract.records.packages import Npm, PyPI
from agent_shell_contract.records.profile import ACTIONS, CallTemplate, Dialogue, Profile, Rule

SCHEMA = json.loads((bundled.SCHEMAS / "profile.schema.json").read_bytes())
DEFINITIONS = SCHEMA["$defs"]
SKELETON = {"kind": "mcp", "product": "A", "program": "a"}


def loaded(folder, **more):
    (path := folder / "a.yaml").write_text(json.dumps({**SKELETON, **more}), encoding="utf-8")
    return profiles.load(path, "a").profile()


def test_a_new_field_gets_its_key_with_no_change_to_the_loader(monkeypatch):
    @dataclass(frozen=True, kw_only=True)
    class Later(Profile):
        pairs: tuple = ()

    monkeypatch.setattr(records, "Profile", Later)
    assert records.build("a", {**SKELETON, "pairs": [["a", "b"]]}).pairs == (("a", "b"),)


@pytest.mark.parametrize(
    ("part", "kinds", "reshaped"),
    [
        (
            SCHEMA,
            [Profile],
            {
                *ACTIONS,
                "format",
                "modes",
                "timeout",
                "result",
                "shell",
                "extends",
                "without",
            },
        ),
        (SCHEMA["properties"]["package"], [Npm, PyPI], {"npm", "pypi"}),
        (DEFINITIONS["dialogue"], [Dialogue], set()),
        (DEFINITIONS["call"], [CallTemplate], set()),
        (DEFINITIONS["rule"], [Rule], set()),
    ],
)
def test_no_key_is_dropped_for_want_of_a_field(part, kinds, reshaped):
    names = {field.name for kind in kinds for field in fields(kind)}
    keys = part["properties"]
    assert {key for key in keys if records._FIELD_OF_KEY.get(key, key) not in names} == reshaped


def test_what_is_installed_beside_a_package_and_left_out_reaches_its_record(tmp_path):
    package = {"pypi": "a", "version": "1.0.0", "with": ["b=={version}"], "without": ["c"]}
    made = loaded(tmp_path, package=package).package
    assert (made.pins, made.without) == (("a==1.0.0", "b==1.0.0"), ("c",))


def keys_in(data, part):
    """Yield each key that the data uses, with what tells it from a namesake."""
    if "$ref" in part:
        yield from keys_in(data, DEFINITIONS[part["$ref"].rpartition("/")[2]])
    elif isinstance(data, list):
        yield from (key for item in data for key in keys_in(item, part.get("items", {})))
    elif "then" in part:
        yield from keys_in(data, part["then"])
    elif isinstance(data, dict):
        for key, item in data.items():
            if entry := part.get("properties", {}).get(key):
                yield key, entry.get("$ref") or id(entry)
            yield from keys_in(item, entry or part.get("additionalProperties") or {})


def keys_of(part):
    if isinstance(part, dict):
        for key, entry in part.get("properties", {}).items():
            yield key, entry.get("$ref") or id(entry)
        yield from (key for item in part.values() for key in keys_of(item))


def test_a_built_in_profile_uses_each_key():
    read = map(YAML(typ="safe", pure=True).load, registry.bundled_profiles().values())
    used = {key for data in read for key in keys_in(data, SCHEMA)}
    unused = sorted(key for key, _ in set(keys_of(SCHEMA)) - used)
    # Stored profiles may have these, and no other key says what they say.
    assert unused == ["extends", "startup_seconds", "windows", "with"]
