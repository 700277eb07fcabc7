"""`asc run`: from flags to the engine, and from its report to an exit code."""

import argparse

from agent_shell_contract.catalog import DEFAULT
from agent_shell_contract.cli.outputs import FORMATS, Outputs
from agent_shell_contract.suite import engine
from agent_shell_contract.suite.interruption import Interruption
from agent_shell_contract.suite.options import DEFAULT_JOBS, Options

# No error, since scripts that append a flag rely on the last one winning.
_SEVERAL_ADAPTERS = (
    "several adapters were given, and only the last is run; "
    "make a run for each, and join their reports with `asc compare`"
)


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
        action="append",
        default=[],
        help=f"from `asc adapters`; or PROFILE.yaml, or package.module:Class (default: {DEFAULT})",
    )
    adapter.add_argument(
        "--adapter-command",
        metavar="CMD",
        action="append",
        default=[],
        help="a program that speaks the adapter protocol",
    )
    runner.add_argument(
        "--adapter-option",
        metavar="KEY=VALUE",
        type=adapter_option,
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
        type=int,
        default=DEFAULT_JOBS,
        help=f"run up to N fixtures at once (default: {DEFAULT_JOBS})",
    )
    how.add_argument(
        "--repeat",
        metavar="N",
        type=int,
        default=1,
        help="run each fixture N times; one that fails once fails",
    )
    how.add_argument(
        "--time-scale",
        metavar="X",
        type=float,
        default=1,
        help="multiply every time by X, for a slow runner or machine",
    )
    how.add_argument(
        "-v", "--verbose", action="store_true", help="show each step's command, output and time"
    )
    how.add_argument("--keep", action="store_true", help="leave the workspaces, and say where")

    reports = parser.add_argument_group("reports (- is standard output)")
    for name, (what, _) in FORMATS.items():
        reports.add_argument(f"--{name}", metavar="FILE", help=f"write {what}")
    reports.add_argument("--baseline", metavar="FILE", help="accept the failures that FILE lists")
    reports.add_argument(
        "--update-baseline", action="store_true", help="rewrite the baseline from this run"
    )


def execute(arguments: argparse.Namespace) -> int:
    adapters = arguments.adapter or arguments.adapter_command
    options = Options(
        paths=tuple(arguments.paths),
        adapter=adapters[-1] if arguments.adapter else None,
        adapter_command=adapters[-1] if arguments.adapter_command else None,
        adapter_options=dict(arguments.adapter_option),
        shell=arguments.shell,
        fixtures=tuple(arguments.fixture),
        tags=tuple(arguments.tag),
        level=arguments.level,
        jobs=arguments.jobs,
        repeat=arguments.repeat,
        time_scale=arguments.time_scale,
        keep=arguments.keep,
        warnings=(_SEVERAL_ADAPTERS,) if len(set(adapters)) > 1 else (),
    )
    files = {name: path for name in FORMATS if (path := getattr(arguments, name)) is not None}
    outputs = Outputs(files, arguments.baseline, arguments.update_baseline, arguments.verbose)
    with Interruption() as interruption:
        terminal = outputs.terminal
        outcome = engine.run(
            options, outputs.baseline, interruption, outputs.begin, terminal.result
        )
        report = outputs.finish(outcome.report)
    if interruption.happened:
        return 130
    if outcome.error:
        raise outcome.error
    return int(not report.ok)


def adapter_option(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not key or not equals:
        raise argparse.ArgumentTypeError(f"{text!r} is not of the form KEY=VALUE")
    return key, value
