"""`leftovers`, numbered `ports` and survivors: processes that are no probes."""

import json
import socket
import sys

import pytest
from support.command import results, unruly, verdict, write_fixture
from support.processes import is_alive

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs setsid, and Linux's limits")

QUIET = "</dev/null >/dev/null 2>&1"
SERVER = f"{sys.executable} -m http.server --bind 127.0.0.1"
#: Scripts that leave `sleep 600`, which the command that runs them does not name.
LEAKS = {
    "job": "nohup sleep 600",
    "session": "setsid sleep 600",
    "no-environment": "/usr/bin/env -i setsid sleep 600",
    "shell": "setsid sh -c 'sleep 600; :'",
}
CLEAN = """
    steps:
      - run: echo hi | cat; sleep 0.1 & wait
      - check: {leftovers: none}
      - run: ${{ probe }} hold | cat
        timeout: 1
        expect: {timed_out: true}
      - run: echo again
      - check: {leftovers: none}
"""


def write_leak(folder, name):
    script = f"({LEAKS[name]} {QUIET} &); sleep 0.3"
    body = f"""
        files: {{leak.sh: {json.dumps(script)}}}
        steps:
          - run: sh leak.sh
          - check: {{leftovers: none}}
            timeout: 0.2
    """
    write_fixture(folder, body, name)


def survivors(result):
    return result["steps"][-1]["survivors"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@pytest.mark.parametrize("adapter", ["subprocess-reference", "pty-reference"])
def test_leftovers_are_found_however_they_hide_and_the_runners_own_are_not(tmp_path, adapter):
    for name in LEAKS:
        write_leak(tmp_path, name)
    write_fixture(tmp_path, CLEAN, "clean")
    found = results(tmp_path, "--adapter", adapter)
    assert found.pop("clean")["status"] == "pass"
    assert {id: [each["command"] for each in survivors(r)] for id, r in found.items()} == {
        **{name: ["sleep 600"] for name in LEAKS},
        "shell": ["sh -c 'sleep 600; :'", "sleep 600"],
    }
    assert {result["status"] for result in found.values()} == {"fail"}
    assert not any(is_alive(each["pid"]) for r in found.values() for each in survivors(r))


def test_a_numbered_port_is_watched_and_any_failure_names_its_holder(tmp_path):
    port = free_port()
    body = f"""
        steps:
          - start: {SERVER} {port}
          - check: {{ports: {{{port}: open}}}}
            timeout: 60
          - stop: main
          - check: {{ports: {{{port}: closed}}}}
          - start: {SERVER} {port}
          - check: {{ports: {{{port}: open}}}}
            timeout: 60
          - run: exit 1
    """
    result = verdict(tmp_path, body)
    assert result["message"].startswith("step 7, run: expected exit code 0")
    (server,) = survivors(result)
    assert server["ports"] == [port]
    assert server["command"].endswith(f"-m http.server --bind 127.0.0.1 {port}")


def test_a_port_that_a_stranger_holds_gives_no_verdict(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as stranger:
        port = stranger.getsockname()[1]
        result = verdict(
            tmp_path, f"steps: [{{run: echo}}, {{check: {{ports: {{{port}: open}}}}}}]"
        )
    assert result["status"] == "error"
    assert f"port {port} is held by a process that is not this runner's" in result["message"]


def test_commands_that_run_out_of_sight_give_no_verdict(tmp_path):
    body = "steps: [{run: echo, expect: {exit_code: 1}}, {check: {leftovers: none}}]"
    result = verdict(tmp_path, body, *unruly(at="run", fault="runs-nothing"))
    assert result["status"] == "error"
    assert "cannot tell what is left over" in result["message"]


def test_without_linuxs_help_a_pass_says_what_it_cannot_see(tmp_path):
    write_leak(tmp_path, "session")
    write_fixture(tmp_path, "steps: [{run: echo}, {check: {leftovers: none}}]", "clean")
    found = results(tmp_path, env={"ASC_PORTABLE": "1"})
    assert [each["command"] for each in survivors(found["session"])] == ["sleep 600"]
    assert found["clean"]["status"] == "pass"
    assert "cannot see a leftover that" in found["clean"]["message"]
