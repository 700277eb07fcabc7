"""`asc run` on a pseudo-terminal."""

import re

import pexpect
import pytest
from support.command import ASC, environment, write_fixture

DRAWN = re.compile(r"\x1b\[\?7l(.*?)\x1b\[\?7h\r")
ERASED = "\r\x1b[J"


@pytest.fixture
def start(tmp_path):
    """Start a run that goes on until the file `go` is made."""
    for n in range(4):
        write_fixture(tmp_path, "steps: [{run: echo}]", f"good-{n}")
    write_fixture(tmp_path, f"fix: {'Do it well. ' * 9}\nsteps: [{{run: exit 1}}]", "bad")
    wait = f"until test -e {tmp_path}/go; do sleep 0.1; done"
    write_fixture(tmp_path, f"steps: [{{run: '{wait}', timeout: 100}}]", "slow")
    children = []

    def spawn(term="xterm"):
        env = environment(TERM=term, NO_COLOR=1)
        child = pexpect.spawn(
            ASC[0], [*ASC[1:], "run", "."], cwd=tmp_path, env=env, encoding="utf-8", timeout=60
        )
        children.append(child)
        return child

    yield spawn
    for child in children:
        child.close(force=True)


def test_the_line_follows_the_run_and_the_width_and_is_gone_at_the_end(start, tmp_path):
    child = start()
    child.expect(r"5/6 done, 1 failed, \d+ s, waiting for slow\x1b")
    assert "FAIL  bad\r\n      saw exit code 1" in child.before
    assert "good-0\r\n" not in child.before
    child.setwinsize(24, 40)
    child.expect(r"5/6 done, 1 failed, \d+ s\x1b")
    (tmp_path / "go").touch()
    rest = child.read()
    assert all(len(line) < 40 for line in DRAWN.findall(rest))
    end = rest.rpartition(ERASED)[2]
    assert not DRAWN.search(end)
    assert "fix       Do it well. Do it well.\r\n" in end
    assert "5 pass, 1 fail in" in end


def test_the_line_is_gone_after_ctrl_c(start):
    child = start()
    child.expect("5/6 done")
    child.sendintr()
    end = child.read().rpartition(ERASED)[2]
    assert (child.wait(), DRAWN.search(end)) == (130, None)
    assert "(partial)" in end


def test_a_dumb_terminal_gets_a_line_for_each_fixture_and_no_escape(start, tmp_path):
    (tmp_path / "go").touch()
    shown = start("dumb").read()
    assert "\x1b" not in shown
    assert shown.count("PASS  ") == 5
