"""Runs `asc` as a user does: in a process of its own."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ASC = [sys.executable, "-m", "agent_shell_contract"]


def environment(**more):
    """The tests' environment, in which `asc` and the tests' own adapters can be imported."""
    path = os.pathsep.join([str(ROOT / "src"), str(ROOT / "tests")])
    # What `asc install` has put on this machine must not decide a test.
    own = {"PYTHONPATH": path, "ASC_RUNNERS": os.path.join(os.devnull, "none")}
    return {**os.environ, **own, **{k: str(v) for k, v in more.items()}}


def asc(*arguments, cwd=ROOT, env=None, timeout=600, own_session=False):
    done = subprocess.run(
        [*ASC, *map(str, arguments)],
        cwd=cwd,
        env=environment(**env or {}),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=timeout,
        start_new_session=own_session,
    )
    assert "Traceback (most recent call last)" not in done.stderr, done.stderr
    return done


def results(*arguments, **keywords):
    """Do an `asc run`, and return the results of its JSON report by id."""
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.json")
        done = asc("run", *arguments, "--json", report, **keywords)
        assert report.exists(), done.stdout + done.stderr
        document = json.loads(report.read_bytes())
        assert not document["partial"], document["stop_reason"]
        return {result["id"]: result for result in document["results"]}


def write_fixture(folder, body, id="sample"):
    """Write a fixture from all that follows its id and title, and return its path."""
    path = Path(folder, f"{id}.yaml")
    path.write_text(f"id: {id}\ntitle: A sample\n{textwrap.dedent(body)}", encoding="utf-8")
    return path


def verdict(folder, body, *arguments, **keywords):
    """Run one fixture, written from `body`, and return its result."""
    return results(write_fixture(folder, body), *arguments, **keywords)["sample"]


def unruly(**options):
    """The flags for tests/support/unruly.py as the adapter."""
    program = shlex.join([sys.executable, str(ROOT / "tests" / "support" / "unruly.py")])
    flags = [f"--adapter-option={key}={value}" for key, value in options.items()]
    return ["--adapter-command", program, *flags]
