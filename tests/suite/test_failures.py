"""A failure in a report holds all that it refers to, and nothing private."""

import json
import os
import re

import pytest
from faults import matrix
from support.command import asc, results, write_fixture
from support.markdown import tokens

from agent_shell_contract.reports import json_report

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")

FILES = ("--json", "r.json", "--markdown", "r.md", "--junit", "r.xml")
BODY = """
fix: Read the file to its end.
files: {sub/data.txt: "WORD\\n"}
host_env: {ASC_MODE: WORD}
steps:
  - run: cat data.txt  # A remark.
    cwd: sub
    timeout: 7
    expect: {stdout: WANTED}
"""
ONLY_IN_FAILURES = {"fix", "without_asc", "files", "given", "source"}


def written(folder, body, **keywords):
    write_fixture(folder, body)
    asc("run", "sample.yaml", *FILES, cwd=folder, **keywords)
    return [(folder / name).read_text(encoding="utf-8") for name in FILES[1::2]]


def test_every_file_has_the_fixture_its_timeout_its_fix_and_its_plain_form(tmp_path):
    document, markdown, junit = written(tmp_path, BODY)
    (result,) = json_report.read(tmp_path / "r.json").results
    assert result.source == (tmp_path / "sample.yaml").read_text()
    assert result.files == {"sub/data.txt": "WORD\n"}
    assert (result.steps[0].timeout, result.steps[0].given) == (7, {"cwd": '"sub"'})
    assert "with a timeout of 7 s:\n    cat data.txt\n" in result.without_asc
    assert json_report.render(json_report.read(tmp_path / "r.json")) == document
    blocks = [token.content.strip() for token in tokens(markdown) if token.type == "fence"]
    assert result.source.strip() in blocks and result.without_asc in blocks
    assert "#### Without asc" in markdown and "`pip install`" in markdown
    for text in (markdown, junit):
        for part in ("Without asc", 'timeout 7 s, cwd "sub"', "to its end.", "# A remark."):
            assert part in text


def test_each_of_several_calls_at_once_keeps_its_own_record(tmp_path):
    body = "steps: [{together: [{run: echo, stdin: a}, {run: echo}]}, {run: exit 2, stdin: b}]"
    (result,) = json.loads(written(tmp_path, body)[0])["results"]
    given = [step.get("given") for step in result["steps"]]
    assert given == [{"stdin": '"a"'}, None, {"stdin": '"b"'}]


def test_a_pass_has_none_of_that(tmp_path):
    document, _, _ = written(tmp_path, BODY.replace("WANTED", "WORD"))
    (result,) = json.loads(document)["results"]
    assert result["status"] == "pass"
    assert not ONLY_IN_FAILURES & set(result)
    assert not {"timeout", "given"} & set(result["steps"][0])


def test_a_private_value_in_a_fixture_reaches_no_file(tmp_path):
    secret = "tok9fQ2xLm7Rv0aZc41"
    body = re.sub("WORD|sub|remark", secret, BODY)
    for text in written(tmp_path, body, env={"DEPLOY_TOKEN": secret}):
        assert "env.DEPLOY_TOKEN" in text
        assert "9fq2" not in text.lower()


def test_a_bundled_fixture_has_its_files_and_a_form_that_no_placeholder_spoils():
    pair = matrix.pairs("startup-asks")[0]
    found = results("--fixture", pair.fixture, "--adapter", pair.fault, env={"SHLVL": "1"})
    result = found[pair.fixture]
    assert "source" not in result
    assert "read -r answer" in result["files"]["home/.bashrc"]
    assert "SHLVL=1 AGENT" in result["without_asc"]
