"""Every runner that `--adapter` can name: the built-in adapters, and profiles."""

import os
import shutil
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from agent_shell_contract import bundled
from agent_shell_contract.catalog import BUILT_IN, Runner
from agent_shell_contract.errors import UsageError
from agent_shell_contract.host import launcher
from agent_shell_contract.loader import profiles
from agent_shell_contract.loader.paths import SUFFIXES
from agent_shell_contract.phrases import closest, listed, suggestion
from agent_shell_contract.profile import Assignment, Profile


def bundled_profiles() -> dict[str, Path]:
    paths = sorted(bundled.PROFILES.glob("*/[!.]*.yaml"))
    return {f"{path.parent.name}/{path.stem}": path for path in paths}


def runners() -> dict[str, Runner]:
    """Describe all that come with `asc`. This reads each profile."""
    described = dict(BUILT_IN)
    for name, path in bundled_profiles().items():
        profile = profiles.load(path, name).profile()
        how = "what its model gets" if profile.kind == "agent" else "over MCP"
        features = " ".join(sorted(profile.features))
        drives = f"{profile.product}: {how}"
        described[name] = Runner(name, drives, path.name, features, profile.package)
    return described


def is_profile(name: str) -> bool:
    return name.lower().endswith(SUFFIXES) or name in bundled_profiles()


def launcher_for(name: str, options: Mapping[str, str], shared: Path) -> launcher.Launcher:
    """`shared` is a folder of the run's, for what the workers have in common."""
    if name not in BUILT_IN and is_profile(name):
        return launcher.for_profile(assignment(name, options, shared))
    if name in BUILT_IN or launcher.is_python(name):
        return launcher.for_name(name)
    if name.endswith((".py", ".py:")) or os.path.isfile(f"{name}.py"):
        file = name.removesuffix(":")
        raise UsageError(f"--adapter {name}: name a function or a class in it, as in {file}:run")
    known = [*BUILT_IN, *bundled_profiles()]
    meant = next((each for each in known if each.partition("/")[2] == name), closest(name, known))
    hint = f"did you mean {meant!r}? " if meant else ""
    raise UsageError(f"unknown adapter {name!r}; {hint}`asc adapters` lists them")


def assignment(name: str, options: Mapping[str, str], shared: Path) -> Assignment:
    """Read a profile, apply the options, and find its programs on the user's own PATH."""
    if path := bundled_profiles().get(name):
        file = profiles.load(path, name)
    else:
        file = profiles.load(path := Path(name), path.stem)
    if (mode := options.get("mode")) is not None and mode not in file.modes:
        fix = suggestion(mode, file.modes) if file.modes else "leave the option out"
        raise UsageError(f"the profile {name} has no mode {mode!r}; {fix}")
    profile = file.profile(mode)
    known = ["executable", *["mode"] * bool(file.modes), *["model"] * bool(profile.model)]
    if unknown := options.keys() - set(known):
        takes = listed(known, "and")
        raise UsageError(f"unknown --adapter-option {min(unknown)!r}; this profile takes {takes}")
    profile = replace(profile, model=options.get("model", profile.model))
    program = _find_program(profile, options.get("executable"), path.parent)
    shell = profile.shell and shutil.which(profile.shell)
    if profile.shell and not shell:
        raise UsageError(f"{profile.product} runs commands in {profile.shell}; install that")
    return Assignment(profile, program, shell and os.path.abspath(shell), shared)


def _find_program(profile: Profile, executable: str | None, folder: Path) -> str:
    wanted = os.path.expanduser(executable or profile.program)
    beside_profile = not executable and os.path.dirname(wanted)
    if found := shutil.which(os.path.join(folder, wanted) if beside_profile else wanted):
        return os.path.abspath(found)
    how = f" with `{profile.package.install}`" if profile.package else ""
    raise UsageError(
        f"the program {wanted!r} was not found; install it{how}, "
        "or name it with --adapter-option executable=PATH"
    )
