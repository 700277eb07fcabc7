"""`asc validate`: every problem of every file, and nothing run."""

import argparse
import sys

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
    valid = len(loaded.fixtures)
    if not loaded.diagnostics:
        sort = "fixture" if arguments.paths else "bundled fixture"
        print(f"{_count(valid, sort)} {'is' if valid == 1 else 'are'} valid")
        return 0
    # Standard output holds diagnostics alone, for editors and scripts.
    print(*loaded.diagnostics, sep="\n", flush=True)
    invalid = len({diagnostic.path for diagnostic in loaded.diagnostics})
    problems = _count(len(loaded.diagnostics), "problem")
    print(f"{problems} in {invalid} of {_count(valid + invalid, 'file')}", file=sys.stderr)
    return 1


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}" + ("" if number == 1 else "s")
