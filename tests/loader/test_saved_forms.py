"""A fixture means the same however it was saved, or the message names the cause."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from ruamel.yaml import YAML
from support.loading import load, problems

from agent_shell_contract import loader

CLEAN = """\
id: sample
title: Café
steps:
  - run: |
      echo é
      echo "a # b"
    timeout: 2
  - run: echo this command is so long that a formatter will wrap it over more than one line of the file, for sure
    expect:
      stdout: yes
"""  # noqa: E501


def meaning(content):
    loaded = load(content)
    assert not loaded.diagnostics
    [found] = loaded.fixtures
    return replace(found, path=Path(), steps=tuple(replace(s, line=0) for s in found.steps))


SAME = {
    "utf-8 with a mark": CLEAN.encode("utf-8-sig"),
    "utf-16 from PowerShell": ("\ufeff" + CLEAN.replace("\n", "\r\n")).encode("utf-16-le"),
    "utf-16, big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "utf-16 with no mark": CLEAN.encode("utf-16-le"),
    "utf-32": CLEAN.encode("utf-32"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last newline": CLEAN.rstrip(),
    "document markers": f"---\n{CLEAN}...\n",
    "a stray marker at the end": f"{CLEAN}---\n# nothing more\n",
    "an old directive": f"%YAML 1.1\n---\n{CLEAN}",
    "a newer directive": f"%YAML 1.3\n---\n{CLEAN}",
    "comments": "# a\n" + CLEAN.replace("2\n", "2 #b\n").replace("yes\n", "yes  # it's c\n"),
    "an unused anchor": CLEAN.replace("timeout: 2", "timeout: &short 2"),
    "json": json.dumps(YAML(typ="safe").load(CLEAN)),
    "wrapped by a formatter": CLEAN.replace("over more", "over\n      more"),
}


@pytest.mark.parametrize("content", SAME.values(), ids=SAME)
def test_a_saved_form_means_the_same(content):
    assert meaning(content) == meaning(CLEAN)


REFUSED = {
    "latin-1": (CLEAN.encode("latin-1"), "2:11: byte 0xE9 is not valid UTF-8 (it may be Latin-1"),
    "utf-16 cut short": (CLEAN.encode("utf-16")[:-1], "10:18: byte 0x0A is not valid UTF-16-LE"),
    "tab indent": (CLEAN.replace("    timeout", "\ttimeout"), "7:1: this line is indented with a"),
    "tab after a colon": (CLEAN.replace("id: ", "id:\t"), "1:4: YAML takes no tab here"),
    "no-break space": (CLEAN.replace("id: ", "id:\xa0"), "1:4: this is a no-break space"),
    "no-break indent": (CLEAN.replace("title", "\xa0title"), "2:1: this is a no-break space"),
    "raw escape": (CLEAN.replace("é", "\x1b"), "2:11: the control character U+001B"),
    "line separator": (CLEAN.replace("é", "\u2028"), "2:11: the control character U+2028"),
    "two documents": (f"{CLEAN}---\n{CLEAN}", "12:1: a second document begins here"),
    "markdown fence": (f"```yaml\n{CLEAN}```\n", "1:1: this is a Markdown code fence"),
    "merge conflict": (f"<<<<<<< HEAD\n{CLEAN}", "1:1: this is a merge conflict marker"),
    "empty": ("", "1:1: this file is empty"),
    "only a comment": ("# to do\n", "1:1: this file is empty"),
}


@pytest.mark.parametrize(("content", "message"), REFUSED.values(), ids=REFUSED)
def test_a_refusal_names_its_cause_and_place(content, message):
    [found] = problems(content)
    assert found.startswith(message)


@pytest.mark.parametrize("first", ["%YAML 1.1\n---\n", "%YAML 1.1\n", "a: [[b,\n", "a: *b\nc: d\n"])
def test_one_file_leaves_nothing_behind_for_the_next(tmp_path, first):
    (tmp_path / "a.yaml").write_text(first + CLEAN, encoding="utf-8")
    # YAML 1.1 has no plain '?' inside braces.
    (tmp_path / "b.yaml").write_text("id: b\ntitle: B\nsteps: [{run: echo $?}]", encoding="utf-8")
    last = loader.load([str(tmp_path)]).fixtures[-1]
    assert last.steps[0].command.variants == {"default": "echo $?"}
