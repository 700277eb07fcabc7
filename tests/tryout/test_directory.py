"""With `--cwd`, the command works in the user's directory, and `asc` leaves nothing there."""

import os
import sys

import pytest
from support import real
from support.command import asc

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="asc try gives no verdict there")

DEV_SERVER = "mkdir .next || exit 1\nexec python3 -m http.server 18766 --bind 127.0.0.1\n"
TRY = ["python", "-P", "-m", "agent_shell_contract", "try", "sh dev.sh", "--cwd", "."]
INTERRUPT = """
import os, signal, subprocess, sys, time
with subprocess.Popen(sys.argv[1:]) as asc:
    while not os.path.exists(".next") and asc.poll() is None:
        time.sleep(0.1)
    asc.send_signal(signal.SIGINT)
sys.exit(asc.returncode)
"""


def test_what_is_left_may_clean_up_before_it_is_killed(tmp_path):
    (tmp_path / "dev.sh").write_text("trap 'rm lock; exit' TERM; : > lock; sleep 60 & wait")
    done = asc("try", "sh dev.sh >/dev/null 2>&1 &", "--cwd", tmp_path)
    assert "returned, and left 2 processes" in done.stdout
    assert os.listdir(tmp_path) == ["dev.sh"]


@pytest.mark.real_runner
@pytest.mark.parametrize("name", ["agent/codex"])
@pytest.mark.parametrize(
    ("before", "timeout", "code"), [([], 3, 1), (["python", "-c", INTERRUPT], 30, 130)]
)
def test_a_server_builds_there_from_a_sandbox(tmp_path, name, before, timeout, code):
    (tmp_path / "dev.sh").write_text(DEV_SERVER)
    done = real.execute(name, *before, *TRY, "--adapter", name, "--timeout", timeout, cwd=tmp_path)
    assert done.returncode == code, done.stdout + done.stderr
    # The sandbox has mount points there while the command runs.
    assert sorted(os.listdir(tmp_path)) == [".next", "dev.sh"]
