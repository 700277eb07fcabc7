"""Writes commands that can be pasted, although they hold nothing private.

In the place of each private value stands what a shell turns into it, such as `"$HOME"`.
"""

import contextlib
import itertools
import re
import shlex
from collections.abc import Iterable, Iterator

from agent_shell_contract.dialects import Dialect, quote

#: Text, and the names of the placeholders in it, by turns. It begins and ends with text.
Parts = list[str]

PRIVATE = re.compile(r"\$\{\{ (home|user|host|hidden|env\.[A-Za-z_]\w*) \}\}", re.ASCII)
_POSIX = {"home": "$HOME", "user": "$(id -un)", "host": "$(uname -n)"}
_POWERSHELL = {
    "home": "${HOME}",
    "user": "$([Environment]::UserName)",
    "host": "$([Net.Dns]::GetHostName())",
}
# After one of these, only a shell's own parser could say how a place is quoted.
_NESTING = re.compile(r"<<|`|\$[('{]|#|\\\Z|\$\Z")


def split(text: str) -> Parts:
    return PRIVATE.split(text)


def joined(parts: Parts) -> str:
    return "".join(f"${{{{ {part} }}}}" if at % 2 else part for at, part in enumerate(parts))


def line(words: Iterable[Parts], *, powershell: bool = False) -> str:
    """Quote the words of a command, in one line of printable characters."""
    numbers = itertools.count(1)
    return " ".join((_for_powershell if powershell else _for_posix)(w, numbers) for w in words)


def script(parts: Parts) -> str:
    """Write POSIX shell text that does what this did with its values in it, and can be printed."""
    if not "".join(parts).replace("\n", "").isprintable():
        return f"eval {line([parts])}"
    numbers, text, before = itertools.count(1), parts[0], parts[0]
    for name, after in zip(parts[1::2], parts[2::2], strict=True):
        if (mark := _open_quote(before)) is None:
            return f"eval {line([parts])}"
        # A pair of quotes with nothing between them is left out.
        text = text[:-1] if mark and _open_quote(before[:-1]) == "" else text + mark
        text += f'"{_expansion(name, numbers)}"'
        text += after[1:] if mark and after.startswith(mark) else mark + after
        before += f"x{after}"
    return text


def _open_quote(text: str) -> str | None:
    """The mark that would close the quotes in which the text ends: empty if there are none."""
    for mark in () if _NESTING.search(text) else ("", "'", '"'):
        with contextlib.suppress(ValueError):
            shlex.split(text + mark)
            return mark
    return None


def _expansion(name: str, numbers: Iterator[int]) -> str:
    if name == "hidden":  # The shell says which variable to set, and runs nothing without it.
        return f"${{SECRET_{next(numbers)}:?}}"
    return _POSIX.get(name) or f"${name.removeprefix('env.')}"


def _for_posix(parts: Parts, numbers: Iterator[int]) -> str:
    pieces = []
    for at, part in enumerate(parts):
        if at % 2:
            pieces.append(f'"{_expansion(part, numbers)}"')
        elif not part.isprintable():
            pieces.append("$'" + "".join(map(_escaped, part)) + "'")
        elif part:
            # zsh expands a word that begins with `=`, and no other.
            is_bare = quote(Dialect.SH, bare := part[0] + part[1:].replace("=", "")) == bare
            pieces.append(part if is_bare else quote(Dialect.SH, part))
    return "".join(pieces) or "''"


def _escaped(character: str) -> str:
    if character.isprintable():
        return "\\" * (character in "\\'") + character
    is_byte = "\udc80" <= character <= "\udcff"
    data = character.encode("utf-8", "surrogateescape" if is_byte else "replace")
    return {"\n": r"\n", "\t": r"\t"}.get(character) or "".join(f"\\{byte:03o}" for byte in data)


def _for_powershell(parts: Parts, numbers: Iterator[int]) -> str:
    if len(parts) == 1 and (word := parts[0]).isprintable():
        # PowerShell makes a list of `a,b`, and splits `-a.b` and `-a:b`.
        is_bare = quote(Dialect.SH, word) == word and not re.search(r",|^-.*[.:]", word)
        return word if is_bare else quote(Dialect.PWSH, word)
    pieces = []
    for at, part in enumerate(parts):
        if at % 2:
            name = f"SECRET_{next(numbers)}" if part == "hidden" else part.removeprefix("env.")
            pieces.append(_POWERSHELL.get(part) or f"${{env:{name}}}")
        else:
            escaped = re.sub('[`$"\u201c-\u201e]', r"`\g<0>", part)
            pieces += [c if c.isprintable() else f"$([char]{ord(c)})" for c in escaped]
    return f'"{"".join(pieces)}"'
