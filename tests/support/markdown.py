"""Reads Markdown as GitHub does, to see what in it would be more than text."""

import re

from markdown_it import MarkdownIt

# What GitHub makes a mention, a reference, a link, an emoji or a formula of, outside code.
_LIVE_ON_GITHUB = re.compile(r"(?i)@|#\d|\bgh-\d|www\.|://|:\w+:|\$")
_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def tokens(text):
    return [each for token in _PARSER.parse(text) for each in (token, *(token.children or ()))]


def structure(text):
    """The elements of a document, without its text and code spans."""
    return [token.type for token in tokens(text) if token.type not in ("text", "code_inline")]


def live_text(text):
    return [
        t.content for t in tokens(text) if t.type == "text" and _LIVE_ON_GITHUB.search(t.content)
    ]


def words(text):
    """What a reader sees of paragraphs and tables."""
    return "".join(t.content for t in tokens(text) if t.type in ("text", "code_inline"))
