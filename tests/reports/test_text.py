import unicodedata

import pytest
from hypothesis import given
from support.records import hostile_text, seeded

from agent_shell_contract.phrases import clipped
from agent_shell_contract.reports.text import is_web_address, one_line, printable


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("\x1b[2Jgone", "\\x1b[2Jgone"),
        ("a\rb\tc\x00\x7f\x9b", "a\\rb\\tc\\x00\\x7f\\x9b"),
        ("txt\u202eexe", "txt\\u202eexe"),
        ("\udcff", "\\udcff"),
        ("two\nlines, é 漢 🙂 C:\\dir", "two\nlines, é 漢 🙂 C:\\dir"),
    ],
)
def test_what_would_act_or_hide_is_shown_as_an_escape(text, shown):
    assert printable(text) == shown


@seeded
@given(hostile_text)
def test_printable_text_has_no_control_but_the_newline(text):
    shown = printable(text)
    assert {c for c in shown if unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp")} <= {"\n"}
    assert printable(shown) == shown
    assert len(one_line(text).splitlines()) <= 1


def test_clipping_keeps_both_ends_and_counts_the_rest():
    assert clipped("0123456789", 4) == "01[… 6 characters left out …]89"
    assert clipped("0189", 4, dropped=6) == "01[… 6 characters left out …]89"
    assert clipped("0123", 4) == "0123"


@pytest.mark.parametrize("url", ["javascript:alert(1)", "https://a.org/x y", "https://a.org/>", ""])
def test_only_a_plain_web_address_may_become_a_link(url):
    assert not is_web_address(url)
    assert is_web_address("https://github.com/o/r/issues/1#issuecomment-2")
