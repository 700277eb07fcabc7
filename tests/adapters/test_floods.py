"""Output beyond all reason, from a runner that cuts none of it."""

import json
import sys
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import toys
from support.command import asc, results, unruly, write_fixture
from support.records import seeded

from agent_shell_contract.adapters import floods

KINDS = {
    "function": lambda _folder: ["--adapter", "support.first_draft:run"],
    "class": lambda _folder: ["--adapter", "support.first_draft:Draft"],
    "program": lambda _folder: unruly(),
    "mcp": toys.server,
    "agent": toys.agent,
}
posix = pytest.mark.skipif(sys.platform == "win32", reason="the runners' shell is /bin/sh")


def flood(megabytes):
    half = f"head -c {megabytes * 500_000} /dev/zero | tr '\\0' x"
    return f"echo FIRST; {half}; echo MIDDLE; {half}; echo LAST"


def verdicts(folder, command, flags, **matchers):
    (own := folder / "own").mkdir()
    for name, matcher in matchers.items():
        step = {"run": command, "timeout": 120, "expect": {"output": matcher}}
        write_fixture(own, f"steps: [{json.dumps(step)}]", name)
    return results(own, *flags, "--jobs=1")


@posix
@pytest.mark.parametrize("kind", KINDS)
def test_60_mb_is_judged_whole(tmp_path, kind):
    whole = {"contains": "MIDDLE", "lacks": "OTHER", "min_bytes": 60_000_000}
    found = verdicts(tmp_path, flood(60), KINDS[kind](tmp_path), whole=whole)
    assert found["whole"]["status"] == "pass", found["whole"]["message"]


@posix
@pytest.mark.parametrize("kind", KINDS)
def test_try_has_a_verdict_on_any_size(tmp_path, kind):
    done = asc("try", flood(140), "--timeout=120", *KINDS[kind](tmp_path))
    assert done.returncode == 0, done.stdout
    assert "LAST" in done.stdout
    assert "[… 1399" in done.stdout


@posix
def test_of_more_the_ends_decide_what_they_can(tmp_path):
    found = verdicts(
        tmp_path,
        flood(140),
        KINDS["class"](tmp_path),
        ends={"contains": ["FIRST", "LAST"], "min_bytes": 139_000_000},
        bounded={"max_bytes": 120_000_000, "contains": "MIDDLE"},
        middle={"contains": "MIDDLE"},
        absent={"lacks": "MIDDLE"},
    )
    statuses = {name: result["status"] for name, result in found.items()}
    assert statuses == {"ends": "pass", "bounded": "fail", "middle": "error", "absent": "error"}
    assert "the runner returned 140 MB of output" in found["middle"]["message"]


def test_the_time_that_a_large_answer_takes_to_read_is_not_the_runners():
    done = asc("try", "echo", "--timeout=3", *unruly(fault="trickle", at="run"))
    assert "returned, exit code 0" in done.stdout


def test_a_text_is_shortened_by_its_size_in_json():
    assert floods.sendable(text := "x" * 20_000_000) is text
    sent = floods.sendable("\0" * 20_000_000)
    assert len(sent) < 3_000_000
    assert floods.length(sent) == 20_000_000


@pytest.fixture(scope="class")
def small():
    with pytest.MonkeyPatch.context() as patch:
        for name, value in {"WHOLE": 300, "_END": 40, "_MOST_HELD": 3000}.items():
            patch.setattr(floods, name, value)
        patch.setattr(floods, "_gap", lambda size: f"<{size}>")
        yield


@pytest.mark.usefixtures("small")
class TestWithSmallLimits:
    @seeded
    @given(
        st.lists(st.tuples(st.text('a"\\u\n\0é€', max_size=9), st.integers(0, 400)), max_size=4),
        st.integers(1, 200),
        st.booleans(),
    )
    def test_json_stays_json_wherever_it_is_cut(self, repeats, step, ensure_ascii):
        texts = [text * times for text, times in repeats]
        data, buffer = json.dumps(texts, ensure_ascii=ensure_ascii).encode(), floods.JsonBuffer()
        for start in range(0, len(data), step):
            buffer.add(data[start : start + step])
        for text, kept in zip(texts, json.loads(buffer.take()), strict=True):
            if kept != text:
                head, size, tail = kept.replace(">", "<").split("<")
                assert text.startswith(head) and text.endswith(tail)
                middle = text[len(head) : len(text) - len(tail)]
                assert len(middle) <= int(size) <= len(middle.encode())
                assert len(data) > floods.WHOLE


def test_half_a_gigabyte_is_never_held():
    buffer, piece = floods.JsonBuffer(), b"x" * 1_000_000
    tracemalloc.start()
    try:
        for each in (b'"', *[piece] * 500, b'"'):
            buffer.add(each)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert floods.length(json.loads(buffer.take())) == 500_000_000
    assert peak < 1.5 * floods.WHOLE
