"""A run ends all that it started and nothing else, and leaves no file."""

import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from support.command import ASC, ROOT, asc, environment, unruly, verdict, write_fixture
from support.machines import as_a_user
from support.processes import eventually, is_alive, mentioning

from agent_shell_contract.workspace import RunFolder, sweep

SLEEPER = [sys.executable, "-c", "import time; time.sleep(600)"]
KILLERS = ["--fixture", "timeout-process-tree", "--fixture", "background-server-lifecycle"]


@pytest.fixture
def bystander():
    with subprocess.Popen(SLEEPER, start_new_session=True) as process:
        yield process
        process.kill()


@pytest.mark.parametrize("portable", ["", "1"], ids=["subreaper", "portable"])
def test_what_a_runner_leaks_is_ended_and_its_files_removed(tmp_path, portable):
    scratch = tmp_path / "tmp"
    scratch.mkdir()
    body = f"""
        steps:
          - run: ${{{{ probe }}}} mute detach ignore TERM as daemon hold end await daemon
          - run: (sleep 600 >/dev/null 2>&1 & echo $! >{tmp_path}/pid)
          - run: mkdir -p locked/in && ln -s {tmp_path} locked/link && chmod 0 locked
    """
    env = {"TMPDIR": scratch, "ASC_PORTABLE": portable}
    assert verdict(tmp_path, body, *unruly(), env=env)["status"] == "pass"
    assert not is_alive((tmp_path / "pid").read_text())
    assert not mentioning(scratch)
    assert not list(scratch.iterdir())


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has subreapers")
def test_a_daemon_with_no_parent_session_or_environment_is_ended_too(tmp_path):
    command = f"(env -i setsid sleep 600 >/dev/null 2>&1 & echo $! >{tmp_path}/pid)"
    assert verdict(tmp_path, f"steps:\n  - run: {command}")["status"] == "pass"
    assert not is_alive((tmp_path / "pid").read_text())


def test_two_runs_at_once_do_not_disturb_each_other():
    with ThreadPoolExecutor() as threads:
        runs = threads.map(lambda _: asc("run", *KILLERS, "--fixture", "*-spares-jobs"), range(2))
        assert [done.returncode for done in runs] == [0, 0]


def test_a_child_that_asc_had_before_it_began_is_spared(tmp_path):
    script = f'sleep 600 >/dev/null 2>&1 & echo $! >{tmp_path}/pid; exec "$@"'
    argv = ["sh", "-c", script, "sh", *ASC, "run", *KILLERS]
    assert subprocess.run(argv, env=environment(), capture_output=True).returncode == 0
    spared = psutil.Process(int((tmp_path / "pid").read_text()))
    assert is_alive(spared.pid)
    spared.kill()


def test_a_stranger_with_a_probes_very_command_line_is_not_signalled(tmp_path):
    body = f"""
        steps:
          - start: ${{{{ probe }}}} as it hold
            witness: it
          - run: ${{{{ probe }}}} touch {tmp_path}/up until {tmp_path}/go
            timeout: 120
    """
    argv = [*ASC, "run", write_fixture(tmp_path, body)]
    with subprocess.Popen(argv, env=environment(), stdout=subprocess.DEVNULL) as run:
        assert eventually((tmp_path / "up").exists)
        lines = (child.cmdline() for child in psutil.Process(run.pid).children(recursive=True))
        line = next(line for line in lines if line[-3:] == ["as", "it", "hold"])
        # A real copy would end by itself with the run, so a shell wears its arguments.
        with subprocess.Popen(["sh", "-c", "read line", *line], stdin=subprocess.PIPE) as twin:
            (tmp_path / "go").touch()
            assert run.wait(120) == 0
            assert twin.poll() is None


def test_a_witnesses_pid_that_now_is_a_strangers_is_not_signalled(bystander):
    folder = RunFolder()
    workspace = folder.workspace()
    workspace.witnesses.prepare(1, 600)
    with subprocess.Popen([*workspace.probe_argv, "as", "it", "hold"]) as probe:
        (record,) = eventually(lambda: list(workspace.witnesses.folder.glob("*.up")))
        record.write_text(f"0 {bystander.pid}")  # As it would be from inside a sandbox.
        sweep.sweep(workspace.witnesses)
        assert probe.wait(60) > 0
    folder.close()
    assert bystander.poll() is None


def test_a_pid_that_an_adapter_names_is_signalled_only_if_it_is_the_adapters(tmp_path, bystander):
    adapter = unruly(features="shell process", open=json.dumps({"pid": bystander.pid}))
    result = verdict(tmp_path, "steps: [{run: echo, terminate_after: 0.1}]", *adapter)
    assert result["status"] == "error"
    assert "not the adapter's" in result["message"]
    assert bystander.poll() is None


def test_all_this_holds_for_a_user_who_is_not_root(bystander):
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o777)
        body = "steps: [{run: mkdir -p locked/in && chmod 0 locked/in locked}]"
        locking = write_fixture(folder, body)
        daemon = ROOT / "fixtures" / "timeout-daemon.yaml"
        argv = [*as_a_user(65534), *ASC, "run", locking, daemon]
        done = subprocess.run(argv, env=environment(TMPDIR=folder), capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        assert os.listdir(folder) == [locking.name]
        assert not mentioning(folder)
    assert bystander.poll() is None
