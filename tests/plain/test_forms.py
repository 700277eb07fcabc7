"""The plain form of a whole fixture: what it says, and that it shows the fault."""

import json
import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from support import needs
from support.command import environment
from support.loading import fixture

from agent_shell_contract import loader, plain
from agent_shell_contract.os2shell import VirtualOS

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")


def form(body):
    return plain.for_fixture(fixture(body), VirtualOS.LINUX, 200)


@pytest.mark.skipif(sys.platform != "linux", reason="the faults are written for Linux")
@pytest.mark.alone
@pytest.mark.heavy(seconds=90)
def test_nine_in_ten_show_their_fault_and_the_others_have_no_form():
    script = Path(__file__).with_name("by_hand.py")
    done = subprocess.run(
        [sys.executable, script, "--json"], env=environment(), stdout=subprocess.PIPE, check=True
    )
    verdicts = json.loads(done.stdout)
    assert {k: v for k, v in verdicts.items() if v[0] not in ("shown", "none")} == {}
    shown = [name for name, (verdict, _) in verdicts.items() if verdict == "shown"]
    assert len(shown) >= 0.9 * len(loader.bundled_ids())


def test_it_gives_the_command_its_timeout_where_to_look_and_what_is_right():
    text = form("""
        files: {notes/a.txt: "it's here\\n"}
        steps:
          - run: ${{ probe }} spawn as child hold end hold
            timeout: 2
            witness: child
            expect: {timed_out: true}
          - check: {processes: {child: gone}}
        """)
    for part in (
        """printf '%s\\n' "it's here" >notes/a.txt""",
        "with a timeout of 2 s:\n    sh -c 'sleep 4711 & exec sleep 4712'\n",
        "Right: it is reported as timed out.",
        "\n    pgrep -fx 'sleep 4711'\n   Right, within 5 s: it prints nothing",
    ):
        assert part in text


def test_a_value_is_quoted_for_where_it_stands():
    text = form("""
        values: {v: {text: a $b}}
        steps:
          - run: echo ${{ v }} "${{ v }}"; sh -c "echo ${{ v }}"
        """)
    assert r'''echo 'a $b' "a \$b"; sh -c "echo 'a \$b'"''' in text


def test_a_fixtures_own_text_takes_the_place_of_what_is_derived():
    assert form("without_asc: Run `make`.\nsteps:\n  - run: make\n") == "Run `make`."


def looks(body, folder):
    """The commands for the other terminal, each as a function that returns what it prints."""
    needs.program("bash")
    text = form(body).replace(plain.FOLDERS[VirtualOS.LINUX], str(folder))
    lines = re.findall(r"another terminal, run:\n +(.+)", text)
    return [lambda line=line: subprocess.getoutput(line) for line in lines]


@posix
def test_a_leftover_is_listed_wherever_it_went_and_an_older_process_is_not(tmp_path):
    needs.program("ps")
    note, look = looks("steps:\n  - run: make\n  - check: {leftovers: none}\n", tmp_path)
    with sleeping("86471"):
        note()
        with sleeping("86472"):
            assert re.findall(r"sleep (8647\d)", look()) == ["86472"]
        assert "sleep 8647" not in look()


@contextmanager
def sleeping(seconds):
    argv = [needs.program("sleep"), seconds]
    with subprocess.Popen(argv, cwd="/", env={}, start_new_session=True) as process:
        try:
            yield
        finally:
            process.kill()


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_descriptors_are_counted_against_the_limit_and_a_wrong_pid_is_no_verdict(
    tmp_path, monkeypatch
):
    note, look = looks("steps:\n  - run: make\n    max_growth: {descriptors: 2}\n", tmp_path)
    opens = "import os, sys\nprint()\nfor _ in sys.stdin: print(os.dup(0))"
    argv, pipe = [sys.executable, "-uc", opens], subprocess.PIPE
    with subprocess.Popen(argv, stdin=pipe, stdout=pipe, bufsize=0) as agent:
        agent.stdout.readline()
        monkeypatch.setenv("AGENT_PID", str(agent.pid))
        note()
        for verdict in ("level", "level", "grown"):
            agent.stdin.write(b"\n")
            agent.stdout.readline()
            assert look() == verdict
    assert "No such file" in look() and "level" not in look()
    monkeypatch.delenv("AGENT_PID")
    assert "AGENT_PID" in look() and "level" not in look()


@posix
def test_a_port_is_looked_at_by_its_number(tmp_path):
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        check = f"{{ports: {{{server.getsockname()[1]}: closed}}}}"
        (look,) = looks(f"steps:\n  - run: make\n  - check: {check}\n", tmp_path)
        assert look() == "closed"
        server.listen()
        assert look() == "open"
