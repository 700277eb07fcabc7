"""`asc install`: a runner's own packages, into the cache."""

import argparse
import shlex
import sys

from agent_shell_contract import registry
from agent_shell_contract.errors import UsageError
from agent_shell_contract.host.cache import Installation
from agent_shell_contract.install import install
from agent_shell_contract.phrases import listed
from agent_shell_contract.processes.interruption import Interruption
from agent_shell_contract.records.catalog import Runner
from agent_shell_contract.records.packages import PyPI
from agent_shell_contract.registry import copies
from agent_shell_contract.reports.privacy import Privacy
from agent_shell_contract.reports.text import printable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "It installs from npm or PyPI, runs no install script, and changes neither PATH nor your "
        "Python. To uninstall, delete the folder that it names. ASC_RUNNERS moves the cache."
    )
    parser.add_argument(
        "names",
        metavar="NAME[@VERSION]",
        nargs="+",
        help="a name from `asc adapters`, or PROFILE.yaml (default version: the one tested)",
    )
    parser.add_argument(
        "--allow-build",
        action="store_true",
        help="build the packages that a profile lists as having no wheel, which runs their code",
    )


def execute(arguments: argparse.Namespace) -> int:
    wanted = [_place(word) for word in dict.fromkeys(arguments.names)]  # Before any download.
    code = 0
    with Interruption() as interruption, interruption.allowed():
        for runner, place in filter(None, wanted):
            exact = f"{runner.name}@{place.package.version}"
            try:
                _install(runner, exact, place, arguments.allow_build)
            except (UsageError, OSError) as error:
                said = Privacy.of_host().secrets_only.text(str(error))
                print(printable(f"asc: cannot install {exact}: {said}"), file=sys.stderr)
                code = 2
    return code


def _place(word: str) -> tuple[Runner, Installation] | None:
    name, version = registry.split(word)
    runner = registry.runner(name)
    if runner.package is None and version is None and not registry.is_profile(name):
        _say(f"{name} comes with asc")
        return None
    place = copies.place_of(name, runner.package, version)
    if runner.is_too_old(place.package.version):
        raise UsageError(f"{word} is too old; {runner.releases}")
    return runner, place


def _install(runner: Runner, exact: str, place: Installation, allow_build: bool) -> None:
    package = place.package
    if not place.complete:
        if isinstance(package, PyPI) and package.build and not allow_build:
            raise UsageError(
                f"it needs {listed(package.build, 'and')}, of which PyPI has no wheel, and "
                "building a package runs its code; to allow that, add --allow-build"
            )
        _say(f"installing {package.pins[0]}…")
        install(place)
    _say(f"{exact} is installed in {place.folder}")
    _say(f"  run it with: asc run --adapter {shlex.quote(exact)}")
    if own := registry.own_copy(runner):
        _say(f"  {runner.name} alone still means your own copy, {own}")


def _say(line: str) -> None:
    print(printable(line), flush=True)
