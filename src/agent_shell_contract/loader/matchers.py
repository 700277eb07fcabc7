"""Checks of expectations: a regular expression that is none, and a check that decides nothing."""

import re
import warnings

from agent_shell_contract.fixture import PLACEHOLDER
from agent_shell_contract.loader import texts
from agent_shell_contract.loader.document import Document, Node
from agent_shell_contract.loader.wording import shown

# Optional single characters, with one anchor at most. The pattern itself is never tried on a text,
# as that can take for ever.
_OPTIONAL = r"(?:(?:\\[^AbBZ]|\[[^\]\\]+\]|[^\\()\[\]{}|^$*+?])[*?]\??)*"
_MATCHES_ANYTHING = re.compile(rf"(?:\(\?[ims]+\))?(?:\^?{_OPTIONAL}|{_OPTIONAL}\$)|\|.*|.*[^\\]\|")


def check(document: Document) -> None:
    for step in document.root["steps"].items:
        if "wait" in step.entries and step["expect"].value == {}:
            document.refuse(step["expect"], "'expect' is empty, so it cannot fail; remove it")
        for expect in texts.expectations(step["expect"]):
            _check_expect(document, expect)
        for matcher in texts.matchers(step):
            _check_matcher(document, matcher)


def _check_expect(document: Document, expect: Node) -> None:
    choices = expect["any_of"].items
    # An empty choice stands for any ordinary result, which says something only beside these two.
    if not any(
        key in other.entries
        for choice in choices
        for other in texts.expectations(choice)
        for key in ("refused", "timed_out")
    ):
        for choice in choices:
            if choice.value == {}:
                document.refuse(choice, "this choice is empty, so 'any_of' cannot fail; remove it")
    _check_range(document, expect, "not_before", "within")
    if expect["refused"].value is True:
        for key in ("exit_code", "signal", "stdout", "stderr", "output"):
            if key in expect.entries:
                message = f"a refusal has no '{key}'; to allow either, put each under 'any_of'"
                document.refuse_key(expect[key], message)
                break


def _check_range(document: Document, parent: Node, lower: str, upper: str) -> None:
    least, most = parent[lower].number, parent[upper].number
    if least is not None and most is not None and least > most:
        document.refuse(parent[lower], f"'{lower}' is above '{upper}', so this cannot pass")


def _check_matcher(document: Document, matcher: Node) -> None:
    if list(matcher.entries) == ["raw"]:
        document.refuse(matcher, "'raw' alone cannot fail; add a check such as 'equals'")
    if matcher["matches"].text:
        _check_pattern(document, matcher["matches"])
    _check_range(document, matcher, "min_bytes", "max_bytes")
    own = [matcher] if matcher.text else []
    wanted, unwanted = (
        own + matcher["equals"].texts + matcher["contains"].texts,
        matcher["lacks"].texts,
    )
    needed = {node.value for node in wanted}
    for node in unwanted:
        if node.value in needed:
            text = shown(str(node.value))
            document.refuse(node, f"no text both has and lacks {text}; remove one of the two")
    if matcher.sound and matcher["raw"].value is not True:
        cure = "add 'raw: true'" + (", with the text under 'equals'" if own else "")
        for nodes, piece, change in (
            (wanted + unwanted, "\x1b[", "terminal escape sequences are dropped"),
            (unwanted, "\r\n", "CRLF becomes LF"),
        ):
            for node in nodes:
                if piece in str(node.value):
                    document.refuse(node, f"this is never found, as {change} first; {cure}")


def _check_pattern(document: Document, node: Node) -> None:
    pattern = PLACEHOLDER.sub("xx", str(node.value))
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Of what a later Python may read differently.
            re.compile(pattern)
    except (re.error, OverflowError, RecursionError, ValueError) as error:
        reason = (
            "it is nested too deeply" if isinstance(error, RecursionError) else str(error)[:100]
        )
        document.refuse(
            node,
            f"'matches' is not a regular expression: {reason}; "
            "put \\ before a special character, or use 'contains'",
        )
    else:
        if len(pattern) < 200 and _MATCHES_ANYTHING.fullmatch(pattern):
            document.refuse(node, f"{shown(pattern)} matches any text, so it cannot fail")
