"""`asc validate`: every fault of every file, and nothing run."""

import argparse

from agent_shell_contract import loader


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        metavar="PATH",
        help="files, folders or globs (default: the bundled fixtures)",
    )


def execute(arguments: argparse.Namespace) -> int:
    loaded = loader.load(arguments.paths)
    for diagnostic in loaded.diagnostics:
        print(diagnostic)
    if loaded.diagnostics:
        return 1
    count = len(loaded.fixtures)
    print("1 fixture is valid" if count == 1 else f"{count} fixtures are valid")
    return 0
