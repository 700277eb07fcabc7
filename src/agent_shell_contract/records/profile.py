"""A profile as frozen records: how to start a product, call its shell tool and read the answers.

Text still holds its `${{ name }}` placeholders. docs/reference/profile.md has each key.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from agent_shell_contract.protocol import Feature
from agent_shell_contract.records.packages import Npm, PyPI, Timeline, in_force

PLACEHOLDER = re.compile(r"\$\{\{\s*(\w+)\s*(?:\|\s*(\w+)\s*)?\}\}")
FILTERS = ("number", "codes", "json", "python", "optional")

TIMEOUT_NAMES = ("timeout", "timeout_ms")
_COMMAND = ("command", "cwd", "env", "pty")
#: The directories besides the workspace in which commands must be able to write.
WRITABLE = "writable"
#: The names that every template may use.
SESSION_NAMES = ("workspace", WRITABLE, "home", "shell", "model", "n")
#: In a dialogue, what the user asks for.
PROMPT = "prompt"
#: The text in which a rule finds what an agent has told its model outside results.
NOTICES = "notices"
#: The text in which a rule finds the structured part of an MCP server's answer, as JSON.
STRUCTURED = "structuredContent"
#: The keys that a product is started with, and the names that only they may use.
LAUNCH_KEYS = ("args", "env", "files", "setup")
LAUNCH_NAMES = ("url", "key", *TIMEOUT_NAMES)
#: Each action, and the names that only its calls may use.
ACTIONS: Mapping[str, tuple[str, ...]] = {
    "open": (),
    "run": (*_COMMAND, "stdin", *TIMEOUT_NAMES),
    "start": _COMMAND,
    "wait": ("command", *TIMEOUT_NAMES),
    "poll": ("command",),
    "send": ("command", "text"),
    "stop": ("command",),
    "close": (),
}
_TEXT, _FLAG = (str,), (bool,)
#: What a rule can say of the command, and its types. Any other name is a value for later calls.
FACTS: Mapping[str, tuple[type, ...]] = {
    "stdout": _TEXT,
    "stderr": _TEXT,
    "exit_code": (int,),
    "signal": (str, int),
    "running": _FLAG,
    "timed_out": _FLAG,
    "truncated": _FLAG,
    "refused": _FLAG,
    "more": _FLAG,
    "output": _TEXT,
}
#: The features that a call offers by using the placeholder of that name.
OFFERED_BY_NAME = (Feature.CWD, Feature.ENV, Feature.PTY, Feature.STDIN)

#: What to do about a product whose timeout the profile does not state.
STATE_THE_TIMEOUT = "pass on ${{ timeout }}, or give its fixed timeout as 'timeout: {min: SECONDS}'"

Output = Literal["new", "all", "none"]


@dataclass(frozen=True)
class Rule:
    """One step in reading an answer. It applies if all of its conditions hold."""

    match: str | None = None
    within: str = "stdout"
    is_error: bool | None = None
    json: Mapping[str, str] | None = None
    blocks: Mapping[str, Mapping[str, str]] | None = None
    keep: bool = False
    every: bool = False
    facts: Mapping[str, Any] = field(default_factory=dict)
    then: tuple["Rule", ...] = ()
    one_of: tuple["Rule", ...] = ()
    #: FILE:LINE, here and below.
    place: str = field(default="", compare=False)


@dataclass(frozen=True)
class CallTemplate:
    tool: str
    args: Mapping[str, Any]
    result: tuple[Rule, ...]
    #: For a tool that takes free text. It may use `${{ args }}`.
    input: str | None = None
    output: Output = "new"
    only_if: Literal["running", "ended", "truncated"] | None = None
    unlisted: bool = False
    place: str = field(default="", compare=False)


@dataclass(frozen=True)
class Message:
    send: Mapping[str, Any]
    reply: Mapping[str, Any] | None = None


@dataclass(frozen=True)
class Dialogue:
    """What an agent's own client says to it, as one JSON object a line."""

    prompt: tuple[Message, ...]
    turn_ends: tuple[Mapping[str, Any], ...]
    begin: tuple[Message, ...] = ()
    session: tuple[Message, ...] = ()
    cancel: tuple[Message, ...] = ()
    #: Whether the agent may ask for permission as the Agent Client Protocol has it.
    is_acp: bool = False
    place: str = field(default="", compare=False)


