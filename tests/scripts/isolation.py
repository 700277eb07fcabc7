"""The namespaces in which real runners are tried, on Linux."""

import contextlib
import os
import pwd
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from agent_shell_contract.errors import UsageError

# Runs in the new network namespace: brings loopback up, then becomes the command. It uses the
# ioctl because small images have no `ip`. Python ignores two signals at start-up, and the command
# would inherit that.
_RAISE_LOOPBACK = """
import fcntl, os, signal, socket, struct, sys
SIOCSIFFLAGS, IFF_UP = 0x8914, 1
with socket.socket() as handle:
    fcntl.ioctl(handle, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
for number in (signal.SIGPIPE, signal.SIGXFSZ):
    signal.signal(number, signal.SIG_DFL)
os.execv(sys.argv[1], sys.argv[1:])
"""
WITH_LOOPBACK = (sys.executable, "-I", "-S", "-c", _RAISE_LOOPBACK)


def without_network(allow_network: bool) -> list[str]:
    """The words to put before a command so that it has only loopback."""
    reason = "unshare is not on PATH"
    if unshare := shutil.which("unshare"):
        prefix = [unshare, "--net", *as_root(), *WITH_LOOPBACK]
        trial = subprocess.run([*prefix, sys.executable, "-V"], capture_output=True, text=True)
        if trial.returncode == 0:
            return prefix
        reason = trial.stderr.strip().rpartition("\n")[2]
    problem = f"cannot take the network away ({reason})"
    if not allow_network:
        raise UsageError(f"{problem}; give --allow-network to run with it")
    print(f"{problem}; running with it", file=sys.stderr)
    return []


def with_login_shell(name: str, folder: Path) -> list[str]:
    """The words to put before a command so that its account has that login shell."""
    if (shell := shutil.which(name)) is None:
        raise UsageError(f"{name} is not on PATH; install it")
    lines = (
        ":".join(map(str, (*entry[:-1], shell if entry.pw_uid == 0 else entry.pw_shell))) + "\n"
        for entry in pwd.getpwall()
    )
    (accounts := folder / "passwd").write_text("".join(lines), encoding="utf-8")
    script = 'mount --bind "$0" /etc/passwd && unset PWD && exec "$@"'
    return ["unshare", "--mount", *as_root(), "sh", "-c", script, str(accounts)]


def as_root() -> list[str]:
    return [] if os.geteuid() == 0 else ["--map-root-user"]


@contextlib.contextmanager
def outliving(child: subprocess.Popen) -> Iterator[None]:
    """Leave the signals that end a run to the child, so as to clean up after it."""
    previous = {
        number: signal.signal(number, lambda number, _: child.send_signal(number))
        for number in (signal.SIGTERM, signal.SIGHUP)
    }
    # The terminal sends Ctrl-C to the command too; a second would cut its clean-up short.
    previous[signal.SIGINT] = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)


def as_a_shell_says(returncode: int) -> int:
    return returncode if returncode >= 0 else 128 - returncode
