"""Text of which YAML has taken the end for a comment."""

import re

from agent_shell_contract.loader.reader.document import Document, Node
from agent_shell_contract.phrases import in_quotes, shown

COMMENT = re.compile(r" +(#+)(\S?)")


def check_cut(document: Document, node: Node) -> None:
    """Refuse plain text before a `#word`, which is seldom meant as a comment."""
    if node.text and not node.style:
        comment = COMMENT.match(document.text, node.end)
        if comment and comment[2]:
            refuse_cut(document, node)


def refuse_cut(document: Document, node: Node) -> None:
    rest = document.rest_of_line(node.end)
    document.refuse(
        node,
        f"YAML drops {shown(rest.strip())} as a comment; if it is one, put a space after the '#' "
        f"and no quote in it, and if not, {in_quotes(str(node.value) + rest)}",
    )
