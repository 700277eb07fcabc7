"""Checks of a profile's patterns, of the names that they capture, and of its placeholders."""

import re
import warnings
from collections.abc import Collection, Iterator, Mapping

from agent_shell_contract.loader.reader.document import ABSENT, Document, Node
from agent_shell_contract.phrases import closest, listed, shown, suggestion
from agent_shell_contract.profile import (
    ACTIONS,
    FACTS,
    FILTERS,
    LAUNCH_NAMES,
    PLACEHOLDER,
    SESSION_NAMES,
)

Keys = Mapping[str, Node]
LAUNCH_KEYS = ("args", "env", "files", "setup")
_ONLY_BY_SET = {name for name, types in FACTS.items() if bool in types} | {"output"}
_BUILT_IN = {*SESSION_NAMES, *(name for names in ACTIONS.values() for name in names)}


def check(document: Document, keys: Keys, used_anywhere: Collection[str]) -> None:
    """`keys` are those of the profile in one of its modes."""
    captured: set[str] = set()
    rules = list(all_rules(keys))
    for rule in rules:
        for node, name in _captures(document, rule):
            if name in _ONLY_BY_SET and node is rule["match"]:
                document.report(node, f"a group cannot give '{name}'; use 'set'", name)
            elif name in _BUILT_IN:
                document.report(node, f"'{name}' is a built-in name; capture under another", name)
            elif name not in FACTS and name not in used_anywhere:
                meant = closest(name, FACTS, document.format.schema["x-synonyms"])
                fix = f"did you mean '{meant}'?" if meant else "use it in a call, or drop the name"
                document.report(node, f"{shown(name)} is captured and never used; {fix}", name)
            captured.add(name)
    captured -= FACTS.keys()
    session = {*SESSION_NAMES, *captured} - (set() if "model" in keys else {"model"})
    texts = ["stdout", "stderr", *sorted(captured)]
    for rule in rules:
        _placeholders(document, rule["match"], {*session, *_BUILT_IN} - {"model"})
        if (within := rule["in"].text) and within not in texts:
            fix = suggestion(within, texts)
            document.refuse(rule["in"], f"no rule captures {shown(within)}; {fix}")
        if len(ways := [key for key in ("match", "json", "blocks") if key in rule.entries]) > 1:
            message = f"a rule takes only one of {listed(ways, 'and')}; put the other under 'then'"
            document.refuse_key(rule[ways[1]], message)
    for action, names in ACTIONS.items():
        for call in calls(keys.get(action, ABSENT)):
            _placeholders(document, call["args"], {*session, *names})
            _placeholders(document, call["input"], {*session, *names, "args"})
    launch = {*session, *LAUNCH_NAMES} - {"n", *captured}
    if keys["kind"].text == "mcp":
        launch -= {"url", "key"}
    for key in LAUNCH_KEYS:
        _placeholders(document, keys.get(key, ABSENT), launch)
    _placeholders(document, keys.get("mode", ABSENT), session & {"model"})
    said = [m for part in keys.get("dialogue", ABSENT).entries.values() for m in part.items]
    replied = {name for each in said for name in names_under(each["reply"])}
    for each in said:
        _placeholders(document, each["send"], {*session, *replied} - captured)


def calls(action: Node) -> list[Node]:
    return [action] if action.entries else list(action.items)


def all_rules(keys: Keys) -> Iterator[Node]:
    def under(rules: Node) -> Iterator[Node]:
        for rule in rules.items:
            yield rule
            yield from under(rule["then"])
            yield from under(rule["one_of"])

    yield from under(keys.get("result", ABSENT))
    for action in ACTIONS:
        for call in calls(keys.get(action, ABSENT)):
            yield from under(call["result"])


def names_under(*nodes: Node) -> set[str]:
    """The names that placeholders use, and that rules look in."""
    names = set()
    for node in nodes:
        names |= {found[1] for found in PLACEHOLDER.finditer(node.text or "")}
        names |= {node["in"].text or ""} - {""}
        names |= names_under(*node.items, *node.entries.values())
    return names


def _captures(document: Document, rule: Node) -> Iterator[tuple[Node, str]]:
    for name, path in rule["json"].entries.items():
        yield path.key or path, name
    if pattern := rule["match"].text:
        try:
            with warnings.catch_warnings(action="ignore"):
                groups = re.compile(PLACEHOLDER.sub("x", pattern)).groupindex
        except (re.error, OverflowError, RecursionError) as error:
            document.refuse(rule["match"], f"this is not a regular expression: {error}")
        else:
            yield from ((rule["match"], name) for name in groups)


def _placeholders(document: Document, node: Node, known: Collection[str]) -> None:
    for child in (*node.items, *node.entries.values()):
        _placeholders(document, child, known)
    for found in PLACEHOLDER.finditer(text := node.text or ""):
        if (name := found[1]) not in known:
            fix = suggestion(name, sorted(known) or ["none"])
            fix = "give the profile a 'model'" if name == "model" else fix
            document.report(node, f"{shown(name)} has no value here; {fix}", found[0])
        if found[2] and found[2] not in FILTERS:
            fix = suggestion(found[2], FILTERS)
            document.report(node, f"unknown filter {shown(found[2])}; {fix}", found[0])
    rest = PLACEHOLDER.sub("", text)
    for found in re.finditer(r"(?<![$\\])\{\{? ?(\w+) ?\}\}?|\$\{\{ ?(\w+) ?\}?", rest):
        if (name := found[1] or found[2]) in known and name != "n":
            message = f"{shown(found[0])} does not expand; write ${{{{ {name} }}}}"
            document.report(node, message, found[0])
