"""Starting, losing and closing a product."""

import os
import sys

import pytest

from agent_shell_contract.adapters.process import ProductProcess, output_of
from agent_shell_contract.adapters.product import Product
from agent_shell_contract.protocol import Crashed, Refused, Unavailable

PRODUCT = Product("runner", "9.9", "1.0")
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals")


def start(source, rpc=False):
    argv = [sys.executable, "-u", "-c", f"import os, signal, sys, time\n{source}"]
    return ProductProcess(argv, None, os.environ, rpc)


def ready(source):
    process = start(source)
    process.wait_until(lambda: "ready" in process.output.text(), "ready")
    return process


def test_a_program_that_cannot_be_started_is_unavailable(tmp_path):
    with pytest.raises(Unavailable, match="absent could not be started"):
        ProductProcess([str(tmp_path / "absent")], None, {})


def test_one_that_ends_before_its_handshake_is_unavailable():
    with pytest.raises(Unavailable, match=r"as far as ready: .*code 1; its last words: log in$"):
        ready("sys.exit('log in')")


@pytest.mark.parametrize(
    ("reply", "kind", "words"),
    [
        ('{"id": 1, "error": {"code": 5, "message": "busy"}}', Refused, "^busy$"),
        ('{"id": 1, "error": {"code": -32601}}', Unavailable, "in run, the method is missing"),
        ('{"id": 1, "error": {"code": 7, "message": "argv?"}}', Unavailable, "understood: argv"),
        ("Welcome!", Unavailable, "in run, it printed a line that is not JSON"),
        ("", Crashed, "exited with code 1; its last words: bye"),
    ],
)
def test_a_refusal_a_change_and_a_crash_are_told_apart(reply, kind, words):
    process = start(f"input(); print({reply!r}); sys.exit('bye')", rpc=True)
    connection = process.connect(PRODUCT, is_change=lambda error: error.code == 7)
    with pytest.raises(kind, match=words):
        connection.call("run", {})
    process.lost()
    with pytest.raises(Crashed, match="bye"):
        process.close()


@posix
def test_one_that_is_killed_as_it_closes_has_crashed():
    process = ready("print('ready'); sys.stdin.read(); os.kill(os.getpid(), signal.SIGKILL)")
    with pytest.raises(Crashed, match="was killed by SIGKILL"):
        process.close()


def test_one_that_leaves_at_the_end_of_input_may_do_so_with_any_code_of_its_own():
    process = ready("print('ready'); sys.stdin.read(); sys.exit('left')")
    process.close()
    assert process.output.text().endswith("left")


@posix
def test_one_that_stays_gets_sigterm_and_then_sigkill():
    process = ready(
        "signal.signal(signal.SIGTERM, lambda *_: print('asked')); print('ready'); time.sleep(600)"
    )
    process.close(terminate_after=0, kill_after=2)
    assert process.output.text().split() == ["ready", "asked"]
    assert "was killed by SIGKILL" in str(process.lost())


def test_only_the_end_of_a_flood_is_kept():
    said = output_of([sys.executable, "-c", "print('x' * 5_000_000, 'end')"], os.environ)
    assert said.endswith("x end")
    assert len(said) <= 2000
