from dataclasses import replace

import pytest
from hypothesis import example, given
from support.markdown import live_text, structure, tokens, words
from support.records import filled_with, hostile_text, report, result, seeded

from agent_shell_contract.reports import markdown
from agent_shell_contract.reports.markdown_text import prose, table
from agent_shell_contract.reports.text import one_line

GITHUB_LIMIT = 65_536


def test_a_failure_has_all_that_a_maintainer_needs():
    failure = result(
        why="So `make -j @all`, say,\nruns on.", issues=("https://example.org/issues/1",)
    )
    others = [result("fine", "pass"), result("no-pty", "unsupported", message="needs pty")]
    text = markdown.render(report(failure, *others, options={"mode": "fast"}))
    for part in (
        "demo 1.0",
        "mode=fast",
        "linux 6.1, Python 3.11.7",
        "agent-shell-contract 0.1.0",
        "1 pass, 1 fail, 1 unsupported",
        "| `timeout-process-tree` | fail | A timeout ends",
        "the reason for fail",
        "So `make -j @all`, say, runs on.",
        "${{ probe }} out started spawn as child hold end hold",
        "by hand: `asc probe`",
        "expected  child gone within 5 s",
        "saw       child alive (pid 4312, parent 1)",
        "survived  child (pid 4312, parent 1)",
        "<https://example.org/issues/1>",
        "\nasc run --adapter demo --fixture timeout-process-tree\n",
        "`no-pty` needs pty",
    ):
        assert part in text


def test_what_limits_the_run_is_said():
    run = report(result(runs=4, failures=1), features=("soft-timeout",), partial=True)
    text = markdown.render(replace(run, baseline_problems=("b.yaml:3: x now passes",)))
    for part in ("is partial", "adapter asked it to stop", "1 of 4 runs", "x now passes"):
        assert part in text
    assert "asked it to stop" not in markdown.render(report(result()))


@seeded
@given(hostile_text)
@example("`@a` `b`: @c ` ` ``d`` `e`f` `<b>`")
def test_no_text_changes_the_structure_or_comes_alive(text):
    rendered = markdown.render(filled_with(f"{text} ."))
    assert structure(rendered) == structure(markdown.render(filled_with("x")))
    assert live_text(rendered) == []


@seeded
@given(hostile_text)
def test_a_reader_sees_every_character_in_a_line_or_a_cell(text):
    for rendered in (prose(text), table([prose(text)], [])):
        assert "".join(words(rendered).split()) == "".join(one_line(text).split())


@pytest.mark.parametrize("unit", ["x", "漢", "\x1b", "`", "\n", "@ a "])
@pytest.mark.parametrize(("length", "count"), [(70_000, 1), (700, 30), (1, 700)])
def test_it_fits_in_an_issue_whatever_was_printed_and_however_many_fail(unit, length, count):
    text = markdown.render(filled_with(unit * length, count))
    assert len(text.replace("\n", "\r\n").encode()) < GITHUB_LIMIT
    fences = [token for token in tokens(text) if token.type == "fence"]
    commands = [fence.content for fence in fences if fence.info == "sh"]
    assert not any("…" in command for command in commands)
    assert commands or (length > 1 and "To see it again:\n\nLeft out for length" in text)
    assert text.endswith("</details>\n")


def test_new_failures_are_the_last_to_be_left_out_and_the_cut_is_counted():
    known = [result(f"a-{n}", expected=True) for n in range(300)]
    text = markdown.render(report(*known, result("z-new")))
    assert "--fixture z-new" in text
    assert f"Left out for length: {301 - text.count('### ')} more failures." in text


def test_what_may_follow_is_folded_under_its_root_and_is_left_out_first():
    followers = [result(f"a-{n}", follows="root") for n in range(300)]
    text = markdown.render(report(*followers, result("root"), result("z-other")))
    assert "| `root` | fail, with 300 more |" in text and "| `a-0` |" not in text
    marks = ("### `root`", "<details>", "### `a-0`", "</details>", "### `z-other`", "Left out for")
    assert sorted(marks, key=text.index) == list(marks)


def test_text_that_is_to_be_pasted_is_whole_or_left_out():
    text = markdown.render(report(result(without_asc="x" * 9000, source="y" * 90_000)))
    assert "x" * 9000 in text
    assert "yyy" not in text and "Left out for length; `--json` has it." in text
