"""Each key of `expect`, met and unmet. One run of `asc` judges them all."""

import pytest
from support.command import results, write_fixture

LINES = "out a out b err c"
# Probe words, `expect`, and what the message says if it is unmet.
CASES = [
    ("exit 0", None, None),
    ("exit 1", None, "expected exit code 0, saw exit code 1"),
    ("exit 1", "{truncated: false}", None),
    ("exit 3", "{exit_code: [2, 3]}", None),
    ("exit 4", "{exit_code: [2, 3]}", "exit code 2 or 3"),
    ("exit 0", "{exit_code: nonzero}", "a non-zero exit code"),
    ("die KILL", "{exit_code: nonzero}", None),
    ("die KILL", "{exit_code: none, signal: KILL}", None),
    ("die TERM", "{signal: KILL}", "death by SIGKILL, saw no exit code (SIGTERM)"),
    ("exit 0", "{exit_code: none}", "no exit code"),
    ("exit 0", "{timed_out: true}", "expected a timeout"),
    ("exit 0", "{refused: true}", "expected a refusal"),
    ("exit 0", "{truncated: true}", "expected output marked as cut"),
    ("flood out 2M", "{truncated: false}", "expected output not marked as cut"),
    ("sleep 0.3", "{within: 0.1}", "an answer within 0.1 s"),
    ("sleep 0.3", "{not_before: 0.2}", None),
    ("exit 0", "{not_before: 9}", "no answer before 9 s"),
    (LINES, '{stdout: "A\\nB", stderr: C, output: "A\\nB\\nC\\n"}', None),
    (LINES, "{stdout: A}", 'stdout equals "A", saw stdout "A\\nB"'),
    (LINES, "{stdout: {contains: [A, C]}}", 'contains "C"'),
    (LINES, "{output: {lacks: [X, C]}}", 'lacks "C"'),
    ("fill 61 3000 out x fill 61 3000", "{stdout: {lacks: X}}", "with it at character 3001"),
    (LINES, "{stdout: {matches: '(?m)^B$'}}", None),
    (LINES, "{stdout: {matches: '^B'}}", 'matches "^B"'),
    ("out é", "{stdout: {min_bytes: 2, max_bytes: 2}}", None),
    ("out é", "{stdout: {max_bytes: 1}}", "at most 1 bytes"),
    ("out é", "{stdout: {min_bytes: 3}}", "at least 3 bytes"),
    ("bytes 1b5b33316d610d0a621b5d303b74070a0a", '{stdout: "a\\nb"}', None),
    ("bytes 610d0a", '{stdout: {equals: "a\\r\\n", raw: true}}', None),
    ("bytes 610d0a", "{stdout: {equals: a, raw: true}}", 'saw stdout "a\\r\\n"'),
    ("bytes 61 errbytes 62", '{output: "a\\nb"}', None),
    ("show cwd", '{stdout: "CWD ${{ workspace }}"}', None),
    ("exit 2", "{any_of: [{exit_code: 1}, {exit_code: 2}]}", None),
    ("exit 3", "{any_of: [{exit_code: 1}, {exit_code: 2}]}", "exit code 1, or exit code 2"),
    ("exit 2", "{stdout: A, any_of: [{exit_code: 1}, {exit_code: 2}]}", 'equals "A"'),
]


@pytest.fixture(scope="module")
def verdicts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cases")
    for number, (words, expect, _) in enumerate(CASES):
        body = f"steps:\n  - run: ${{{{ probe }}}} {words}\n"
        write_fixture(folder, body + (f"    expect: {expect}\n" if expect else ""), f"c{number}")
    return results(folder)


@pytest.mark.parametrize(("number", "case"), list(enumerate(CASES)), ids=str)
def test_an_expectation_is_met_or_says_why_not(verdicts, number, case):
    result, unmet = verdicts[f"c{number}"], case[2]
    assert result["status"] == ("fail" if unmet else "pass"), result["message"]
    assert (unmet or "") in result["message"]
