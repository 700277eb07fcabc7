"""Checks of `${{ name }}` and of the `values` that it expands."""

import re

from agent_shell_contract.fixture import BUILT_IN_NAMES, PLACEHOLDER
from agent_shell_contract.loader import limits, texts
from agent_shell_contract.loader.document import Document, Node
from agent_shell_contract.loader.wording import listed, shown, suggestion

# Our two commonest names with a brace or the dollar lost. `${probe}` is a shell's own variable.
_MISTYPED = re.compile(r"(?:\$\{\{|\$\{ |\{\{) ?(probe|workspace)\b(?: ?\}\}?)?")
_LIMIT = f"the limit of {limits.GENERATED_BYTES >> 20} MiB of generated text"


def check(document: Document) -> None:
    root = document.root
    sizes = dict.fromkeys(BUILT_IN_NAMES, 0)
    for name, value in root["values"].entries.items():
        if name in BUILT_IN_NAMES:
            document.refuse_key(value, f"'{name}' is a built-in name; give this value another")
        elif _size(value) > limits.GENERATED_BYTES:
            document.refuse_key(value, f"{shown(name)} passes {_LIMIT}; lower its 'times'")
        sizes[name] = _size(value)
    names_are_known = not root["values"].faulty
    total = 0
    for node in texts.expanded(root):
        text = node.text or ""
        if "{" not in text:
            continue
        before = total
        for found in PLACEHOLDER.finditer(text):
            name = found[1]
            total += sizes.get(name, 0)
            if name not in sizes and names_are_known:
                otherwise = f"define it under 'values', or use {listed(BUILT_IN_NAMES)}"
                cure = suggestion(name, sizes, otherwise)
                document.report(node, f"unknown name {shown(name)} in ${{{{ }}}}; {cure}", found[0])
        if before <= limits.GENERATED_BYTES < total:
            document.report(node, f"here the fixture's values pass {_LIMIT}; use fewer or smaller")
        if broken := _MISTYPED.search(PLACEHOLDER.sub("", text)):
            cure = f"write ${{{{ {broken[1]} }}}}"
            document.report(node, f"{shown(broken[0])} does not expand; {cure}", broken[0])


def _size(value: Node) -> int:
    return len((value["text"].text or "").encode()) * int(value["times"].number or 1)
