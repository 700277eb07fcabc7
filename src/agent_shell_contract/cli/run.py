"""`asc run`: its flags."""

import argparse
import math

from agent_shell_contract.catalog import DEFAULT

#: Fixtures mostly wait, so this is well above the number of cores.
DEFAULT_JOBS = 16


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        metavar="PATH",
        help="files, folders or globs (default: the bundled fixtures)",
    )
    runner = parser.add_argument_group("the runner")
    adapter = runner.add_mutually_exclusive_group()
    adapter.add_argument(
        "--adapter",
        metavar="NAME",
        default=DEFAULT,
        help=f"a name from `asc adapters`, or package.module:Class (default: {DEFAULT})",
    )
    adapter.add_argument(
        "--adapter-command", metavar="CMD", help="a program that speaks the adapter protocol"
    )
    runner.add_argument(
        "--adapter-option",
        metavar="KEY=VALUE",
        type=_option,
        action="append",
        default=[],
        help="an option for the adapter (repeats)",
    )
    runner.add_argument("--shell", metavar="PATH", help="the shell, in place of this OS's own")

    choice = parser.add_argument_group("which fixtures")
    choice.add_argument(
        "--fixture",
        metavar="ID_OR_GLOB",
        action="append",
        default=[],
        help="only those with this id (repeats)",
    )
    choice.add_argument(
        "--tag", action="append", default=[], help="only those with this tag or family (repeats)"
    )
    choice.add_argument("--level", choices=("must", "should"), help="only those of this level")

    how = parser.add_argument_group("how to run")
    how.add_argument(
        "--jobs",
        metavar="N",
        type=_count,
        default=DEFAULT_JOBS,
        help=f"run up to N fixtures at once (default: {DEFAULT_JOBS})",
    )
    how.add_argument(
        "--repeat",
        metavar="N",
        type=_count,
        default=1,
        help="run each fixture N times; one that fails once fails",
    )
    how.add_argument(
        "--time-scale",
        metavar="X",
        type=_scale,
        default=1,
        help="multiply every time by X, for a slow runner or machine",
    )
    how.add_argument(
        "-v", "--verbose", action="store_true", help="show each step's command, output and time"
    )
    how.add_argument("--keep", action="store_true", help="leave the workspaces, and say where")

    reports = parser.add_argument_group("reports (- is standard output)")
    reports.add_argument("--json", metavar="FILE", help="write all results and their evidence")
    reports.add_argument("--markdown", metavar="FILE", help="write a report to paste into a bug")
    reports.add_argument("--junit", metavar="FILE", help="write JUnit XML")
    reports.add_argument("--baseline", metavar="FILE", help="accept the failures that FILE lists")
    reports.add_argument(
        "--update-baseline", action="store_true", help="rewrite the baseline from this run"
    )


def execute(arguments: argparse.Namespace) -> int:
    from agent_shell_contract.suite.engine import run

    return run(arguments)


def _option(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not key or not equals:
        raise argparse.ArgumentTypeError(f"{text!r} is not of the form KEY=VALUE")
    return key, value


def _count(text: str) -> int:
    if not text.isdecimal() or len(text) > 5 or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to 99999")
    return int(text)


def _scale(text: str) -> float:
    try:
        scale = float(text)
    except ValueError:
        scale = math.nan
    if not 0.01 <= scale <= 1000:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0.01 to 1000")
    return int(scale) if scale.is_integer() else scale
