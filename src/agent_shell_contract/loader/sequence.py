"""Checks of the steps in their order: nothing is used that no earlier step can have started."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from agent_shell_contract.loader import probe_calls, texts
from agent_shell_contract.loader.document import Document, Node
from agent_shell_contract.loader.wording import shown, suggestion

# Looser than the probe's grammar on purpose: the words may reach it through a script or a variable.
# A name that goes on with something other than a word's end is made up by the shell.
_AS = re.compile(
    r"""\bas\b(?:[\s'",]|[\\`^]\n|\\(?=['"])){0,200}"""
    r"""(?=([\w-]{0,64})(['"]?[^\s'";&|<>),\]]?))"""
)
_SERVE = re.compile(r"\bserve\b")


@dataclass(frozen=True)
class _Condition:
    """A step's `if` and `unless`."""

    any_of: frozenset[str] = frozenset()
    none_of: frozenset[str] = frozenset()

    def can_hold_with(self, other: "_Condition") -> bool:
        absent = self.none_of | other.none_of
        return all(not needed or needed - absent for needed in (self.any_of, other.any_of))

    def implies(self, other: "_Condition") -> bool:
        present = not other.any_of or (bool(self.any_of) and self.any_of <= other.any_of)
        return present and other.none_of <= self.none_of


@dataclass
class _Started:
    """The names of one sort that steps have started so far, each with its conditions."""

    names: dict[str, set[_Condition]] = field(default_factory=dict)
    # Whether something unreadable may have started any name at all.
    unsure: bool = False
    told: set[str] = field(default_factory=set)

    def add(self, name: str, condition: _Condition) -> None:
        self.names.setdefault(name, set()).add(condition)

    def lacks(self, name: str, condition: _Condition) -> bool:
        """Say, once for each name, whether it cannot have been started."""
        if self.unsure or name in self.told:
            return False
        if any(map(condition.can_hold_with, self.names.get(name, ()))):
            return False
        self.told.add(name)
        return True

    def cure(self, name: str, otherwise: str) -> str:
        if name in self.names:
            return "the step that does is left out whenever this one runs; align 'if' and 'unless'"
        return suggestion(name, list(self.names)[:100], otherwise)


def check(document: Document) -> None:
    _Walk(document).check()


def _words(node: Node) -> frozenset[str]:
    return frozenset(str(item.value) for item in node.texts)


class _Walk:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.jobs, self.witnesses, self.ports = _Started(), _Started(), _Started()
        self.endings: dict[_Condition, str] = {}
        self.awaited: dict[str, Node] = {}
        self.any_serves = self.any_indirect = False

    def check(self) -> None:
        root = self.document.root
        self.witnesses.unsure = not all(
            node.sound
            for key in ("files", "values")
            for node in (root[key], *root[key].entries.values())
        )
        self._read(texts.setting(root), _Condition())
        for value in root["values"].entries.values():
            self._note_names(value["text"].text or "", _Condition())
        required = _words(root["requires"])
        for step in root["steps"].items:
            condition = _Condition(_words(step["if"]), _words(step["unless"]))
            if not (step["if"].sound and step["unless"].sound):
                self._start(step, _Condition())
                self._use(step, _Condition())
            elif condition.none_of & required or not condition.can_hold_with(condition):
                other = "requires" if condition.none_of & required else "if"
                message = f"this step never runs: 'unless' rules out what '{other}' asks for"
                self.document.report(step["unless"], message)
                self._start(step, _Condition())
            else:
                self._check_session(step, condition)
                self._start(step, condition)
                self._use(step, condition)
        # Any step may start these, as a background job can wait for a later one.
        for name, node in self.awaited.items():
            self._need_witness(name, node, _Condition())

    def _check_session(self, step: Node, condition: _Condition) -> None:
        if step.entries and "check" not in step.entries:
            for ending, key in self.endings.items():
                if condition.implies(ending):
                    message = f"only check steps may follow '{key}', which ends the session"
                    self.document.report(step, f"{message}; move this step before it")
                    del self.endings[ending]
                    break
        for key in ("close", "terminate_after"):
            if key in step.entries:
                self.endings[condition] = key

    def _start(self, step: Node, condition: _Condition) -> None:
        if step.faulty or not all(step[key].sound for key in ("run", "start", "send", "env")):
            self.witnesses.unsure = True
        if step.faulty or ("start" in step.entries and step["job"].faulty):
            self.jobs.unsure = True
        if "start" in step.entries:
            self.jobs.add(step["job"].text or "main", condition)
        self._read(texts.commands(step) + texts.inputs(step), condition, step["send"])

    def _read(self, nodes: Iterable[Node], condition: _Condition, sent: Node | None = None) -> None:
        for node in nodes:
            text = str(node.value)
            self._note_names(text, condition)
            for call in probe_calls.find(text, continued=node is sent):
                self.any_indirect |= not (call.literal and call.words)
                if fault := call.fault():
                    self.document.report(node, fault[1], fault[0])
                    self.witnesses.unsure = True
                else:
                    self.awaited.update(dict.fromkeys(call.awaited(), node))

    def _note_names(self, text: str, condition: _Condition) -> None:
        serves_until = max((found.start() for found in _SERVE.finditer(text)), default=-1)
        self.any_serves |= serves_until >= 0
        for found in _AS.finditer(text):
            name, rest = found[1], found[2].lstrip("'\"")
            self.witnesses.unsure |= bool(rest or not name)
            self.witnesses.add(name, condition)
            if found.start() < serves_until:
                self.ports.add(name, condition)

    def _use(self, step: Node, condition: _Condition) -> None:
        for node in step["wait"].texts + step["stop"].texts:
            self._need_job(str(node.value), node, condition)
        if "send" in step.entries and not step["job"].faulty:
            self._need_job(step["job"].text or "main", step.entries.get("job", step), condition)
        for node in step["witness"].texts:
            self._need_witness(str(node.value), node, condition)
        for sort in ("processes", "ports"):
            for name, node in step["check"][sort].entries.items():
                if node.key and not node.key.faulty:
                    self._need_witness(name, node.key, condition)
                    if sort == "ports":
                        self._need_port(name, node.key, condition)

    def _need_job(self, name: str, node: Node, condition: _Condition) -> None:
        if self.jobs.lacks(name, condition):
            otherwise = "add a start step before this one"
            if self.jobs.names:
                otherwise = f"the first job started is {shown(next(iter(self.jobs.names)))}"
            cure = self.jobs.cure(name, otherwise)
            self.document.report(node, f"no earlier step starts the job {shown(name)}; {cure}")

    def _need_witness(self, name: str, node: Node, condition: _Condition) -> None:
        if self.witnesses.lacks(name, condition):
            cure = self.witnesses.cure(name, f"name one with '${{{{ probe }}}} as {name} ...'")
            message = f"no step so far starts a probe named {shown(name)}; {cure}"
            self.document.report(node, message, name)

    def _need_port(self, name: str, node: Node, condition: _Condition) -> None:
        self.ports.unsure = self.witnesses.unsure or (self.any_serves and self.any_indirect)
        if name not in self.witnesses.told and self.ports.lacks(name, condition):
            cure = f"put 'serve' after 'as {name}'"
            self.document.report(node, f"the probe {shown(name)} opens no port; {cure}")
