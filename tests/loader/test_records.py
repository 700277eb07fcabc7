from dataclasses import replace

import pytest
from support.loading import fixture

from agent_shell_contract.os2shell import VirtualOS
from agent_shell_contract.records.fixture import (
    Check,
    Close,
    Command,
    Expect,
    File,
    Fixture,
    Growth,
    Run,
    Send,
    Start,
    Stop,
    TextMatcher,
    Value,
    Wait,
)


def test_every_top_level_key_reaches_the_record():
    loaded = fixture("""\
        format: 1
        level: should
        why: |
          It matters.
        issues: [https://example.org/1]
        tags: [slow]
        platforms: [linux, macos]
        shell: {linux: dash}
        requires: [pty]
        programs: [git]
        files: {a/: , b: text, c: {text: more, executable: true}, 1.10: ""}
        values: {big: {text: x, times: 3.0}}
        clean_env: {}
        host_env: {A: b, C: null}
        steps:
          - close: true
        """)
    assert loaded == Fixture(
        id="sample",
        title="A sample",
        path=loaded.path,
        level="should",
        why="It matters.",
        issues=("https://example.org/1",),
        tags=("slow",),
        platforms=(VirtualOS.LINUX, VirtualOS.MACOS),
        shell={VirtualOS.LINUX: ("dash",)},
        requires=("pty",),
        programs=("git",),
        files=(File("a/"), File("b", "text"), File("c", "more", True), File("1.10")),
        values={"big": Value("x", 3)},
        clean_env={},
        host_env={"A": "b", "C": None},
        steps=(Close(line=18),),
    )
    assert type(loaded.values["big"].times) is int


def test_every_kind_of_step_reaches_its_record():
    steps = fixture("""\
        steps:
          - {run: {sh: a, default: b}, name: first, if: pty, unless: [tty, cwd], timeout: 0.5,
             cwd: x, env: {A: b}, stdin: "", pty: true, cancel_after: 1, repeat: 2,
             max_growth: {megabytes: 5}}
          - {start: "${{ probe }} as a serve", job: web, witness: a}
          - {send: hi, job: web}
          - {wait: web, timeout: 3}
          - {stop: web, expect: {running: false}}
          - {run: c, terminate_after: 2}
          - check: {processes: {a: gone}, ports: {a: closed}, files: {x: y, z: {exists: false}}}
            for: 2
        """).steps
    assert steps == (
        Run(
            line=4,
            command=Command({"sh": "a", "default": "b"}),
            name="first",
            if_any=("pty",),
            unless_any=("tty", "cwd"),
            timeout=0.5,
            cwd="x",
            env={"A": "b"},
            stdin="",
            pty=True,
            cancel_after=1,
            repeat=2,
            max_growth=Growth(megabytes=5),
        ),
        Start(
            line=7,
            command=Command({"default": "${{ probe }} as a serve"}),
            job="web",
            witness=("a",),
        ),
        Send(line=8, text="hi", job="web"),
        Wait(line=9, job="web", timeout=3),
        Stop(line=10, job="web", expect=Expect(running=False)),
        Run(line=11, command=Command({"default": "c"}), terminate_after=2),
        Check(
            line=12,
            processes={"a": "gone"},
            ports={"a": "closed"},
            files={"x": TextMatcher("y"), "z": False},
            hold_for=2,
        ),
    )


@pytest.mark.parametrize(
    ("written", "record"),
    [
        ("exit_code: 0", Expect(exit_code=(0,))),
        ("exit_code: [1, 0xC0000005]", Expect(exit_code=(1, 0xC0000005))),
        ("exit_code: none", Expect(exit_code="none")),
        ("signal: KILL", Expect(signal="SIGKILL")),
        ("signal: SIGKILL", Expect(signal="SIGKILL")),
        ("stdout: ''", Expect(stdout=TextMatcher(""))),
        ("stdout: 2024-13-45", Expect(stdout=TextMatcher("2024-13-45"))),
        ("stdout: no", Expect(stdout=TextMatcher("no"))),
        ("stdout: 1_000", Expect(stdout=TextMatcher("1_000"))),
        ("stdout: !!str 1.10", Expect(stdout=TextMatcher("1.10"))),
        ('stdout: "\\ud83d\\ude00"', Expect(stdout=TextMatcher("😀"))),
        ("any_of: [{not_before: 1, within: 2}]", Expect(any_of=(Expect(not_before=1, within=2),))),
        (
            "output: {contains: a, lacks: [b], matches: c, min_bytes: 1, max_bytes: 2, raw: true}",
            Expect(output=TextMatcher(None, ("a",), ("b",), "c", 1, 2, True)),
        ),
    ],
)
def test_an_expectation_reaches_its_record(written, record):
    assert fixture(f"steps: [{{run: x, expect: {{{written}}}}}]").steps[0].expect == record


def test_an_alias_or_a_merge_repeats_a_step_on_its_own_line():
    first, second, third = fixture("""\
        steps:
          - &base {run: a, timeout: 1}
          - *base
          - {timeout: 2, <<: *base}
        """).steps
    assert (second, third) == (replace(first, line=5), replace(first, line=6, timeout=2))
