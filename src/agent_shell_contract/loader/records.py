"""From a valid fixture's plain data to its frozen records."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from agent_shell_contract.fixture import (
    Check,
    Close,
    Command,
    Expect,
    File,
    Fixture,
    Growth,
    Run,
    Send,
    Start,
    Step,
    Stop,
    TextMatcher,
    Value,
    Wait,
)
from agent_shell_contract.os2shell import VirtualOS

# Step kind → its record, and the field that holds the value of the kind's own key.
_STEPS: Mapping[str, tuple[type[Step], str | None]] = {
    "run": (Run, "command"),
    "start": (Start, "command"),
    "wait": (Wait, "job"),
    "send": (Send, "text"),
    "stop": (Stop, "job"),
    "check": (Check, None),
    "close": (Close, None),
}
KINDS = tuple(_STEPS)
_KEYWORDS = {"if": "if_any", "unless": "unless_any", "for": "hold_for"}


def build(data: Mapping[str, Any], path: Path, lines: Sequence[int]) -> Fixture:
    """Make the fixture whose steps begin on these lines."""
    fields = _fields({key: data[key] for key in data if key not in ("format", "steps")}, _FIXTURE)
    steps = tuple(_step(step, line) for step, line in zip(data["steps"], lines, strict=True))
    return Fixture(**fields, steps=steps, path=path)


_Converters = Mapping[str, Callable[[Any], object]]


def _fields(data: Mapping[str, Any], converters: _Converters) -> dict[str, Any]:
    return {key: converters[key](item) if key in converters else item for key, item in data.items()}


def _step(data: Mapping[str, Any], line: int) -> Step:
    kind = next(key for key in data if key in _STEPS)
    record, own_field = _STEPS[kind]
    fields = {_KEYWORDS.get(key, key): item for key, item in _fields(data, _STEP).items()}
    own = fields.pop(kind)
    if own_field:
        fields[own_field] = own
    elif kind == "check":
        fields.update(own)
    return record(**fields, line=line)


def _several(data: str | list[str]) -> tuple[str, ...]:
    return (data,) if isinstance(data, str) else tuple(data)


def _command(data: str | dict[str, str]) -> Command:
    return Command({"default": data} if isinstance(data, str) else data)


def _matcher(data: str | dict[str, Any]) -> TextMatcher:
    return TextMatcher(data) if isinstance(data, str) else TextMatcher(**_fields(data, _MATCHER))


def _expect(data: Mapping[str, Any]) -> Expect:
    return Expect(**_fields(data, _EXPECT))


def _exit_code(data: str | float | list[float]) -> str | tuple[int, ...]:
    if isinstance(data, str):
        return data
    return tuple(map(int, data if isinstance(data, list) else [data]))


def _checked_files(data: Mapping[str, Any]) -> dict[str, TextMatcher | bool]:
    return {
        path: item["exists"] if isinstance(item, dict) and "exists" in item else _matcher(item)
        for path, item in data.items()
    }


def _files(data: Mapping[str, Any]) -> tuple[File, ...]:
    return tuple(
        File(path, **item) if isinstance(item, dict) else File(path, item or "")
        for path, item in data.items()
    )


def _values(data: Mapping[str, Any]) -> dict[str, Value]:
    return {name: Value(**_fields(item, {"times": int})) for name, item in data.items()}


# JSON Schema counts 2.0 as an integer, hence each `int`.
_MATCHER: _Converters = {
    "contains": _several,
    "lacks": _several,
    "min_bytes": int,
    "max_bytes": int,
}
_EXPECT: _Converters = {
    "exit_code": _exit_code,
    "signal": lambda name: "SIG" + name.removeprefix("SIG"),
    "stdout": _matcher,
    "stderr": _matcher,
    "output": _matcher,
    "any_of": lambda items: tuple(map(_expect, items)),
}
_STEP: _Converters = {
    "run": _command,
    "start": _command,
    "check": lambda data: _fields(data, {"files": _checked_files}),
    "if": _several,
    "unless": _several,
    "witness": _several,
    "repeat": int,
    "max_growth": lambda data: Growth(**{key: int(limit) for key, limit in data.items()}),
    "expect": _expect,
}
_FIXTURE: _Converters = {
    "title": lambda text: " ".join(text.split()),
    "why": str.strip,
    "issues": tuple,
    "tags": tuple,
    "requires": tuple,
    "programs": tuple,
    "builds_on": tuple,
    "platforms": lambda names: tuple(map(VirtualOS, dict.fromkeys(names))),
    "shell": lambda data: {VirtualOS(name): shell for name, shell in data.items()},
    "files": _files,
    "values": _values,
}
