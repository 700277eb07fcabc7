"""`asc adapters`: which built-in adapters are ready here, and what the others need."""

import argparse
import shutil
from pathlib import Path

from tabulate import tabulate

from agent_shell_contract.catalog import BUILT_IN, Npm, Runner
from agent_shell_contract.host.launcher import lacks


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "No runner is started or imported to find this out."


def execute(arguments: argparse.Namespace) -> int:
    rows = [(name, each.drives, each.tested, _state(each)) for name, each in BUILT_IN.items()]
    headers = ("adapter", "drives", "tested on", "on this machine")
    print(tabulate(rows, headers, disable_numparse=True))
    return 0


def _state(runner: Runner) -> str:
    if isinstance(package := runner.package, Npm) and not _is_installed(package):
        return lacks(runner) or f"needs: {package.install}"
    return lacks(runner) or "ready"


def _is_installed(package: Npm) -> bool:
    if package.program:
        return bool(shutil.which(package.program))
    here = Path.cwd()
    return any((each / "node_modules" / package.name).is_dir() for each in (here, *here.parents))
