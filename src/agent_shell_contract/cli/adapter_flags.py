"""The flags that choose a runner, for every command that starts one."""

import argparse
from dataclasses import replace

from agent_shell_contract.catalog import DEFAULT
from agent_shell_contract.suite.options import Options

# No error, since scripts that append a flag rely on the last one winning.
_SEVERAL_ADAPTERS = (
    "several adapters were given, and only the last is run; "
    "make a run for each, and join their reports with `asc compare`"
)


def add(parser: argparse.ArgumentParser, *, repeats: bool = False) -> None:
    """Add the flags. With `repeats`, their help says that several runners may be named."""
    more = " (repeats)" if repeats else ""
    runner = parser.add_argument_group("the runner")
    adapter = runner if repeats else runner.add_mutually_exclusive_group()
    adapter.add_argument(
        "--adapter",
        metavar="NAME",
        action="append",
        default=[],
        help="a name from `asc adapters`; PROFILE.yaml; or a Python function or adapter class, as"
        f" package.module:name or file.py:name{more} (default: {DEFAULT})",
    )
    adapter.add_argument(
        "--adapter-command",
        metavar="CMD",
        action="append",
        default=[],
        help=f"a program that speaks the adapter protocol{more}",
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


def each(arguments: argparse.Namespace) -> list[Options]:
    """Options for each runner that was named, or for the default one."""
    named = [(name, None) for name in arguments.adapter]
    named += [(None, command) for command in arguments.adapter_command]
    return [
        Options(
            adapter=name,
            adapter_command=command,
            adapter_options=dict(arguments.adapter_option),
            shell=arguments.shell,
        )
        for name, command in named or [(None, None)]
    ]


def last(arguments: argparse.Namespace) -> Options:
    """Options for a command that takes one runner."""
    *others, chosen = each(arguments)
    several = any(other != chosen for other in others)
    return replace(chosen, warnings=(_SEVERAL_ADAPTERS,) if several else ())


def adapter_option(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not key or not equals:
        raise argparse.ArgumentTypeError(f"{text!r} is not of the form KEY=VALUE")
    return key, value
