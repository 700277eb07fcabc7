"""Text that is valid YAML, but that YAML did not read as it was typed."""

import re
from itertools import pairwise

from agent_shell_contract.loader import texts
from agent_shell_contract.loader.document import Document, Node
from agent_shell_contract.loader.wording import in_quotes, shown

_COMMENT = re.compile(r" +(#+)(\S?)")
_QUOTED = re.compile(r"""\\.|'[^']*'|"(?:\\.|[^"\\])*\"""")
# Formatters wrap text at 80 columns. A line broken well before that was broken on purpose.
_WRAPPED_PAST = 72


def check(document: Document) -> None:
    root = document.root
    prose = [root["title"], root["why"]]
    for step in root["steps"].items:
        prose.append(step["name"])
        for command in texts.commands(step):
            _check_command(document, command)
    generated = [value["text"] for value in root["values"].entries.values()]
    for node in (*prose, *generated, *texts.expanded(root)):
        if node.text and not node.style:
            comment = _COMMENT.match(document.text, node.end)
            if comment and comment[2]:
                _refuse_cut(document, node)


def _refuse_cut(document: Document, node: Node) -> None:
    rest = document.rest_of_line(node.end)
    document.refuse(
        node,
        f"YAML drops {shown(rest.strip())} as a comment; if it is one, put a space after the '#' "
        f"and no quote in it, and if not, {in_quotes(str(node.value) + rest)}",
    )


def _check_command(document: Document, node: Node) -> None:
    if node.style in ("|", ">"):
        return
    if not node.style and node.start in document.idle_anchors:
        cure = in_quotes(document.typed(node))
        document.refuse(node, f"YAML reads a leading '&' as an anchor, and drops it; {cure}")
    elif _joins_lines(document, node):
        document.refuse(
            node,
            "YAML joins the lines of this command with a space; "
            "write | after the key to keep them apart, or >- to join them",
        )
    elif not node.style and _COMMENT.match(document.text, node.end):
        # Outside its quotes, a shell drops ` # …` as YAML does.
        left_open = set(_QUOTED.sub("", str(node.value))) & set("'\"")
        if left_open & set(document.rest_of_line(node.end)):
            _refuse_cut(document, node)


def _joins_lines(document: Document, node: Node) -> bool:
    if "\n" not in document.typed(node):
        return False
    lines = document.text[document.text.rfind("\n", 0, node.start) + 1 : node.end].split("\n")
    for line, following in pairwise(lines):
        if not line.strip() or not following.strip():  # A blank line stands for a line break.
            continue
        if line.endswith("\\"):
            if node.style != '"':
                return True
        elif len(line) + len(following.split()[0]) < _WRAPPED_PAST:
            return True
    return False
