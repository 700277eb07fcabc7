import io
from html.parser import HTMLParser

from hypothesis import given, settings
from support.markdown import live_text, structure
from support.records import filled_with, hostile_text, report, result, seeded

from agent_shell_contract.reports.scoreboard import html, markdown, terminal
from agent_shell_contract.reports.scoreboard.matrix import join
from agent_shell_contract.reports.text import printable


def shown(matrix):
    stream = io.StringIO()
    terminal.show(matrix, stream)
    return stream.getvalue()


def tags(page):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, pairs: found.append((tag, [name for name, _ in pairs]))
    parser.feed(page)
    return found


def test_many_runners_fit_a_terminal_as_marks():
    statuses = ["pass", "fail", "unsupported", "error"] * 4
    reports = [report(result("a-1", status), runner=f"r {n}") for n, status in enumerate(statuses)]
    lines = shown(join(reports)).splitlines()
    assert ["a-1", "must", *".FuE" * 4] in [line.split() for line in lines]
    assert max(map(len, lines)) <= 100


def test_markdown_gives_counts_cells_features_and_options():
    first = report(result("a-1", "unsupported"), result("a-2", "pass", level="should"))
    second = report(result("a-1", runs=5, failures=2), runner="other 2", options={"k": "v"})
    text = markdown.render(join([first, second]))
    for line in (
        "| 1 | demo 1.0 | linux | 1 unsupported | 1 pass |",
        "| `a-1` | must | n/a | **FAIL** (2 of 5) |",
        "| `a-2` | should | pass |  |",
        "| other 2 | demo 0.1.0 | `k=v` | shell |",
    ):
        assert line in text


@settings(seeded, max_examples=40)
@given(hostile_text)
def test_no_text_changes_the_structure_of_any_form(text):
    def board(text):
        return join([filled_with(f"a-{text} ."), report(tool_version="0")])

    hostile, plain = board(text), board("x")
    assert structure(markdown.render(hostile)) == structure(markdown.render(plain))
    assert live_text(markdown.render(hostile)) == []
    assert tags(html.render(hostile)) == tags(html.render(plain))
    assert printable(shown(hostile)) == shown(hostile)
