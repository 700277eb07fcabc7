"""Seeded searches for a profile that crashes the loader, or is valid and crashes the engine.

ASC_EXAMPLES=5000 makes them search longer.
"""

import contextlib
import json
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML

from agent_shell_contract.adapters.profiles.reading import UnknownShape, read
from agent_shell_contract.adapters.profiles.session import timeouts, tool_call
from agent_shell_contract.adapters.tools import Answer
from agent_shell_contract.loader import profiles

SAMPLE = """\
kind: agent
product: Café
program: agent
package: {npm: agent, version: 1.2.3}
api: chat
shell: bash
env:
  URL: ${{ url }}/v1
files:
  a.json: {key: "${{ key }}"}
setup: [[auth]]
dialogue:
  prompt: [{send: {n: "${{ n }}"}, reply: {ok: true}}]
  turn_ends: [{type: result}]
timeout: {min: 1}
features: [tty]
lacks: {pty: none}
run: &call
  tool: bash
  args: {command: "${{ command }}"}
start: [*call]
poll: {tool: look, args: {id: "${{ job | number }}"}, output: all}
stop: {tool: end, only_if: running, result: []}
result:
  - json: {stdout: a.0, note: "b?"}
    then: [{in: note, match: '\\A${{ command }}', keep: true}]
  - one_of:
      - match: 'exit (?P<exit_code>\\d+)'
      - {match: '(?P<job>\\d+)', set: {running: true}}
modes:
  plain: {mode: plainly, without: [dialogue]}
"""
SCHEMA = profiles.profile_format().schema
seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("ASC_EXAMPLES", "150")),
    suppress_health_check=list(HealthCheck),
)


def containers(data):
    if isinstance(data, dict | list):
        yield data
        for item in data.values() if isinstance(data, dict) else data:
            yield from containers(item)


DATA = json.dumps(YAML(typ="safe", pure=True).load(SAMPLE))
KEYS = st.sampled_from(
    sorted({k for c in containers(SCHEMA) if "properties" in c for k in c["properties"]})
)
TEXTS = ["", "a", "acp", "mcp", "(", "(?P<x>)", "${{ x }}", "${{ cwd }}+", "(?<=${{ n }}|a)", "{n}"]
VALUES = st.recursive(
    st.sampled_from([None, True, False, 0, -1, 2.0, 1e300, 10**30, *TEXTS]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=3,
)


@st.composite
def damaged(draw):
    data = json.loads(DATA)
    for _ in range(draw(st.integers(1, 2))):
        places = list(containers(data))
        place = places[draw(st.integers(0, len(places) - 1))]
        if isinstance(place, list):
            place[: draw(st.integers(0, 1))] = [draw(VALUES)]
        elif place and draw(st.booleans()):
            del place[draw(st.sampled_from(list(place)))]
        else:
            place[draw(KEYS | st.sampled_from([*place, "x"]))] = draw(VALUES)
    return data


def meaning(content):
    document = profiles.read(Path("sample.yaml"), content)
    assert document.diagnostics() == []
    return profiles.ProfileFile("sample", document.root.plain()).profile()


@pytest.mark.parametrize(
    "content",
    [
        DATA.encode(),
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.replace("\n", "\r\n").encode("utf-16"),
        f"# A comment\n---\n{SAMPLE}...".encode(),
    ],
    ids=["json", "utf-8 with a mark", "utf-16 from PowerShell", "document markers"],
)
def test_a_saved_form_means_the_same(content):
    assert meaning(content) == meaning(SAMPLE.encode())


@seeded
@given(damaged())
def test_a_damaged_profile_is_refused_or_can_be_used(data):
    if profiles.read(Path("sample.yaml"), json.dumps(data).encode()).diagnostics():
        return
    Draft202012Validator(SCHEMA).validate(data)
    file = profiles.ProfileFile("sample", data)
    for profile in map(file.profile, (None, *file.modes)):
        assert "process" in {*profile.features, *profile.lacks}
        values = {"command": "echo", "n": 10, **timeouts(profile, 3)}
        for call in (call for calls in profile.calls.values() for call in calls):
            json.dumps(tool_call(call, values).arguments)
            for text in ("", "exit 3", '{"a": ["7"], "b": 1}'):
                with contextlib.suppress(UnknownShape):
                    read(call.result, Answer(text), values)
