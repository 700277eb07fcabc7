"""Seeded searches for an input that crashes the loader, or that it misreads.

ASC_EXAMPLES=5000 makes them search longer.
"""

import io
import json
import os
import re

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML
from support.loading import HEAD, load

from agent_shell_contract import bundled

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("ASC_EXAMPLES", "150")),
    suppress_health_check=list(HealthCheck),
)

SAMPLE = """\
id: sample
title: A sample  # with a comment
platforms: [linux, macos]
shell: {linux: bash}
values:
  big: {text: x, times: 3}
files:
  sub/:
  a.sh: {text: "${{ probe }} as a", executable: true}
host_env: {A: b}
steps:
  - &first
    run: ${{ probe }} spawn as b serve hold end out ${{ big }}
    timeout: 1
    cwd: sub
    witness: [b]
    expect:
      exit_code: [0, 1]
      any_of:
        - stdout: {contains: [a], matches: 'a+', min_bytes: 1}
        - signal: KILL
  - <<: *first
    if: pty
  - start:
      sh: |
        cat
  - send: "hi\\n"
  - wait: main
  - check:
      processes: {a: gone}
      ports: {b: open}
      files: {x: {exists: true}}
    for: 1
  - close: true
"""
PIECES = st.sampled_from(
    [
        *"\n\t :#-?,[]{}\"'\\|>!&*%@`~=\xa0é\ufeff",
        *("\n  ", "\n    ", ": ", "- ", " #", "\n---\n", "\n...\n", "<<: ", "*first", "&first "),
        *("!!str ", "!!map ", "%YAML 1.3\n", "\\U", "\\ud800", "${{", "}}", "${{ probe }} "),
        *("a", "b c", "1", "1e999", "true", "null", "run: ", "expect: ", "end ", "a: b\n"),
    ]
)
SOUP = st.lists(PIECES, max_size=12).map("".join)


@st.composite
def damaged_text(draw):
    text = SAMPLE
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(PIECES | st.just("")) + text[at + draw(st.integers(0, 8)) :]
    return text


def containers(data):
    if isinstance(data, dict | list):
        yield data
        for item in data.values() if isinstance(data, dict) else data:
            yield from containers(item)


SAMPLE_JSON = json.dumps(YAML(typ="safe", pure=True).load(SAMPLE))
SCHEMA = json.loads((bundled.SCHEMAS / "fixture.schema.json").read_bytes())
KEYS = st.sampled_from(
    sorted(
        {"", "a/", *(k for c in containers(SCHEMA) if "properties" in c for k in c["properties"])}
    )
)
VALUES = st.recursive(
    st.sampled_from([None, True, False, 0, -1, 2, 1.5, 1e300, 10**30, "", "pty", "main", "gone"])
    | SOUP,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=3,
)


@st.composite
def damaged_data(draw):
    data = json.loads(SAMPLE_JSON)
    for _ in range(draw(st.integers(1, 3))):
        places = list(containers(data))
        place = places[draw(st.integers(0, len(places) - 1))]
        if isinstance(place, list):
            place[: draw(st.integers(0, 1))] = [draw(VALUES)]
        else:
            place[draw(KEYS | st.sampled_from([*place, "x"]))] = draw(VALUES)
    return data


def assert_a_fixture_or_placed_problems(content):
    loaded = load(content)
    assert len(loaded.fixtures) == (0 if loaded.diagnostics else 1)
    for diagnostic in loaded.diagnostics:
        assert 1 <= diagnostic.line <= len(content.splitlines()) + 1
        assert diagnostic.column >= 1
        assert str(diagnostic).isprintable()
    return loaded


def test_the_sample_is_valid():
    assert not load(SAMPLE).diagnostics
    assert not load(SAMPLE_JSON).diagnostics


@seeded
@given(st.binary(max_size=40) | SOUP)
def test_any_content_gives_a_fixture_or_placed_problems(content):
    assert_a_fixture_or_placed_problems(content)


@seeded
@given(damaged_text())
def test_damaged_text_gives_a_fixture_or_placed_problems(text):
    assert_a_fixture_or_placed_problems(text)


@seeded
@given(damaged_data())
def test_what_the_published_schema_refuses_is_refused(data):
    loaded = assert_a_fixture_or_placed_problems(json.dumps(data))
    assert loaded.diagnostics or Draft202012Validator(SCHEMA).is_valid(data)


@seeded
@given(SOUP.filter(lambda text: "\n" not in text))
def test_an_unquoted_command_is_read_as_typed_or_refused(typed):
    typed = typed.strip(" ")
    for fixture in load(f"{HEAD}steps:\n  - run: {typed}\n").fixtures:
        [command] = fixture.steps[0].command.variants.values()
        rest = typed.removeprefix(command).lstrip(" ")
        # Quotes, block signs and !!str are YAML that the author typed on purpose.
        on_purpose = typed.startswith(('"', "'", "|", ">", "!!str"))
        assert on_purpose or re.match(r"#+\s|#*\Z", rest)


@seeded
@given(st.text(max_size=30).filter(lambda text: "{" not in text) | SOUP.map(lambda t: t * 20))
def test_a_command_that_a_yaml_library_wrote_comes_back_whole(command):
    command = command.replace("{", "(").translate(dict.fromkeys((0x85, 0x2028, 0x2029)))
    written, yaml = io.StringIO(), YAML(typ="safe", pure=True)
    yaml.default_flow_style = False
    yaml.dump({"id": "a", "title": "A", "steps": [{"run": command}]}, written)
    loaded = load(written.getvalue())
    assert not loaded.diagnostics
    [step] = yaml.load(written.getvalue())["steps"]
    assert loaded.fixtures[0].steps[0].command.variants == {"default": step["run"]}
