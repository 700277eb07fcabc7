import re
from pathlib import Path

import pytest
from support.loading import problems

CASES = re.findall(
    r"^=== (.*)\n((?s:.*?))^>>> (.*)",
    Path(__file__).with_name("mistakes.txt").read_text(encoding="utf-8"),
    re.MULTILINE,
)
VALID = {
    "kind": "agent",
    "product": "An agent",
    "program": "agent",
    "api": "chat",
    "shell": "bash",
    "env": '{URL: "${{ url }}", KEY: "${{ key }}"}',
    "run": '{tool: bash, args: {command: "${{ command }}", timeout: "${{ timeout }}"}}',
    "start": "{tool: job, args: {line: '${{ command }}'}, result: [{match: '(?P<job>.+)'}]}",
    "poll": '{tool: look, args: {id: "${{ job }}"}}',
    "stop": '{tool: end, args: {id: "${{ job }}"}}',
}


def completed(body, name=""):
    dropped = {*re.findall(r"(?m)^(\w+):", body), *name.partition(" / no ")[2].split()}
    return body + "".join(f"{key}: {text}\n" for key, text in VALID.items() if key not in dropped)


@pytest.mark.parametrize(("name", "body", "message"), CASES, ids=[case[0] for case in CASES])
def test_one_mistake_gets_one_message_at_its_place(name, body, message):
    assert problems(completed(body, name)) == [message]


@pytest.mark.parametrize(
    "body",
    [
        "",
        "program: /opt/An Agent/bin/agent\n",
        "program: ~/bin/agent\n",
        "args: [-c, 'exec agent \"${key}\"']\n",
        "env: {A: null, B: '', PS1: '$ ', URL: '${{url}}/v1', KEY: '${{ key }}'}\n",
        "files: {a.json: {key: $KEY, empty: {}}}\n",
        "model: m\nresult: [{match: '${{ model }}|${{ command }}+'}]\n",
        "result: [{match: '(?P<fence>`+)(?P<stdout>.*)(?P=fence)'}]\n",
        "result: [{match: 'a{2}\\{command\\}'}]\n",
        "result:\n  - match: |\n      (?x) a  # a comment\n",
        "result: [{json: {timed_out: timed_out, note: 'a.0?'}}, {in: note, match: a}]\n",
        "api: responses\nclose: {tool: exec, input: 'const {workspace} = ${{ args }}'}\n",
        "modes: {plain: {mode: plainly, without: [start, poll, stop]}}\n",
    ],
)
def test_what_only_looks_like_a_mistake_is_valid(body):
    assert problems(completed(body)) == []


def test_mistakes_that_hide_nothing_from_each_other_are_all_reported():
    body = "shel: bash\nargs: ['${{ uri }}']\nresult: [{match: '('}]\nlacks: {ptty: none}\n"
    found = problems(completed(body, " / no shell"))
    assert [int(problem.split(":")[0]) for problem in found] == [1, 2, 3, 4]
