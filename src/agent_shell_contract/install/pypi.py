"""Installs from PyPI, into a virtual environment."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from agent_shell_contract.errors import UsageError
from agent_shell_contract.host.cache import Installation
from agent_shell_contract.install.tool import RunTool, failure
from agent_shell_contract.records.packages import PyPI, project, release

# A name, extras and versions. pip would take much else for a path, a URL or a flag.
_REQUIREMENT = re.compile(r"\w[\w.-]*(\[[\w, .-]+\])? *([<>=!~][\w.*+!<>=~, ]+)?", re.ASCII)
# What `asc`'s own code imports in a library's worker.
_FOR_THE_WORKER = "psutil>=6.0"
_IS_AT_LEAST = "import sys; sys.exit(sys.version_info < {})"


def install(package: PyPI, installation: Installation, run: RunTool) -> None:
    for each in (*package.pins, *package.build):
        if not _REQUIREMENT.fullmatch(each):
            raise UsageError(f"{each!r} is not a package on PyPI, as in name or name==1.2.3")
    # uv is several times faster, and needs no pip in the environment.
    uv = shutil.which("uv")
    python = _python(package, run)
    done = run(python, "-I", "-m", "venv", *["--without-pip"] * bool(uv), installation.folder)
    if done.returncode:
        raise failure(f"{python} -m venv", done)
    command = _uv(os.path.abspath(uv), installation, run) if uv else _pip(installation)
    command += ["--only-binary=:all:", *(f"--no-binary={name}" for name in package.build)]

    def add(*arguments: str) -> None:
        if arguments and (done := run(*command, *arguments)).returncode:
            raise _known_cause(package, done.stdout) or failure("uv" if uv else "pip", done)

    own, *beside = package.pins
    beside += [] if package.program else [_FOR_THE_WORKER]
    if package.no_deps or package.without:
        add("--no-deps", own)
        add(*beside, *(() if package.no_deps else _kept_requirements(package, installation)))
    else:
        add(own, *beside)
    if "--target" in command:
        for script in Path(str(installation.site_packages), "bin").glob("*"):
            script.replace(installation.python.with_name(script.name))


def _pip(installation: Installation) -> list[str]:
    """A flag outranks the user's settings. An empty one unsets, but an empty prefix means /."""
    pip = [str(installation.python), "-I", "-m", "pip", "--python=", "--disable-pip-version-check"]
    return [*pip, "install", "--target=", f"--prefix={installation.folder}"]


def _uv(uv: str, installation: Installation, run: RunTool) -> list[str]:
    command = [uv, "pip", "install", "--compile-bytecode", "--python", str(installation.python)]
    settings = run(*command, "--show-settings", "pip").stdout
    # A place that uv.toml names cannot be unset, only replaced by another of its kind.
    if "target: Some(" in settings:
        command += ["--target", str(installation.site_packages)]
    elif "prefix: Some(" in settings:
        command += ["--prefix", str(installation.folder)]
    return [*command, "--deps"]


def _python(package: PyPI, run: RunTool) -> str:
    if sys.version_info >= (least := release(package.python or "3")):
        return sys.executable
    minors = range(sys.version_info.minor + 1, sys.version_info.minor + 10)
    for name in (*(f"python3.{minor}" for minor in minors), "python3", "python"):
        # It is asked, since a version manager leaves names on PATH that do not run.
        if (found := shutil.which(name)) and not run(
            found := os.path.abspath(found), "-I", "-c", _IS_AT_LEAST.format(least)
        ).returncode:
            return found
    raise UsageError(
        f"it needs Python {package.python} or newer; put one on PATH, as python{package.python}"
    )


def _kept_requirements(package: PyPI, installation: Installation) -> Iterator[str]:
    folders = [str(installation.site_packages)]
    left_out = set(map(project, package.without))
    for distribution in metadata.distributions(name=package.name, path=folders):
        # Those of its extras have a marker, by which the installer passes over them.
        yield from (each for each in distribution.requires or () if project(each) not in left_out)


def _known_cause(package: PyPI, said: str) -> UsageError | None:
    """Read pip's words, or uv's."""
    said, pin = " ".join(said.split()), re.escape(package.pins[0])
    newer = (
        rf"[:;] {re.escape(package.version)} Requires-Python ([^\s;]+)"
        r"|requires a different Python: \S+ not in '([^']+)'"
        r"|(?:requires Python |does not satisfy Python)([<>=!~]\S+)"
    )
    if found := re.search(newer, said):
        wanted = "".join(filter(None, found.groups()))
        return UsageError(f"it needs Python {wanted}; run `asc install` with such a Python")
    # With no index in reach pip says the same, but lists no version.
    missing = rf"requirement {pin} \(from versions: \d|no version of {pin} |{pin} has no usable wh"
    if re.search(missing, said, re.IGNORECASE):
        return UsageError(
            f"PyPI has no wheel of {package.name} {package.version} for this machine; "
            f"`pip index versions {package.name}` lists its versions"
        )
    return None
