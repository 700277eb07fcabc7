"""`asc adapters`: which built-in adapters are ready here, and what the others need."""

import argparse
import shutil
from pathlib import Path

from tabulate import tabulate

from agent_shell_contract.catalog import BUILT_IN, BuiltIn
from agent_shell_contract.host.launcher import lacks


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "No runner is started or imported to find this out."


def execute(arguments: argparse.Namespace) -> int:
    rows = [(name, entry.drives, _state(entry)) for name, entry in BUILT_IN.items()]
    print(tabulate(rows, ("adapter", "drives", "on this machine"), disable_numparse=True))
    return 0


def _state(entry: BuiltIn) -> str:
    if lack := lacks(entry):
        return lack
    if entry.npm_package:
        here = Path.cwd()
        if not any(
            (p / "node_modules" / entry.npm_package).is_dir() for p in (here, *here.parents)
        ):
            return f"needs: {entry.install}"
    elif entry.program and not shutil.which(entry.program):
        return f"needs: {entry.install}"
    return "ready"
