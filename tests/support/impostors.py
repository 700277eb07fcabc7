"""Stand-ins for runners that are programs, for replies that no real one gives."""

import json
import sys
import textwrap
from contextlib import contextmanager

import pytest

from agent_shell_contract.host import launcher
from agent_shell_contract.host.pool import Pool
from agent_shell_contract.protocol import OpenRequest, RunRequest
from agent_shell_contract.records.options import RunnerOptions

VERSION = "99.0.0"
TIMEOUT = 120


def program(parent, source):
    """Write a program in Python, and return its path."""
    if sys.platform == "win32":
        pytest.skip("a script cannot stand in for a program on Windows")
    path = parent / "impostor"
    path.write_text(f"#!{sys.executable}\n{textwrap.dedent(source)}", encoding="utf-8")
    path.chmod(0o755)
    return path


@contextmanager
def session(adapter, home, **options):
    """Yield a worker of a built-in adapter, with a session open in `home`."""
    options = {key: str(value) for key, value in options.items()}
    with Pool(launcher.for_name(adapter), RunnerOptions(adapter_options=options), home) as pool:
        worker = pool.launch()
        pool.await_hello(worker)
        worker.open(OpenRequest(str(home), "/bin/sh"), TIMEOUT)
        yield worker


def replay(worker, reply, **keywords):
    """Run a command that is the impostor's reply to it, in JSON."""
    return worker.run(RunRequest(json.dumps(reply), 10, **keywords), TIMEOUT)
