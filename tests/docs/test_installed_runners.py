"""The examples that begin with `asc install` print what they show."""

import pytest
from markdown_it import MarkdownIt
from support import real
from support.command import ROOT
from support.transcripts import commands, has_lines

from agent_shell_contract.host import cache

pytestmark = pytest.mark.real_runner

ASC = ("env", f"ASC_RUNNERS={cache.folder()}", "python", "-P", "-m", "agent_shell_contract")


def first_block(page, language):
    tokens = MarkdownIt().parse((ROOT / page).read_text(encoding="utf-8"))
    return next(token.content for token in tokens if token.info == language)


def follow(page, folder):
    """With no network, `asc install` can only find that it has nothing to do."""
    for words, shown in commands(first_block(page, "console")):
        for name in words[1:] if words[0] == "install" else ():
            real.require(name)
        done = real.execute("subprocess-reference", *ASC, *words, cwd=folder)
        assert has_lines(done.stdout, shown), done.stdout + done.stderr
        yield done.returncode


def test_the_readme_s_fixture_fails_as_shown(tmp_path):
    (tmp_path / "leak.yaml").write_text(first_block("README.md", "yaml"), encoding="utf-8")
    assert list(follow("README.md", tmp_path)) == [0, 1]


def test_two_releases_compare_as_shown(tmp_path):
    assert list(follow("docs/install.md", tmp_path)) == [0, 1, 0, 0]
