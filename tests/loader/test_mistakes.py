import re
from pathlib import Path

import pytest
from support.loading import HEAD, fixture, load, problems

CASES = re.findall(
    r"^=== (.*)\n((?s:.*?))^>>> (\d+):(.*)",
    Path(__file__).with_name("mistakes.txt").read_text(encoding="utf-8"),
    re.MULTILINE,
)
STEPS = "steps: [{run: echo hi}]\n"


@pytest.mark.parametrize(("name", "body", "line", "rest"), CASES, ids=[case[0] for case in CASES])
def test_one_mistake_gets_one_message_at_its_place(name, body, line, rest):
    above, below = (HEAD, STEPS) if name.startswith("top:") else (HEAD + "steps:\n", "")
    assert problems(above + body + below) == [f"{int(line) + len(above.splitlines())}:{rest}"]


@pytest.mark.parametrize(
    "typed",
    [
        "! grep x file",
        "true",
        "1.10",
        "[ -t 0 ]",
        "[ -t 0 ] && echo yes",
        "{ echo a; }",
        "echo a: b",
        "echo a #b",
        'echo "a # b"',
        "\"$SHELL\" -c 'a\\b'",
        "&git status",
        "& 'C:\\a.exe' x",
        "*.sh",
        "@echo off",
        "- x",
        "%COMSPEC% /c dir",
        "`pwd`/x",
        "| cat",
    ],
)
def test_the_fix_for_a_trap_gives_the_command_as_typed(typed):
    [message] = problems(f"{HEAD}steps:\n  - run: {typed}\n")
    fixed = message.partition("write it in quotes: ")[2]
    assert fixture(f"steps:\n  - run: {fixed}\n").steps[0].command.variants == {"default": typed}


def test_every_problem_of_a_file_is_reported_in_order():
    found = problems(
        "id: sample\n"
        "level: high\n"
        "steps:\n"
        "  - run: ${{ nothing }}\n"
        "    timout: 1\n"
        "  - stop: server\n"
        "  - run: echo hi\n"
        "    cwd: ..\n"
        "    witness: nobody\n"
        "    expect: {stdout: {matches: '('}}\n"
    )
    assert [int(problem.split(":")[0]) for problem in found] == [1, 2, 4, 5, 6, 8, 9, 10]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "id: a\ntitel: A\n" + STEPS,
            "2:1: unknown key 'titel' in a fixture; did you mean 'title'?",
        ),
        ("id: a\nname: A\n" + STEPS, "2:1: unknown key 'name' in a fixture; did you mean 'title'?"),
        (STEPS, "1:1: a fixture needs 'id' and 'title'; add them"),
        ('id: "a\\n"\ntitle: A\n' + STEPS, "1:5: 'a\n' will not do"),
        ("id: ../a\ntitle: A\n" + STEPS, "1:5: '../a' will not do"),
        ("- run: echo hi\n", "1:1: this file is a list, not a fixture"),
        (HEAD + "steps:\n  run: echo hi\n", "4:3: 'steps' is a map, not a list; begin each item"),
        (HEAD + "steps: []\n", "3:8: 'steps' is empty"),
        (
            HEAD + "requires: [pty]\nsteps: [{run: x, unless: pty}]\n",
            "4:26: this step never runs: 'unless' rules out what 'requires' asks for",
        ),
        (
            HEAD + "values: {up: {text: ../}}\nsteps: [{run: x, cwd: 'a/${{ up }}${{ up }}'}]\n",
            "4:23: 'a/${{ up }}${{ up }}' leaves the workspace",
        ),
    ],
)
def test_a_mistake_in_the_frame_gets_one_message(text, message):
    [found] = problems(text)
    assert found.startswith(message)


def test_a_message_is_one_line_that_cannot_act_on_a_terminal():
    [diagnostic] = load(HEAD + STEPS + '"\\e[2J\\n\\u202e": 1\n').diagnostics
    assert "unknown key '\\x1b[2J\\n\\u202e'" in str(diagnostic)
