"""Runs real third-party runners, as installed and isolated by tests/scripts/real_runner.py."""

import json
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from support import needs
from support.command import ROOT

SCRIPT = [sys.executable, str(ROOT / "tests" / "scripts" / "real_runner.py")]


@cache
def require(name):
    """Skip unless the runner is installed already. Only where no test may skip is it downloaded."""
    if needs.NO_SKIPS:
        done = subprocess.run([*SCRIPT, "--install", name], capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
    elif subprocess.run([*SCRIPT, "--installed", name], capture_output=True).returncode:
        needs.missing(f"needs `python tests/scripts/real_runner.py --install {name}`")


def report(name, *arguments):
    """Do an `asc run` on the runner, and return its JSON report."""
    require(name)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "report.json")
        command = [*SCRIPT, name, *map(str, arguments), "--json", str(path)]
        done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
        assert path.exists(), done.stdout + done.stderr
        return json.loads(path.read_bytes())


def execute(name, *command, **keywords):
    """Run a command in the runner's environment."""
    require(name)
    argv = [*SCRIPT, "--exec", name, "--", *map(str, command)]
    return subprocess.run(argv, capture_output=True, encoding="utf-8", **keywords)
