"""A machine that runs short gets fewer fixtures at once, or one message; never a false verdict."""

import json
import os
import sys
import tempfile
from pathlib import Path

import pytest
from support.command import write_fixture
from support.machines import as_a_user, asc_after, own_mounts

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="sets Linux's limits")

TREES = ("--fixture", "timeout-process-tree", "--fixture", "cancel-*", "--repeat", 2)
# Each request for a thread beyond these fails, as when another program has used up the limit.
FEW_THREADS = """
import sys, threading
if "agent_shell_contract" in sys.orig_argv:
    start = threading.Thread.start
    def limited(thread):
        if threading.active_count() >= 26:
            raise RuntimeError("can't start new thread")
        start(thread)
    threading.Thread.start = limited
"""
BAFFLED = """
import psutil
def baffled(process):
    raise SystemError("returned a result with an exception set")
psutil.Process.environ = psutil.Process.cmdline = baffled
"""


def all_pass(done):
    report = json.loads(done.stdout)
    return done.returncode == 0 and report["summary"]["pass"] > 0 and not report["partial"]


def test_few_descriptors():
    done = asc_after("ulimit -n 40", *TREES, "--json", "-")
    assert all_pass(done), done.stderr


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid(), reason="needs a user of its own")
def test_few_processes():
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o777)
        user = as_a_user(61_234)
        done = asc_after("ulimit -u 80", *TREES, "--json", "-", prefix=user, TMPDIR=folder)
    assert all_pass(done), done.stderr


@pytest.mark.parametrize("trouble", [FEW_THREADS, BAFFLED], ids=["threads", "psutil"])
def test_trouble_that_no_limit_foretold(tmp_path, trouble):
    (tmp_path / "sitecustomize.py").write_text(trouble)
    done = asc_after(f"PYTHONPATH+=:{tmp_path}", *TREES, "--json", "-")
    assert all_pass(done), done.stderr


def test_a_temporary_folder_that_fills_ends_the_run_with_the_verdicts_so_far(tmp_path):
    (small := Path(tmp_path, "small")).mkdir()
    write_fixture(tmp_path, "steps: [{run: exit 1}]", "a")
    write_fixture(tmp_path, f"steps: [{{run: '! cat /dev/zero >{small}/ballast'}}]", "b")
    write_fixture(tmp_path, "steps: [{run: echo text >file}]", "c")
    script = f"mount -t tmpfs -o size=4m none {small}"
    arguments = (tmp_path, "--jobs", 1, "--json", "-")
    done = asc_after(script, *arguments, prefix=own_mounts(), TMPDIR=small)
    report = json.loads(done.stdout)
    assert (done.returncode, report["partial"]) == (2, True)
    assert [(r["id"], r["status"]) for r in report["results"]] == [("a", "fail"), ("b", "pass")]
    assert "ran out of space" in report["stop_reason"]
