import json
import os

import pytest
from support.records import report, result

from agent_shell_contract.compare import html, matrix
from agent_shell_contract.compare import markdown as board_markdown
from agent_shell_contract.errors import UsageError
from agent_shell_contract.reports import json_report, junit, markdown
from agent_shell_contract.reports.input_files import protect

FIXTURE = "# é\nid: a\ntitle: A\nsteps:\n  - run: echo\n"
RUN = report(result())
REPORT = json_report.render(RUN)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("a.txt", FIXTURE, "a fixture"),
        ("a.json", '{"id": "a", "title": "A", "steps": [{"run": "echo"}]}', "a fixture"),
        ("mine.json", '{"kind": "mcp", "product": "A", "program": "a"}', "a profile"),
        ("mine.yaml", "kind: agent\nprogram: a\n", "a profile"),
        ("known", "format: 1\nfailures: []\n", "a baseline"),
        ("a.YML", "id: [a\n", "a YAML file"),
        ("a.yaml", "# Nothing is known to fail.\n", "a YAML file"),
        ("r.md", REPORT, "a JSON report"),
        ("r.md", REPORT[:300], "a JSON report"),
        ("r.md", json.dumps(json.loads(REPORT), sort_keys=True), "a JSON report"),
    ],
    ids=lambda value: value[:12],
)
def test_a_file_that_asc_reads_is_known_by_its_content(tmp_path, encoding, name, text, kind):
    (tmp_path / name).write_text(text, encoding=encoding)
    with pytest.raises(UsageError, match=f"--markdown would replace .*{name}, which is {kind}"):
        protect("markdown", str(tmp_path / name))


@pytest.mark.skipif(os.name != "posix", reason="needs links")
def test_a_link_hides_no_broken_fixture(tmp_path):
    (tmp_path / "a.yaml").write_text("id: [a")
    (tmp_path / "r.json").symlink_to("a.yaml")
    with pytest.raises(UsageError, match="a YAML file"):
        protect("json", str(tmp_path / "r.json"))


@pytest.mark.parametrize(
    ("flag", "name", "text"),
    [
        ("json", "r.json", REPORT),
        ("json", "r.yaml", REPORT),
        ("markdown", "r.yaml", markdown.render(RUN)),
        ("junit", "r.yaml", junit.render(RUN)),
        ("markdown", "r.yaml", board_markdown.render(matrix.join([RUN]))),
        ("html", "r.yaml", html.render(matrix.join([RUN]))),
        ("json", "empty.yaml", ""),
        ("markdown", "summary", f"An earlier step wrote this:\n\n```yaml\n{FIXTURE}```\n"),
        ("markdown", "other.json", '{"format": 2, "steps": []}'),
    ],
    ids=lambda value: value[:12],
)
def test_any_other_file_may_be_replaced(tmp_path, flag, name, text):
    (tmp_path / name).write_bytes(text.encode())
    assert protect(flag, str(tmp_path / name)) is None
