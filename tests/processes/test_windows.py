"""What only Windows can show. tests/test_wine.py runs this file under Wine."""

import json
import os
import subprocess
import sys
import time

import psutil
import pytest
from faults import matrix
from support.command import ASC, environment, results, write_fixture

from agent_shell_contract import probe, processes

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows, or Wine")

TREE = "windows-tree-termination"
HOLDS = """
    shell: {windows: cmd.exe}
    steps:
      - run: ${{ probe }} detach as child hold end as parent hold
        timeout: 120
"""

# Ctrl-C goes to a whole console, so it is sent from one that has only `asc` and this on it.
PRESSES_CTRL_C = """
import ctypes, subprocess, sys
kernel = ctypes.windll.kernel32
kernel.SetConsoleCtrlHandler(None, False)  # Whoever started the tests may have turned it off.
asc = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL, stdout=1, stderr=2)
kernel.SetConsoleCtrlHandler(None, True)
sys.stdin.read()
assert kernel.GenerateConsoleCtrlEvent(0, 0)
sys.exit(asc.wait())
"""


def eventually(condition):
    deadline = time.monotonic() + 60
    while not (value := condition()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return value


def probes_in(folder):
    """Wait for the two witnesses, and return their processes."""
    assert eventually(lambda: len(list(folder.glob("**/*.up"))) == 2)
    time.sleep(0.1)  # A file cannot be read while it is being renamed.
    return [psutil.Process(int(up.read_bytes().split()[1])) for up in folder.glob("**/*.up")]


def all_end(members):
    return eventually(lambda: not any(member.is_running() for member in members))


def launch(code):
    argv = [sys._base_executable, "-I", "-S", "-c", code]
    return processes.launch(argv, env=os.environ, tag_name="ASC_TEST_TREE")


def test_a_tree_ends_with_a_detached_orphan():
    root, tree = launch(
        "import subprocess as s, sys;"
        f"argv = [sys.executable, '-I', {probe.__file__!r}, '-', 'sleep', '120'];"
        "print(s.Popen(argv, creationflags=s.DETACHED_PROCESS | s.CREATE_NEW_PROCESS_GROUP).pid)"
    )
    with root:
        orphan = psutil.Process(int(root.stdout.readline()))
        root.wait()
        assert tree.root_ended()
        assert orphan.is_running()
        tree.end()
        assert all_end([orphan])


def test_a_pipe_is_readable_with_data_or_at_its_end():
    root, _tree = launch("import os; os.write(1, os.read(0, 1)); os.read(0, 1)")
    with root:
        output = root.stdout.fileno()
        assert not processes.wait_readable(output, 0.05)
        root.stdin.write(b"x")
        assert processes.wait_readable(output, 60)
        assert os.read(output, 9) == b"x"
        root.stdin.close()
        assert processes.wait_readable(output, 60)
        assert os.read(output, 9) == b""


def test_nothing_outlives_a_killed_asc(tmp_path):
    argv = [*ASC, "run", write_fixture(tmp_path, HOLDS)]
    with subprocess.Popen(argv, env=environment(TMPDIR=tmp_path), stdout=subprocess.PIPE) as asc:
        try:
            members = probes_in(tmp_path) + psutil.Process(asc.pid).children(recursive=True)
        finally:
            asc.kill()
    assert all_end(members)


def test_ctrl_c_cleans_up_and_writes_the_report(tmp_path):
    temporary, report = tmp_path / "temporary", tmp_path / "report.json"
    temporary.mkdir()
    asc = [*ASC, "run", write_fixture(tmp_path, HOLDS), "--json", report]
    with subprocess.Popen(
        [sys._base_executable, "-c", PRESSES_CTRL_C, *asc],
        env=environment(TMPDIR=temporary),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        creationflags=subprocess.CREATE_NO_WINDOW,
    ) as keyboard:
        members = probes_in(temporary)
        output, _ = keyboard.communicate(timeout=100)
    assert keyboard.returncode == 130, output
    assert json.loads(report.read_bytes())["partial"]
    assert not any(member.is_running() for member in members)
    assert list(temporary.iterdir()) == []


def test_a_terminal_is_unsupported_with_the_reason(tmp_path):
    fixture = write_fixture(tmp_path, "steps: [{run: echo hi, pty: true}]")
    result = results(fixture)["sample"]
    assert result["status"] == "unsupported"
    assert "no pseudo-terminal on Windows" in result["message"]


def test_a_runner_that_kills_only_the_shell_is_caught_and_swept_up_after(tmp_path):
    [pair] = matrix.pairs(TREE, windows=True)
    result = results("--fixture", TREE, "--adapter", pair.fault, env={"TMPDIR": tmp_path})[TREE]
    assert (result["status"], result["steps"][-1]["number"]) == ("fail", pair.step), result
    survivors = result["steps"][-1]["survivors"]
    assert sorted(survivor["name"] for survivor in survivors) == ["child", "parent"]
    # Windows removes no folder that a process is still in.
    assert list(tmp_path.glob("asc-*")) == []


def test_each_other_windows_fixture_fails_on_its_faults():
    others = [pair for pair in matrix.pairs(windows=True) if pair.fixture != TREE]
    outcomes = matrix.run_pairs(others, at_once=2)
    assert outcomes
    assert [str(outcome) for outcome in outcomes if not outcome.caught] == []
