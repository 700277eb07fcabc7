"""Whose host can be ended, and that it is ended as its own language would have it."""

import os
import signal
import subprocess
import sys

import pytest
from support.command import ASC, asc, environment, results, unruly, write_fixture

pytestmark = pytest.mark.skipif(os.name != "posix", reason="it needs process groups")

FUNCTIONS = """
import asyncio, os, signal, subprocess
def run(command, timeout):
    with subprocess.Popen(command, shell=True, stdout=subprocess.PIPE, start_new_session=True) as p:
        try:
            return p.communicate(timeout=timeout)[0], p.returncode
        except BaseException:
            os.killpg(p.pid, signal.SIGKILL)
            raise
async def awaits(command, timeout):
    p = await asyncio.create_subprocess_shell(command, stdout=-1, start_new_session=True)
    try:
        return (await asyncio.wait_for(p.communicate(), timeout))[0], p.returncode
    except BaseException:
        await asyncio.sleep(0.1)
        os.killpg(p.pid, signal.SIGKILL)
        raise
run.asc_features = awaits.asc_features = []
"""
CHOSEN = ("--fixture=host-end-ctrl-c", "--fixture=host-end-exit")


@pytest.mark.parametrize("name", ["run", "awaits"])
def test_a_function_gets_ctrl_c_as_in_a_program_of_its_own(tmp_path, name):
    (tmp_path / "mine.py").write_text(FUNCTIONS)
    found = results(f"--adapter={tmp_path}/mine.py:{name}", *CHOSEN)
    assert [result["status"] for result in found.values()] == ["pass", "pass"]


def test_a_program_that_may_not_be_the_host_gets_no_verdict():
    found = results(*unruly(), *CHOSEN)
    assert {id: (result["status"], result["message"]) for id, result in found.items()} == {
        "host-end-ctrl-c": ("unsupported", "needs the feature process"),
        "host-end-exit": ("unsupported", "needs a runner whose layer is library"),
    }


ELSEWHERE = """
import subprocess
from agent_shell_contract.runners.reference.fresh_shell import SubprocessReference
class Server(SubprocessReference):
    def open(self, request):
        super().open(request)
        return subprocess.Popen(["sleep", "60"]).pid
"""


def test_a_host_that_is_not_left_to_exit_is_neither_a_pass_nor_a_failure(tmp_path):
    (tmp_path / "mine.py").write_text(ELSEWHERE)
    [result] = results(f"--adapter={tmp_path}/mine.py:Server", CHOSEN[1]).values()
    assert result["status"] == "unsupported"
    assert "'close' did not answer with 'exits'" in result["message"]


def test_a_hang_up_arrives_although_asc_runs_under_nohup():
    done = subprocess.run(
        [*ASC, "run", "--fixture=host-end-hang-up"],
        env=environment(),
        capture_output=True,
        encoding="utf-8",
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN),
    )
    assert "\n1 pass in" in done.stdout, done.stdout + done.stderr


def test_a_way_to_end_the_host_needs_a_time(tmp_path):
    done = asc("validate", write_fixture(tmp_path, "steps: [{run: ls, terminate_by: ctrl-c}]"))
    assert done.returncode
    assert "terminate_after" in done.stdout + done.stderr


SERVER = """
import signal, subprocess, sys
signal.signal(signal.SIGINT, lambda *_: None)
command = subprocess.Popen(input(), shell=True, stdin=subprocess.DEVNULL, start_new_session=True)
sys.stdin.read()
if sys.argv[1] == "tidy":
    import os
    os.killpg(command.pid, signal.SIGKILL)
"""
CLIENT = """
import subprocess, sys, time
from agent_shell_contract.runners.reference.fresh_shell import SubprocessReference
class Client(SubprocessReference):
    def open(self, request):
        super().open(request)
        self.server = subprocess.Popen({argv}, stdin=subprocess.PIPE, text=True, process_group=0)
        return self.server.pid
    def run(self, request):
        if "spawn" not in request.command:
            return super().run(request)
        print(request.command, file=self.server.stdin, flush=True)
        time.sleep(request.timeout)
"""


@pytest.mark.parametrize(("kind", "status"), [("tidy", "pass"), ("leaky", "fail")])
def test_a_program_that_outlasts_ctrl_c_loses_its_client_as_at_a_terminal(tmp_path, kind, status):
    (tmp_path / "mine.py").write_text(CLIENT.format(argv=[sys.executable, "-c", SERVER, kind]))
    [result] = results(f"--adapter={tmp_path}/mine.py:Client", CHOSEN[0]).values()
    assert result["status"] == status, result["message"]
