"""`asc adapters`: which built-in adapters are ready here, and what the others need."""

import argparse

from tabulate import tabulate

from agent_shell_contract.host import cache
from agent_shell_contract.host.launcher import lacks
from agent_shell_contract.records.catalog import Runner
from agent_shell_contract.registry import own_copy, runners


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "No runner is started or imported to find this out. NAME alone means your own copy if you "
        "have one; NAME@VERSION always means one from `asc install`."
    )


def execute(arguments: argparse.Namespace) -> int:
    rows = [(name, each.drives, each.tested, _state(each)) for name, each in runners().items()]
    headers = ("adapter", "drives", "tested on", "on this machine")
    print(tabulate(rows, headers, disable_numparse=True))
    return 0


def _state(runner: Runner) -> str:
    lack = lacks(runner, installed=True)
    if runner.package is None:
        return lack or "ready"
    found = ["your own copy"] if own_copy(runner) else []
    if versions := cache.versions(runner.package):
        found.append(f"installed: {', '.join(versions)}")
    return "; ".join(filter(None, [*(found or [f"needs: asc install {runner.name}"]), lack]))
