"""Builds HTML in which any text stays text."""

from collections.abc import Iterable
from html import escape

from agent_shell_contract.reports.text import printable

_VOID = ("meta", "input")
# Each of these ends a line, so that a diff of the page shows what changed and little else.
_BLOCKS = {
    "meta", "title", "head", "section", "h1", "h2", "h3", "p", "ul", "li", "dd", "pre",
    "tr", "th", "td", "template", "label", "option",
}  # fmt: skip


class Markup(str):
    """Text that is HTML already. Any other text is escaped on its way into a tag."""


Content = str | Iterable["Content"]


def tag(name: str, /, *content: Content, **attributes: str | None) -> Markup:
    """An attribute's `_` is written as `-`, and one that is None is left out."""
    pairs = (
        f' {key.rstrip("_").replace("_", "-")}="{escape(printable(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    end = "" if name in _VOID else f"{_joined(content)}</{name}>"
    return Markup(f"<{name}{''.join(pairs)}>{end}" + "\n" * (name in _BLOCKS))


def facts(pairs: Iterable[tuple[str, str]]) -> Markup:
    return tag("dl", ((tag("dt", label), tag("dd", text)) for label, text in pairs))


def _joined(content: Content) -> str:
    if isinstance(content, Markup):
        return content
    if isinstance(content, str):
        return escape(printable(content), quote=False)
    return "".join(map(_joined, content))
