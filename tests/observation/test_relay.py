"""What asc cannot see is never a pass, and what it can see is found wherever it runs."""

import shlex
import sys

import pytest
from support import relay
from support.command import ROOT, asc, environment, results, verdict, write_fixture

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs setsid, and Linux's limits")

REFERENCE = "agent_shell_contract.runners.reference.fresh_shell:SubprocessReference"
GROWTH = [p for p in sorted((ROOT / "fixtures").glob("*.yaml")) if "max_growth" in p.read_text()]
UNSEEN = {
    "leftovers": "steps: [{run: echo}, {check: {leftovers: none}}]",
    "closed": "steps: [{run: echo}, {check: {ports: {18765: closed}}}]",
    "open": "steps: [{run: echo}, {check: {ports: {18765: open}}}]",
    "terminated": "steps: [{run: sleep 5, terminate_after: 0.2}]",
}
WITH_AND_WITHOUT_THE_MARK = pytest.mark.parametrize("env", [{}, {"ASC_PORTABLE": "1"}], ids=str)


@pytest.fixture
def hidden(tmp_path):
    """The socket behind which a correct runner serves."""
    with relay.listening(relay.served(REFERENCE), environment(HOME=tmp_path)) as path:
        yield path


@WITH_AND_WITHOUT_THE_MARK
def test_behind_a_relay_what_rests_on_the_runners_processes_is_unsupported(tmp_path, hidden, env):
    own = [write_fixture(tmp_path, body, name) for name, body in UNSEEN.items()]
    found = results(*GROWTH, *own, *relay.flags(hidden), env=env)
    assert len(found) == len(GROWTH) + len(own) >= 10
    assert {result["status"] for result in found.values()} == {"unsupported"}
    assert all("not seen to descend from the adapter" in r["message"] for r in found.values())


@pytest.mark.parametrize("flags", [(), ("--own-pid",)], ids=["the runner's pid", "its own pid"])
def test_a_relay_is_not_terminated_in_the_runners_place(hidden, flags):
    found = results("--fixture", "cancel-client-terminated", *relay.flags(hidden, *flags))
    assert found["cancel-client-terminated"]["status"] == "unsupported"


def test_behind_a_relay_witnesses_still_give_verdicts(tmp_path, hidden):
    body = """
        steps:
          - {start: "${{ probe }} as job hold", witness: job}
          - {check: {leftovers: none}, timeout: 0.2}
    """
    path = write_fixture(tmp_path, body)
    found = results(path, ROOT / "fixtures" / "timeout-process-tree.yaml", *relay.flags(hidden))
    assert (found["sample"]["status"], found["timeout-process-tree"]["status"]) == ("fail", "pass")


def test_behind_a_relay_asc_try_does_not_know_what_is_left(hidden):
    done = asc("try", "echo hi", *relay.flags(hidden))
    assert "what it left is unknown" in done.stdout
    assert done.returncode != 0


@WITH_AND_WITHOUT_THE_MARK
@pytest.mark.parametrize(
    ("runner", "status"), [(REFERENCE, "pass"), ("faults.leaks:NeverClosesItsPipes", "fail")]
)
def test_a_runner_that_has_left_its_adapter_as_a_daemon_is_measured(runner, status, env):
    command = ["env", f"PYTHONPATH={environment()['PYTHONPATH']}", *relay.served(runner)]
    found = results("--fixture", "session-no-fd-leak", *relay.flags("--daemon", *command), env=env)
    assert found["session-no-fd-leak"]["status"] == status


HOARD = "import time; time.sleep(0.5); kept = b'x' * (100 << 20); time.sleep(1)"
EACH_CALL_IN_A_NEW_PROCESS = f"""
import subprocess, sys

def run(command, timeout):
    if "hoard" in command:
        subprocess.run([sys.executable, "-c", {HOARD!r}])
    return subprocess.run(command, shell=True, capture_output=True, stdin=subprocess.DEVNULL)
"""


def test_memory_counts_in_a_process_that_a_call_starts_unless_it_is_the_commands(tmp_path):
    (tmp_path / "runner.py").write_text(EACH_CALL_IN_A_NEW_PROCESS)
    body = "steps:\n- run: |\n    %s\n  max_growth: {megabytes: 50}"
    adapter = ("--adapter", f"{tmp_path / 'runner.py'}:run")
    assert verdict(tmp_path, body % "echo hoard", *adapter)["status"] == "fail"
    for flags in (adapter, ()):
        command = shlex.join([sys.executable, "-c", HOARD])
        assert verdict(tmp_path, body % command, *flags)["status"] == "pass"
