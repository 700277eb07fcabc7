"""A file that the command puts in a temporary directory is not lost with it."""

import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support import toys
from support.command import ASC, asc, environment

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="asc try gives no verdict there")


@pytest.fixture
def temporary(tmp_path):
    (tmp_path / "keep.zip").write_text("precious")
    (tmp_path / "temporary").mkdir()
    return tmp_path / "temporary"


def kept(said):
    return [Path(path) for path in re.findall(r"(?m)^  (/.*)", said.partition("are kept:")[2])]


@pytest.mark.parametrize(
    "command",
    [
        "mv {file} ~/",
        "mv {file} .",
        'mv {file} "$TMPDIR"',
        "cd; mkdir .cache; cd .cache; mv {file} .",
        "cat {file} > ~/copy; rm {file}",
        "cat {file} > ~/.copy; rm {file}",
    ],
)
def test_it_is_kept_and_the_terminal_says_where(tmp_path, temporary, command):
    done = asc("try", command.format(file=tmp_path / "keep.zip"), env={"TMPDIR": temporary})
    assert [path.read_text() for path in kept(done.stdout)] == ["precious"]


def test_also_after_an_interrupt(tmp_path, temporary):
    argv = [*ASC, "try", "mv keep.zip ~/; sleep 60", "--cwd", tmp_path, "--timeout", "100"]
    env = environment(TMPDIR=temporary)
    with subprocess.Popen(argv, env=env, stdout=subprocess.PIPE, text=True) as process:
        while (tmp_path / "keep.zip").exists() and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        said, _ = process.communicate()
    assert process.returncode == 130
    assert [path.read_text() for path in kept(said)] == ["precious"]


def test_what_the_runner_and_programs_keep_for_themselves_goes(tmp_path, temporary):
    flags = toys.agent(tmp_path, files={"settings.json": {}})
    command = 'cd; mkdir .npm; touch .npm/log "$TMPDIR/scratch" "$OLDPWD/build"'
    done = asc("try", command, *flags, env={"TMPDIR": temporary})
    assert (done.returncode, kept(done.stdout), list(temporary.iterdir())) == (0, [], [])
