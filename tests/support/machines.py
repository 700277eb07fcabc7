"""Makes this machine a bad one, for one test: busy, slow, or short of something."""

import contextlib
import os
import subprocess
import sys
from pathlib import Path

from support import needs
from support.command import ASC, environment

# It ends by itself if its parent is killed.
BUSY = """
import os
parent = os.getppid()
while os.getppid() == parent:
    sum(range(1_000_000))
"""


@contextlib.contextmanager
def busy_loops(count):
    with contextlib.ExitStack() as stack:
        for _ in range(count):
            # A session each, since the kernel shares the CPU out by session.
            argv = [sys.executable, "-I", "-S", "-c", BUSY]
            loop = stack.enter_context(subprocess.Popen(argv, start_new_session=True))
            stack.callback(loop.kill)
        yield


def slow_shell(folder, seconds):
    path = Path(folder, "bash")
    path.write_text(f'#!/bin/sh\n/bin/sleep {seconds}\nexec /bin/bash "$@"\n', encoding="utf-8")
    path.chmod(0o755)
    return path


def own_mounts():
    """The words to put before a command, so that what it mounts is its own affair."""
    words = [needs.program("unshare"), "--mount", *["--map-root-user"] * bool(os.geteuid())]
    if subprocess.run([*words, "true"], capture_output=True).returncode:
        needs.missing("needs a mount namespace")
    return words


def as_a_user(number):
    """The words to put before a command, so that it does not run as root."""
    if os.geteuid():
        return []
    # It may read anything, since Python may be under root's home, but write and signal nothing.
    reading = ["--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"]
    user = [f"--reuid={number}", f"--regid={number}", "--clear-groups"]
    return [needs.program("setpriv"), *user, *reading]


def asc_after(script, *arguments, prefix=(), cwd=None, **variables):
    """Run `asc run` once bash has run `script`."""
    argv = [*prefix, "bash", "-ec", f'{script}\nexec "$@"', "bash", *ASC, "run", *arguments]
    done = subprocess.run(
        list(map(str, argv)), cwd=cwd, env=environment(**variables), capture_output=True, text=True
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done
