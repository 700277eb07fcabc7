"""A few standard calls, which show what a product says and whether its profile still reads it."""

import contextlib
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace

from agent_shell_contract.adapters.profiles.session import ProfileSession, timeouts, tool_call
from agent_shell_contract.phrases import clipped, suggestion
from agent_shell_contract.protocol import (
    CommandResult,
    Feature,
    JobState,
    Refused,
    RunRequest,
    StartRequest,
    why_forbidden,
)
from agent_shell_contract.records.profile import ACTIONS, CallTemplate, names_in

Outcome = CommandResult | JobState
#: The timeout of each call, which is also that of the session where a product has only one.
TIMEOUT = 3
_POLLS = 20
_TYPES = {str: "string", bool: "boolean", list: "array", dict: "object", int: "integer"}


@dataclass(frozen=True)
class StandardCommand:
    title: str
    command: str
    perform: Callable[[ProfileSession, str], Outcome]
    #: All that the command prints. Any other word in its output is the product's own.
    words: str | None
    needs: Feature | None = None


def _run(session: ProfileSession, command: str) -> Outcome:
    return session.run(RunRequest(command, TIMEOUT))


def _cancel(session: ProfileSession, command: str) -> Outcome:
    return session.run(RunRequest(command, 30, cancel_after=TIMEOUT / 2))


def _until_ended(session: ProfileSession, command: str, text: str = "") -> Outcome:
    job = session.start(StartRequest(command, pty=bool(text)))
    if text:
        job.send(text)
    for _ in range(_POLLS):
        if not (state := job.state()).running:
            break
    return state


def _type_into(session: ProfileSession, command: str) -> Outcome:
    return _until_ended(session, command, "typed\n")


def _stop(session: ProfileSession, command: str) -> Outcome:
    job = session.start(StartRequest(command))
    time.sleep(0.5)
    job.state()
    job.end()
    return job.state()


# No two are alike, since agents look out for loops. A slow one ends by itself.
TRIALS = (
    StandardCommand("success", "echo hello", _run, "hello"),
    StandardCommand("no output", "true", _run, ""),
    StandardCommand("failure", "echo out; echo err >&2; sh -c 'exit 3'", _run, "out err"),
    StandardCommand("long output", "seq 1 30000", _run, None),
    StandardCommand("long output of a failure", "seq 1 30000; sh -c 'exit 3'", _run, None),
    StandardCommand(
        "job that ends",
        "echo a; sleep 1.5; echo b; sh -c 'exit 3'",
        _until_ended,
        "a b",
        Feature.BACKGROUND,
    ),
    StandardCommand(
        "job that is stopped", "echo up; exec sleep 90", _stop, "up", Feature.BACKGROUND
    ),
    StandardCommand("input", "head -n 1", _type_into, "typed", Feature.INPUT),
    StandardCommand("cancel", "echo soon; exec sleep 91", _cancel, "soon", Feature.CANCEL),
    StandardCommand("timeout", "echo early; exec sleep 92", _run, "early"),
    # Last, since a runner with one shell may never get over it.
    StandardCommand("signal", "exec sh -c 'kill -KILL $$'", _run, None),
)


def trials(session: ProfileSession) -> Iterator[StandardCommand]:
    profile = session.profile
    for each in TRIALS if "run" in profile.calls else ():
        if why_forbidden(each.command, profile.forbids):
            # `exec` only keeps a shell from standing between the product and the command.
            each = replace(each, command=each.command.replace("exec ", ""))
        if each.needs in (None, *profile.features):
            yield each


def check_wording(session: ProfileSession) -> None:
    """Refuse a product whose own words would be taken for a command's output.

    Output that is missing, or a wrong exit code, may be its bug. That is for the fixtures to find.
    """
    for trial in trials(session):
        if trial.words is None:
            continue
        with contextlib.suppress(Refused):
            outcome = trial.perform(session, trial.command)
            if strange := foreign_words(trial, outcome):
                raise session.product.changed(
                    f"the answer to {trial.command!r}",
                    f"no rule covers the words {clipped(strange, 200)!r}; `asc inspect` shows it",
                )


def foreign_words(trial: StandardCommand, outcome: Outcome) -> str:
    # A shell may say how its child ended.
    known = {*(trial.words or "").split(), "Terminated", "Killed", "^C"}
    said = f"{outcome.stdout} {outcome.stderr}".split()
    if trial.command.startswith("seq") and not outcome.truncated:  # Or else they mark a cut.
        return " ".join(word for word in said if not word.isdecimal())
    return "" if trial.words is None else " ".join(word for word in said if word not in known)


def check_calls(session: ProfileSession) -> None:
    for action, misfit in misfits(session):
        raise session.product.changed(f"the profile's '{action}'", misfit)


def misfits(session: ProfileSession) -> Iterator[tuple[str, str]]:
    """Hold each action's calls against the schema that the product itself has sent."""
    values = {**session.values, **timeouts(session.profile, TIMEOUT), "n": 1}
    values |= {"pty": True, "env": {}}
    for action in ACTIONS:
        for call in session.profile.calls.get(action, ()):
            sample = {**dict.fromkeys(names_in(call.args), "1"), **values}
            if not call.unlisted:
                yield from ((action, misfit) for misfit in _misfits(session, call, sample))


def _misfits(
    session: ProfileSession, call: CallTemplate, values: Mapping[str, object]
) -> Iterator[str]:
    offered = session.tools.offered
    if call.tool not in offered:
        yield f"there is no tool {call.tool!r}; {suggestion(call.tool, offered or ['none'])}"
        return
    arguments, tool = tool_call(call, values).arguments, offered[call.tool]
    if isinstance(arguments, str):
        return
    for name in tool.required:
        if name not in arguments:
            yield f"{call.tool} needs the argument {name!r}"
    for name, value in arguments.items():
        if not tool.takes(name):
            # A counter may go under a spare key, only to make calls differ.
            if list(names_in(call.args[name])) != ["n"]:
                hint = suggestion(name, [*filter(tool.takes, tool.arguments)] or ["none"])
                yield f"{call.tool} has no argument {name!r}; {hint}"
        elif wanted := tool.type_of(name):
            given = _TYPES.get(type(value), "number")
            if wanted not in (given, given.replace("integer", "number")):
                yield f"the argument {name!r} of {call.tool} is of the type {wanted}, not {given}"
