"""From a valid profile's data to its records."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from agent_shell_contract.protocol import Feature
from agent_shell_contract.records.packages import PLATFORM, Npm, PyPI
from agent_shell_contract.records.profile import (
    ACTIONS,
    CallTemplate,
    Dialogue,
    Message,
    Profile,
    Rule,
)

_Data = Mapping[str, Any]
_AS_THEY_ARE = (
    "kind", "product", "program", "mode", "api", "model", "shell", "env", "files", "lacks",
    "unreached", "forbids", "signal_exit_code", "startup_seconds",
)  # fmt: skip
_NO_CANCEL = {"cancel": "the profile has no dialogue in which to interrupt the agent"}


def _acp(
    method: str, params: _Data, reply: _Data | None = None, is_request: bool = True
) -> Message:
    ticket = {"id": "${{ n }}"} if is_request else {}
    return Message({"jsonrpc": "2.0", **ticket, "method": method, "params": params}, reply)


_SESSION = {"sessionId": "${{ session }}"}
_PERMISSION = {"id": "${{ id }}", "method": "session/request_permission"}
_ACP = Dialogue(
    begin=(
        _acp("initialize", {"protocolVersion": 1, "clientCapabilities": {}}, {"result": {}}),
        _acp("session/new", {"cwd": "${{ workspace }}", "mcpServers": []}, {"result": _SESSION}),
    ),
    prompt=(_acp("session/prompt", {**_SESSION, "prompt": [{"type": "text", "text": "Go on."}]}),),
    cancel=(_acp("session/cancel", _SESSION, is_request=False),),
    turn_ends=(
        {"result": {"stopReason": "${{ reason }}"}},
        {"error": {}},
        _PERMISSION,
    ),
)


def build(name: str, data: _Data, mode: str | None = None) -> Profile:
    if mode is not None:
        own = data["modes"][mode]
        data = {k: v for k, v in {**data, **own}.items() if k not in own.get("without", ())}
    shared_rules = data.get("result", ())
    profile = Profile(
        name=name,
        **{key: data[key] for key in _AS_THEY_ARE if key in data},
        package=_package(data),
        version_args=tuple(data.get("version_args", ["--version"] * (data["kind"] == "agent"))),
        args=tuple(data.get("args", ())),
        setup=tuple(map(tuple, data.get("setup", ()))),
        outside_settings=tuple(data.get("outside_settings", ())),
        dialogue=_dialogue(data.get("dialogue"), data.get("approve")),
        calls={
            action: tuple(_call(each, shared_rules) for each in _several(data[action]))
            for action in ACTIONS
            if action in data
        },
        min_timeout=data.get("timeout", {}).get("min"),
        max_timeout=data.get("timeout", {}).get("max"),
        traits=tuple(data.get("features", ())),
        max_jobs=int(data["max_jobs"]) if "max_jobs" in data else None,
    )
    if profile.can_cancel or Feature.CANCEL in profile.lacks:
        return profile
    # Every agent lets its user interrupt it.
    return replace(profile, unreached={**_NO_CANCEL, **profile.unreached})


def _several(calls: Any) -> list[_Data]:
    return calls if isinstance(calls, list) else [calls]


def _package(data: _Data) -> Npm | PyPI | None:
    if not (package := data.get("package")):
        return None
    if "npm" in package:
        binary = {"binary": package["binary"]} if "binary" in package else {}
        name = package["npm"].replace("{platform}", PLATFORM)
        return Npm(name, package["version"], data["program"], **binary)
    return PyPI(
        package["pypi"],
        package["version"],
        companions=tuple(package.get("with", ())),
        python=package.get("python"),
        program=data["program"],
        without=tuple(package.get("without", ())),
        build=tuple(package.get("build", ())),
    )


def _dialogue(data: Any, approve: str | None) -> Dialogue | None:
    if data == "acp" and approve:
        chosen = {"outcome": {"outcome": "selected", "optionId": approve}}
        answer = {"jsonrpc": "2.0", "id": "${{ id }}", "result": chosen}
        return replace(_ACP, answers=((_PERMISSION, answer),))
    if not isinstance(data, Mapping):
        return data and _ACP
    said: dict[str, Any] = {
        key: tuple(Message(**each) for each in data[key]) for key in data.keys() - {"turn_ends"}
    }
    return Dialogue(turn_ends=tuple(data["turn_ends"]), **said)


def _call(data: _Data, shared_rules: list[_Data]) -> CallTemplate:
    return CallTemplate(**{"args": {}, **data, "result": _rules(data.get("result", shared_rules))})


def _rules(items: list[_Data]) -> tuple[Rule, ...]:
    return tuple(
        Rule(
            **{key: item[key] for key in item.keys() - {"in", "set", "then", "one_of"}},
            within=item.get("in", "stdout"),
            facts=item.get("set", {}),
            then=_rules(item.get("then", [])),
            one_of=_rules(item.get("one_of", [])),
        )
        for item in items
    )
