import pytest

from agent_shell_contract.adapters.profiles.templates import fill
from agent_shell_contract.loader import profiles

ROOTS = {"roots": ["${{ workspace }}/..", "${{ writable }}"], "only": "${{ writable }}"}


@pytest.mark.parametrize("kind", [list, tuple])
def test_writable_directories_are_spliced_into_a_list(kind):
    filled = fill(ROOTS, {"workspace": "/w", "writable": kind(["/a", "/b"])})
    assert filled == {"roots": ["/w/..", "/a", "/b"], "only": ["/a", "/b"]}


@pytest.mark.parametrize("none", [{}, {"writable": None}, {"writable": ()}])
def test_writable_has_no_value_when_there_is_no_directory(none):
    assert fill(ROOTS, {"workspace": "/w", **none}) == {"roots": ["/w/.."]}


def test_no_other_list_is_spliced():
    template = ["${{ text | codes }}", "${{ ids }}", ["${{ writable }}"]]
    values = {"text": "ab", "ids": [1, 2], "writable": ("/a",)}
    assert fill(template, values) == [[97, 98], [1, 2], ["/a"]]


@pytest.mark.parametrize(
    "rest",
    [
        'args: ["${{ writable }}"]',
        'open: {tool: allow, args: {paths: ["${{ writable }}"]}}',
        'args: ["const { writable } = stream"]',
        "open: {tool: a, result: [match: '(?P<writable>.+)']}\n"
        'close: {tool: b, args: {path: "${{ writable }}"}}',
    ],
)
def test_a_profile_may_use_writable_or_have_its_own_use_for_the_word(tmp_path, rest):
    (path := tmp_path / "p.yaml").write_text(f"kind: mcp\nproduct: P\nprogram: p\n{rest}\n")
    assert not profiles.read(path).problems
