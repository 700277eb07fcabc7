"""`asc adapters`: which built-in adapters are ready here, and what the others need."""

import argparse
import importlib.util
import shutil
from pathlib import Path

from tabulate import tabulate

from agent_shell_contract.catalog import Runner
from agent_shell_contract.host.launcher import lacks
from agent_shell_contract.packages import Npm, PyPI
from agent_shell_contract.suite.registry import runners


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "No runner is started or imported to find this out."


def execute(arguments: argparse.Namespace) -> int:
    rows = [(name, each.drives, each.tested, _state(each)) for name, each in runners().items()]
    headers = ("adapter", "drives", "tested on", "on this machine")
    print(tabulate(rows, headers, disable_numparse=True))
    return 0


def _state(runner: Runner) -> str:
    if (package := runner.package) and not _is_installed(package):
        return lacks(runner) or f"needs: {package.install}"
    return lacks(runner) or "ready"


def _is_installed(package: Npm | PyPI) -> bool:
    if package.program:
        return bool(shutil.which(package.program))
    if isinstance(package, PyPI):
        return bool(importlib.util.find_spec(package.module))
    here = Path.cwd()
    return any((each / "node_modules" / package.name).is_dir() for each in (here, *here.parents))
