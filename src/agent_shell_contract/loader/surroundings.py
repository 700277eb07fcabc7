"""Checks of where a fixture runs: its paths, its variables and its platforms."""

import posixpath
import re

from agent_shell_contract.dialects import dialect_of
from agent_shell_contract.fixture import PLACEHOLDER, Command
from agent_shell_contract.loader import limits
from agent_shell_contract.loader.document import Document, Node
from agent_shell_contract.loader.wording import listed, shown
from agent_shell_contract.os2shell import OS_TO_SHELL, VirtualOS

_ROOTED = re.compile(r"/|[A-Za-z]:")
_LONGEST_NAME = 255
_LONGEST_PATH = 1024


def check(document: Document) -> None:
    root = document.root
    _check_files(document, root["files"])
    variables = [root["clean_env"], root["host_env"]]
    for step in root["steps"].items:
        variables.append(step["env"])
        if step["cwd"].text and (fault := _path_fault(_folder(root, step["cwd"].text))):
            document.refuse(step["cwd"], f"{shown(str(step['cwd'].value))} {fault}")
        for path, node in step["check"]["files"].entries.items():
            _check_key(document, path, node)
    for node in (text for group in (*variables, root["shell"]) for text in group.texts):
        if "\0" in str(node.value):
            document.refuse(node, "no system takes a NUL character here; remove it")
    _check_platforms(document)


def _path_fault(path: str) -> str | None:
    # A backslash separates on Windows, so it must be safe to read it that way.
    slashed = path.replace("\\", "/")
    if _ROOTED.match(slashed):
        return "is an absolute path; write one relative to the workspace"
    if any(posixpath.normpath(form).split("/")[0] == ".." for form in (path, slashed)):
        return "leaves the workspace; write a path inside it"
    if "\0" in path:
        return "has a NUL character; remove it"
    sizes = [len(name.encode()) for name in path.split("/")]
    if len(path) > _LONGEST_PATH or len(sizes) > limits.DEPTH or max(sizes) > _LONGEST_NAME:
        return "is too long or too deep; shorten it"
    return None


def _folder(root: Node, cwd: str) -> str:
    """Expand a `cwd` as far as it takes to see where it leads."""

    def expand(found: re.Match[str]) -> str:
        if found[1] == "workspace":
            # Text that is glued to the workspace's name makes it a neighbour's.
            return "." if cwd[found.end() : found.end() + 1] in "/\\" else "../x"
        if found[1] in ("probe", "path"):
            return "/"
        value = root["values"][found[1]]
        times = 1 if value["times"].value in (None, 1) else 2
        return (value["text"].text or "x")[: _LONGEST_PATH + 1] * times

    return PLACEHOLDER.sub(expand, cwd[: 2 * _LONGEST_PATH])


def _check_key(document: Document, path: str, node: Node) -> bool:
    fault = _path_fault(path) if path else "is no path; name a file"
    if PLACEHOLDER.search(path):
        fault = "does not expand here; write a path relative to the workspace"
    if fault:
        document.refuse_key(node, f"{shown(path)} {fault}")
    return not fault


def _check_files(document: Document, files: Node) -> None:
    taken: set[str] = set()
    folders = {"."}
    for path, node in files.entries.items():
        if not _check_key(document, path, node):
            continue
        name = posixpath.normpath(path)
        parts = name.split("/")
        above = {"/".join(parts[:depth]) for depth in range(1, len(parts))}
        is_folder = path.endswith("/")
        if name in taken or above & taken or (name in folders and not is_folder):
            document.refuse_key(node, f"{shown(path)} clashes with another path; rename one")
        folders |= above
        (folders if is_folder else taken).add(name)


def _check_platforms(document: Document) -> None:
    root = document.root
    steps = root["steps"].items
    maps = [step[kind] for step in steps for kind in ("run", "start") if step[kind].entries]
    if not (maps and root["platforms"].sound and root["shell"].sound):
        return
    systems = [VirtualOS(str(node.value)) for node in root["platforms"].texts] or list(VirtualOS)
    dialects = {name: dialect_of(root["shell"][name].text or OS_TO_SHELL[name]) for name in systems}
    told: list[list[VirtualOS]] = []
    for node in maps:
        command = Command(dict.fromkeys(node.entries, ""))
        bare = [name for name in dialects if command.choose(dialects[name], name) is None]
        if bare and node.sound and bare not in told:
            told.append(bare)
            where = listed((f"{name} ({dialects[name]})" for name in bare), "and")
            served = ", ".join(name for name in dialects if name not in bare)
            narrower = f", or write 'platforms: [{served}]'" if served else ""
            message = f"this map has no command for {where}; add one or 'default'{narrower}"
            document.report(node.key or node, message)
