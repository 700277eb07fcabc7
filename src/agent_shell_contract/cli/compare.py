"""`asc compare`: joins JSON reports into a scoreboard."""

import argparse
import glob
import os
import sys

from agent_shell_contract.errors import UsageError
from agent_shell_contract.reports import destination, json_report
from agent_shell_contract.reports.scoreboard import html, markdown, matrix, terminal


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "reports",
        nargs="+",
        metavar="REPORT",
        help="a file from `asc run --json`, or a glob; of two, the first is the earlier",
    )
    parser.add_argument("--markdown", metavar="FILE", help="write Markdown (- is standard output)")
    parser.add_argument("--html", metavar="FILE", help="write one self-contained HTML page")


def execute(arguments: argparse.Namespace) -> int:
    paths = [path for pattern in arguments.reports for path in _expand(pattern)]
    forms = ((arguments.markdown, markdown.render), (arguments.html, html.render))
    outputs = [(name, render) for name, render in forms if name is not None]
    taken = {os.path.realpath(path): "is one of the reports" for path in paths}
    for name, _ in outputs:
        destination.check(name)
        if clash := taken.get(os.path.realpath(name)):
            raise UsageError(f"cannot write {name}: it {clash}; name another file")
        taken[os.path.realpath(name)] = "is given for both --markdown and --html"
    board = matrix.join([json_report.read(path) for path in paths])
    for name, render in outputs:
        destination.write(name, render(board))
    if not any(destination.is_standard_output(name) for name, _ in outputs):
        terminal.show(board, sys.stdout)
    return 0


def _expand(pattern: str) -> list[str]:
    """Expand a glob, which Windows shells leave to the program."""
    return [pattern] if os.path.exists(pattern) else sorted(glob.glob(pattern)) or [pattern]
