"""Gives a function, which can declare nothing, the shell and the features that it shows."""

import os
import sys
from collections.abc import Mapping
from dataclasses import replace

from agent_shell_contract.detection import EXCUSES, Detection, Sighting
from agent_shell_contract.errors import UsageError
from agent_shell_contract.interpreter.plan import Target
from agent_shell_contract.os2shell import get_os_platform
from agent_shell_contract.protocol import FUNCTION_MODE, Feature, Hello
from agent_shell_contract.suite.detect import trials
from agent_shell_contract.suite.detect.session import Session, Unanswered

#: What `shell=True` uses, for a function whose shell does not show.
_USUAL_SHELL = os.environ.get("COMSPEC", "cmd.exe") if sys.platform == "win32" else "/bin/sh"
# These two take seconds, and a function is given neither.
_SLOW = {Feature.IDLE_TIMEOUT, Feature.OPEN_STDIN}


def is_function(hello: Hello) -> bool:
    return hello.mode == FUNCTION_MODE


def provisional(hello: Hello) -> Target:
    """The target of the session in which a function is observed."""
    return Target(hello, get_os_platform(), _USUAL_SHELL)


def describe(
    session: Session, wanted_shell: str | None, thoroughly: bool = False
) -> tuple[Target, Detection]:
    """Observe it. Unless `thoroughly`, leave out what would not change its features."""
    hello, warnings = session.target.hello, []
    if wanted_shell:
        raise UsageError(f"--shell cannot be used: the function {hello.name} picks its own shell")
    try:
        shell = trials.shell(session)
    except Unanswered as why:
        raise UsageError(f"nothing was run, because {hello.name} failed on `echo`: {why}") from None
    session.target = replace(session.target, shell=shell or _USUAL_SHELL)
    if not shell:
        warnings.append(
            f"`echo $0` through {hello.name} named no shell, so commands are written for "
            f"{_USUAL_SHELL}; the function must give its command to a shell, and return the output"
        )
    if (is_at_home := _is_at_home(session)) is False:
        warnings.append(
            f"{hello.name} does not run commands in the folder in which it is called; if it "
            "settles on a folder as it is imported, give it a parameter `cwd` and use that"
        )
    sightings = dict(trials.observe(session, set(trials.OBSERVABLE) - _SLOW))
    present = {feature for feature, sighting in sightings.items() if sighting.present}
    # A function has no `close`, so only a new process is rid of a shell or a folder that it keeps.
    session.close()
    keeps_state = bool(present & {Feature.STICKY_CWD, Feature.STICKY_ENV}) or (
        is_at_home is True and not _is_at_home(session)
    )
    if keeps_state:
        session.abandon()
    if thoroughly or Feature.TTY in present:
        sightings |= trials.observe(session, _SLOW if thoroughly else [Feature.OPEN_STDIN])
    features = _earned(sightings)
    warnings += _about(hello, sightings)
    lacks = {str(f): "only for an adapter class" for f in Feature if f not in trials.OBSERVABLE}
    hello = replace(hello, features=features, shell=session.target.shell, lacks=lacks)
    target = replace(session.target, hello=hello, one_session_a_worker=keeps_state)
    return target, Detection(hello, target.shell, shell, sightings, tuple(warnings))


def _earned(sightings: Mapping[Feature, Sighting]) -> frozenset[Feature]:
    present = {feature for feature, sighting in sightings.items() if sighting.present}
    # `tty` excuses a runner from ending a command's input, since a terminal has no end.
    if Feature.OPEN_STDIN in present:
        present.discard(Feature.TTY)
    return frozenset(present - EXCUSES)


def _is_at_home(session: Session) -> bool | None:
    try:
        return session.folder() == os.curdir
    except Unanswered:
        return None


def _about(hello: Hello, sightings: Mapping[Feature, Sighting]) -> list[str]:
    warnings = [
        f"{hello.name} does not return a command's exit code ({sightings[feature].saw}), which "
        f"fails many fixtures; return it, or if that is by design, write a class that declares "
        f"'{feature}'"
        for feature in (Feature.NO_EXIT_CODE, Feature.FAILURE_ONLY)
        if sightings[feature].present
    ]
    unknown: dict[str, list[str]] = {}
    for feature, sighting in sightings.items():
        if sighting.present is None and feature not in EXCUSES:
            unknown.setdefault(sighting.saw, []).append(feature)
    return warnings + [
        f"{hello.name} is taken not to have {', '.join(names)}, which did not show: {why}"
        for why, names in unknown.items()
    ]