@dataclass(frozen=True, kw_only=True)
class Profile:
    name: str
    kind: Literal["agent", "mcp"]
    product: str
    program: str
    package: Npm | PyPI | None = None
    version_args: tuple[str, ...] = ()
    mode: str = ""
    api: str = ""
    #: None leaves the choice to the product, unless the user names one.
    model: str | None = ""
    #: Those that it can be made to use on this OS, the default first. Empty if it takes any.
    shells: tuple[str, ...] = ()
    args: tuple[str, ...] = ()
    env: Mapping[str, Any] = field(default_factory=dict)
    files: Mapping[str, Any] = field(default_factory=dict)
    setup: tuple[tuple[str, ...], ...] = ()
    outside_settings: tuple[str, ...] = ()
    #: For a file under HOME, the dotted keys that may be taken over from the user's own.
    user_settings: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    dialogue: Dialogue | None = None
    #: How the user says yes: the id of an ACP option, or the fields of an MCP server's form.
    approve: str | Mapping[str, Any] | None = None
    calls: Mapping[str, tuple[CallTemplate, ...]] = field(default_factory=dict)
    #: A regular expression for one notice of a job's end, with the group `job`.
    notice: str | None = None
    min_timeout: float | None = None
    max_timeout: float | None = None
    traits: tuple[str, ...] = ()
    lacks: Mapping[str, str] = field(default_factory=dict)
    unreached: Mapping[str, str] = field(default_factory=dict)
    forbids: Mapping[str, str] = field(default_factory=dict)
    signal_exit_code: int | None = None
    startup_seconds: float = 0
    max_jobs: int | None = None
    #: If one launch can serve many sessions: the paths under HOME that the product writes.
    reuse: tuple[str, ...] | None = None
    releases: Timeline["Profile"] = ()

    def at(self, version: str) -> "Profile":
        """What it is at one release. The result is the same at any other."""
        return replace(in_force(self.releases, version, self), releases=())

    @property
    def tested(self) -> str:
        return self.package.version if self.package else ""

    @property
    def is_bundled(self) -> bool:
        """Any other is named after its file alone."""
        return "/" in self.name

    @property
    def can_cancel(self) -> bool:
        return self.kind == "mcp" or bool(self.dialogue and self.dialogue.cancel)

    @property
    def can_listen(self) -> bool:
        """With no dialogue an agent may exit when its model ends the turn, so that must go on."""
        return bool(self.notice and (self.dialogue or Feature.NOTICES_IN_TURN in self.traits))

    @property
    def command_argument(self) -> str | None:
        """The argument that holds the command in the first call of `run`, if just one does."""
        args = next((call.args for call in self.calls.get("run", ())), {})
        names = [name for name, template in args.items() if "command" in names_in(template)]
        return names[0] if len(names) == 1 else None

    @property
    def timeout_is(self) -> Literal["argument", "launch", "fixed", "none"]:
        if self._run_names.intersection(TIMEOUT_NAMES):
            return "argument"
        if self._launch_names.intersection(TIMEOUT_NAMES):
            return "launch"
        return "fixed" if self.min_timeout else "none"

    @property
    def unstated_timeout(self) -> Rule | None:
        """A rule that reads the product's own timeout, although nothing says when that fires."""
        if not self._says_nothing_of_timeouts:
            return None
        rules = nested(rule for call in self.calls.get("run", ()) for rule in call.result)
        reading = (r for r in rules if r.facts.get("timed_out") or "timed_out" in (r.json or ()))
        return next(reading, None)

    @property
    def features(self) -> frozenset[str]:
        """The declared traits, and all that follows from the calls."""
        follows = {
            **{feature: feature in self._run_names for feature in OFFERED_BY_NAME},
            Feature.PROCESS: True,
            Feature.SHELL: not self.shells,
            Feature.BACKGROUND: "start" in self.calls,
            Feature.INPUT: "send" in self.calls,
            Feature.TOOL_CALLS: bool(self.command_argument),
            Feature.JOB_NOTICES: self.can_listen and "start" in self.calls,
            Feature.CANCEL: self.can_cancel,
            Feature.SILENT_CANCEL: self.kind == "mcp",
            Feature.SESSION_TIMEOUT: self.timeout_is == "launch",
            Feature.FIXED_TIMEOUT: self.timeout_is == "fixed",
            Feature.SOFT_TIMEOUT: self.timeout_is == "none" and not self.unstated_timeout,
            Feature.CLIENT_TIMEOUT: self.kind == "mcp"
            and self._says_nothing_of_timeouts
            and not self.unstated_timeout,
        }
        held = {*self.traits, *(feature for feature, holds in follows.items() if holds)}
        return frozenset(held.difference(self.lacks, self.unreached))

    @property
    def _says_nothing_of_timeouts(self) -> bool:
        stops = "stop" in self.calls or Feature.SOFT_TIMEOUT in self.traits
        return self.timeout_is == "none" and not stops

    @property
    def _run_names(self) -> set[str]:
        return set(names_in([[call.args, call.input] for call in self.calls.get("run", ())]))

    @property
    def _launch_names(self) -> set[str]:
        return set(names_in([getattr(self, key) for key in LAUNCH_KEYS]))


@dataclass(frozen=True)
class Assignment:
    """What `asc` hands to each worker of a run, so that none has to read YAML."""

    profile: Profile
    #: The product and its shell, by their absolute paths. With no shell, `open` names it.
    program: str
    shell: str | None
    #: A folder that the workers share.
    shared: Path
    time_scale: float = 1
    #: What the program's `#!/usr/bin/env NAME` finds with no setup. One may shorten PATH.
    interpreter: str | None = None


def nested(rules: Iterable[Rule]) -> Iterator[Rule]:
    for rule in rules:
        yield rule
        yield from nested((*rule.then, *rule.one_of))


def names_in(template: object) -> Iterator[str]:
    return (found[1] for found in _placeholders(template))


def required_names(template: object) -> set[str]:
    return {found[1] for found in _placeholders(template) if found[2] != "optional"}


def _placeholders(template: object) -> Iterator[re.Match[str]]:
    if isinstance(template, str):
        yield from PLACEHOLDER.finditer(template)
    elif isinstance(template, Mapping):
        yield from _placeholders(list(template.values()))
    elif isinstance(template, Sequence):
        for item in template:
            yield from _placeholders(item)
