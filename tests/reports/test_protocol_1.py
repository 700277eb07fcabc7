"""What was written against the first release keeps working. Never change protocol_1/.

It holds the two adapters of that release's guide, and its public names with their parameters, of
which those with a `?` have a default.
"""

import inspect
import pkgutil
import shlex
import sys
from pathlib import Path

import pytest
from support.command import asc

STORED = Path(__file__).with_name("protocol_1")
FIXTURES = ("exit-code-exact", "stdin-delivered", "timeout-process-tree")


@pytest.mark.parametrize(
    ("adapter", "summary"),
    [
        (
            f"--adapter-command={shlex.quote(sys.executable)} my_adapter.py",
            "1 pass, 1 fail, 1 unsupported",
        ),
        ("--adapter=my_package.adapter:Mine", "2 pass, 1 fail"),
    ],
)
def test_an_adapter_of_the_guide_gives_the_summary_that_it_printed(adapter, summary):
    done = asc("run", adapter, *(f"--fixture={id}" for id in FIXTURES), cwd=STORED)
    assert done.returncode == 1
    assert done.stdout.splitlines()[-1].startswith(f"{summary} in "), done.stdout + done.stderr


@pytest.mark.parametrize("line", (STORED / "public_names.txt").read_text("utf-8").splitlines())
def test_a_public_name_still_imports_and_takes_the_same_arguments(line):
    name, is_callable, parameters = line.removesuffix(")").partition("(")
    found = pkgutil.resolve_name(f"agent_shell_contract.{name}")
    if is_callable:
        signature, words = inspect.signature(found), parameters.split()
        names = [word.removesuffix("?") for word in words]
        assert list(signature.parameters)[: len(names)] == names
        signature.bind(*names)
        signature.bind(**{word: None for word in words if not word.endswith("?")})
