"""The worker names an adapter's slips as the adapter's."""

import json
import subprocess

import pytest
from support.command import verdict

from agent_shell_contract.host import launcher

ADAPTER = """
import dataclasses, pathlib
from agent_shell_contract.adapters import Adapter
from agent_shell_contract.protocol import CommandResult, Hello

@dataclasses.dataclass(frozen=True)
class WithMore(CommandResult):
    original: bytes = b"hi"

class Mine(Adapter):
    def hello(self): return Hello("mine", "1", "mine", frozenset(["shell"]))
    def open(self, request): pass
    def run(self, request): return {}
"""


@pytest.mark.parametrize(
    ("returned", "status", "words"),
    [
        ("CommandResult('hi', b'', 0)", "error", "bytes in 'stderr', which JSON cannot hold; add"),
        ("CommandResult(pathlib.Path('hi'), '', 0)", "error", "Path in 'stdout'"),
        ("('hi', '', 0)", "error", "returned tuple; return a protocol.CommandResult"),
        ("WithMore('hi', '', 0)", "pass", ""),
    ],
)
def test_a_result_is_never_turned_into_its_repr(tmp_path, returned, status, words):
    (tmp_path / "mine.py").write_text(ADAPTER.format(returned), encoding="utf-8")
    body = "steps: [{run: echo hi, expect: {stdout: {contains: hi}}}]"
    result = verdict(tmp_path, body, "--adapter", "mine:Mine", cwd=tmp_path)
    assert result["status"] == status
    assert words in result["message"]


def test_another_version_of_the_protocol_is_declined(tmp_path):
    hello = {"jsonrpc": "2.0", "id": 1, "method": "hello", "params": {"protocol": 2, "options": {}}}
    argv = launcher.for_name("subprocess-reference").argv
    done = subprocess.run(argv, input=json.dumps(hello) + "\n", capture_output=True, text=True)
    error = json.loads(done.stdout)["error"]
    assert error["code"] == 2
    assert "the adapter speaks protocol 1, not 2" in error["message"]
