"""Makes text from a runner or a fixture safe to show."""

import re

# Controls but the newline; marks that reorder or hide text; what UTF-8 and XML cannot hold.
_HIDDEN = re.compile(
    r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f\ufeff"
    r"\ud800-\udfff\ufffe\uffff\U000e0000-\U000e007f]+"
)
_URL = re.compile(r"https?://[A-Za-z0-9.-]+(?::\d+)?(?:[/?#][A-Za-z0-9._~/?#=%+:-]*)?")


def printable(text: str) -> str:
    """Show as a visible escape each character that a terminal or a page would act on or hide."""
    return _HIDDEN.sub(lambda found: found[0].encode("unicode_escape").decode("ascii"), text)


def one_line(text: str, limit: int | None = None) -> str:
    """Like `printable`, with newlines escaped too, and the end cut off past `limit` characters."""
    line = printable(text).replace("\n", "\\n")
    return line if limit is None or len(line) <= limit else line[: limit - 1] + "…"


def is_web_address(text: str) -> bool:
    """Whether this may become a link: http or https, with nothing that a format would act on."""
    return bool(_URL.fullmatch(text))
