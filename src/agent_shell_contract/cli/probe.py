"""`asc probe`: runs the probe by hand, with nobody watching its witnesses."""

import argparse

from agent_shell_contract import probe


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", nargs=argparse.REMAINDER, metavar="VERB", help="run in order")
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    lines = [
        f"  {' '.join((verb, takes, '... end' if verb in probe.BLOCKS else '')):24} {does}"
        for verb, (takes, does) in probe.VERBS.items()
    ]
    parser.epilog = "\n".join(["verbs:", *lines])
    parser.set_defaults(show_help=parser.print_help)


def execute(arguments: argparse.Namespace) -> int:
    if not arguments.words:
        arguments.show_help()
        return 2
    return probe.main(["-", *arguments.words])
