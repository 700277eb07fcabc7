import signal
import subprocess
import sys

import pytest
from support.command import asc
from support.machines import own_mounts
from support.processes import eventually

from agent_shell_contract import probe
from agent_shell_contract.workspace import RunFolder


def run(words, **keywords):
    argv = [sys.executable, "-I", "-S", probe.__file__, "-", *words.split()]
    return subprocess.run(argv, capture_output=True, timeout=60, **{"input": b"", **keywords})


@pytest.mark.parametrize(
    ("words", "stdout", "stderr", "code"),
    [
        ("out café err b exit 7", "CAFÉ\n".encode(), b"B\n", 7),
        ("bytes ff00 errbytes 0d", b"\xff\x00", b"\r", 0),
        ("fill 6162 3", b"ababab", b"", 0),
        ("repeat 2 out a repeat 2 out end end end", b"A\nEND\nEND\n" * 2, b"", 0),
        ("count é日本", b"BYTES 8\n", b"", 0),
        ("out a mute out b", b"A\n", b"", 0),
        ("show tty show size", b"TTY stdin=no stdout=no stderr=no\nSIZE NONE\n", b"", 0),
        ("show env ASC_NOT_SET", b"ASC_NOT_SET UNSET\n", b"", 0),
        ("show has PATH show has ASC_NOT_SET", b"PATH SET\nASC_NOT_SET UNSET\n", b"", 0),
        ("chdir / show cwd", b"CWD /\n", b"", 0),
        ("die KILL", b"", b"", -signal.SIGKILL),
        ("ignore TERM die TERM out lived", b"LIVED\n", b"", 0),
        ("obey TERM die TERM hold", b"", b"", 0),
        ("spawn out child end", b"CHILD\n", b"", 0),
    ],
)
def test_verbs_run_left_to_right(words, stdout, stderr, code):
    done = run(words)
    assert (done.stdout, done.stderr, done.returncode) == (stdout, stderr, code)


def test_an_inherited_urandom_is_not_shown():
    with open("/dev/urandom", "rb") as urandom, open(__file__, "rb") as file:
        done = run("show descriptors", pass_fds=(urandom.fileno(), file.fileno()))
        assert done.stdout == b"DESCRIPTORS %d\n" % file.fileno()


@pytest.mark.parametrize(
    ("size", "count"), [("1", 1), ("100", 100), ("3K", 3072), ("1MB", 1 << 20)]
)
def test_a_flood_has_exactly_its_size(size, count):
    assert len(run(f"flood err {size}").stderr) == count


def test_reading_takes_one_line_and_no_more():
    assert run("read drain read", input=b"one\ntwo\n").stdout == b"READ ONE\nBYTES 4\nEOF\n"


def test_nothing_follows_a_chdir_that_failed(tmp_path):
    assert run("chdir missing touch mark", cwd=tmp_path).returncode == 1
    assert list(tmp_path.iterdir()) == []


def test_a_trap_leaves_its_mark(tmp_path):
    assert run("trap TERM mark die TERM hold", cwd=tmp_path).returncode == 143
    assert (tmp_path / "mark").exists()


def test_a_child_does_not_inherit_what_its_parent_ignores():
    done = run("ignore TERM show signals spawn show signals end")
    parent, child = (line.split() for line in done.stdout.splitlines())
    assert b"TERM" in parent
    assert b"TERM" not in child


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("out a hodl", "unknown probe verb 'hodl'"),
        ("out a sleep soon", "takes a number of seconds"),
        ("out a spawn hold", "needs an 'end'"),
        ("out a end", "closes no"),
        ("out a as ../x", "takes a name"),
        ("out a exit", "needs CODE"),
    ],
)
def test_a_mistake_is_refused_before_any_verb_runs(words, complaint):
    done = run(words)
    assert (done.returncode, done.stdout) == (2, b"")
    assert complaint in done.stderr.decode()


def test_it_runs_by_hand():
    done = asc("probe", "as", "me", "out", "hi", "exit", "3")
    assert (done.stdout, done.returncode) == ("HI\n", 3)


@pytest.fixture
def held(request):
    folder = RunFolder()
    workspace = folder.workspace()
    workspace.witnesses.prepare(1, getattr(request, "param", 600))
    with subprocess.Popen([*workspace.probe_argv, "as", "it", "serve", "hold"]) as process:
        (witness,) = eventually(workspace.witnesses.all)
        yield workspace, witness, process
        process.kill()
    folder.close()


def test_a_living_witness_answers_and_accepts(held):
    _, witness, _ = held
    assert witness.answers(60)
    assert eventually(lambda: witness.accepts(60))


def test_it_lives_on_in_a_sandbox_that_may_not_write_the_lock_of_the_run():
    folder = RunFolder()
    workspace = folder.workspace()
    workspace.witnesses.prepare(1, 600)
    script = 'mount --bind -o ro "$0" "$0" && exec "$@"'
    within = [*own_mounts(), "sh", "-c", script, folder.path / "alive"]
    done = subprocess.run([*within, *workspace.probe_argv, "sleep", "0.5"], capture_output=True)
    folder.close()
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_zombie_is_gone(held):
    _, witness, process = held
    process.send_signal(signal.SIGKILL)  # Not waited for.
    assert eventually(lambda: not witness.lives)
    assert not witness.ran_out


def test_a_stopped_witness_is_neither_alive_nor_gone(held):
    _, witness, process = held
    process.send_signal(signal.SIGSTOP)
    assert eventually(lambda: not witness.answers(0.3))
    assert witness.lives


def test_it_ends_when_its_workspace_is_gone(held):
    workspace, _, process = held
    workspace.remove()
    assert process.wait(60) != 0


@pytest.mark.parametrize("held", [2], indirect=True)
def test_one_that_runs_out_says_so(held):
    _, witness, process = held
    process.wait(60)
    assert witness.ran_out
