"""A tool's schema is the product's to choose."""

import json

import pytest
from support import toys
from support.command import asc, verdict

ODD = [
    {"properties": {"command": True, "seconds": {}, "never": False}},
    {"properties": {"command": {"type": ["string", "null"]}, "seconds": {"type": "any"}}},
    {"properties": {"command": None, "seconds": [1]}, "required": True},
    {"properties": ["command"], "required": [{}]},
    {"properties": {"other": {}}, "allOf": [{"$ref": "#/$defs/shell"}]},
    {"properties": {"other": {}}, "additionalProperties": True},
    True,
]


@pytest.mark.parametrize("schema", ODD)
def test_inspect_takes_any_schema(tmp_path, schema):
    done = asc("inspect", *toys.server(tmp_path, f"schema={json.dumps(schema)}"))
    assert done.returncode == 0, done.stdout + done.stderr
    assert "\nsh(" in done.stdout


@pytest.mark.parametrize("schema", [ODD[0], True])
def test_the_trial_of_an_agent_takes_any_schema(tmp_path, schema):
    flags = toys.agent(tmp_path, f"schema={json.dumps(schema)}")
    assert verdict(tmp_path, "steps: [{run: echo}]", *flags)["status"] == "pass"


def test_an_argument_whose_schema_is_false_is_not_taken(tmp_path):
    done = asc("inspect", *toys.server(tmp_path, 'schema={"properties": {"command": false}}'))
    assert "sh has no argument 'command'" in done.stdout
