"""Turns an adapter's JSON replies into records, and refuses those of the wrong shape."""

import json
from typing import Any

from agent_shell_contract.adapters.rpc import ProtocolError
from agent_shell_contract.protocol import (
    MAX_STARTUP_SECONDS,
    CommandResult,
    Hello,
    JobState,
    signal_name,
)

_NAMES = {
    str: "a string",
    int: "an integer",
    float: "a number",
    bool: "a boolean",
    list: "a list",
    dict: "an object",
    type(None): "null",
}


def _wrong(what: str, wanted: str, value: object) -> ProtocolError:
    return ProtocolError(
        f"answered with a wrong type: {what} is {json.dumps(value)[:80]}, not {wanted}"
    )


def _field(reply: object, name: str, *kinds: type, optional: bool = False) -> Any:
    if not isinstance(reply, dict):
        raise _wrong("the result", "an object", reply)
    value = reply.get(name)
    if optional and value is None:
        return None
    if name not in reply:
        raise ProtocolError(f"answered without the field {name!r}")
    if type(value) not in kinds:
        raise _wrong(repr(name), " or ".join(_NAMES[kind] for kind in kinds), value)
    return value


def _signal(reply: object) -> str | None:
    """Give a signal its full name, whether it came as 9, KILL or SIGKILL."""
    value = _field(reply, "signal", str, int, optional=True)
    if not value:
        return None
    text = str(value)[:40]
    return signal_name(int(text)) if text.isdecimal() else "SIG" + text.upper().removeprefix("SIG")


def hello(reply: object) -> Hello:
    features = _field(reply, "features", list)
    if not all(isinstance(feature, str) for feature in features):
        raise _wrong("'features'", "a list of strings", features)
    startup = _field(reply, "startup_seconds", int, float, optional=True) or 0
    if not 0 <= startup <= MAX_STARTUP_SECONDS:
        raise _wrong("'startup_seconds'", f"from 0 to {MAX_STARTUP_SECONDS}", startup)
    max_jobs = _field(reply, "max_jobs", int, optional=True)
    if max_jobs is not None and max_jobs < 1:
        raise _wrong("'max_jobs'", "1 or more", max_jobs)
    lacks = _field(reply, "lacks", dict, optional=True) or {}
    return Hello(
        name=_field(reply, "name", str),
        version=_field(reply, "version", str),
        runner=_field(reply, "runner", str),
        features=frozenset(features),
        shell=_field(reply, "shell", str, optional=True),
        startup_seconds=startup,
        max_jobs=max_jobs,
        lacks={feature: str(reason) for feature, reason in lacks.items()},
    )


def pid(reply: object) -> int | None:
    found: int | None = None if reply is None else _field(reply, "pid", int, optional=True)
    return found


def job(reply: object) -> str:
    return str(_field(reply, "job", str))


def nothing(reply: object) -> None:
    if reply is not None and not isinstance(reply, dict):
        raise _wrong("the result", "an object", reply)


def command_result(reply: object) -> CommandResult:
    return CommandResult(
        stdout=_field(reply, "stdout", str),
        stderr=_field(reply, "stderr", str),
        exit_code=_field(reply, "exit_code", int, type(None)),
        timed_out=_field(reply, "timed_out", bool),
        truncated=_field(reply, "truncated", bool),
        signal=_signal(reply),
    )


def job_state(reply: object) -> JobState:
    return JobState(
        running=_field(reply, "running", bool),
        stdout=_field(reply, "stdout", str),
        stderr=_field(reply, "stderr", str),
        exit_code=_field(reply, "exit_code", int, type(None)),
        truncated=bool(_field(reply, "truncated", bool, optional=True)),
        signal=_signal(reply),
    )
