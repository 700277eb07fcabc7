"""Any text as a word of a POSIX shell, in a form that survives being printed and pasted."""

import re

_BARE = re.compile(r"[A-Za-z0-9_/.,:+][A-Za-z0-9_/.,:+-]*")
_ESCAPES = {"\n": r"\n", "\r": r"\r", "\t": r"\t", "%": "%%"}


class NoPlainForm(Exception):
    """Plain shell would not do what the fixture does. The message says what stands in the way."""


def is_bare(text: str) -> bool:
    return bool(_BARE.fullmatch(text))


def word(text: str) -> str:
    """Quote it in the way that needs the fewest escapes, since scripts are nested."""
    if is_bare(text):
        return text
    if "'" in text and not re.search(r'[!$`"\\]', text):
        return f'"{text}"'
    return "'" + text.replace("'", r"'\''") + "'"


def inner_word(text: str) -> str:
    """Quote it for a script that will itself stand in single quotes."""
    return text if is_bare(text) else '"' + re.sub(r'[$`"\\]', r"\\\g<0>", text) + '"'


def printf_format(data: bytes) -> str:
    """Return a format that prints these bytes. It can stand in quotes of either kind."""
    pieces = []
    for character in data.decode("utf-8", "surrogateescape"):
        if character in _ESCAPES:
            pieces.append(_ESCAPES[character])
        elif (
            character.isprintable() and character not in "'\"`$\\!" and (pieces or character != "-")
        ):
            pieces.append(character)
        else:
            pieces += [f"\\{byte:03o}" for byte in character.encode("utf-8", "surrogateescape")]
    return "".join(pieces)
