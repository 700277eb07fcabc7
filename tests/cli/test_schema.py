import json

import pytest
from support.command import ROOT, asc


@pytest.mark.parametrize("words", [[], ["fixture"], ["baseline"], ["adapter"], ["report"]])
def test_each_schema_is_printed_whole(words):
    name = words[0] if words else "fixture"
    printed = asc("schema", *words, env={"PYTHONIOENCODING": "ascii"}).stdout
    assert json.loads(printed) == json.loads((ROOT / f"schema/{name}.schema.json").read_bytes())
