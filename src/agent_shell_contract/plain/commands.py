"""Puts plain shell in place of each probe in a command, and leaves the rest as it is written."""

import re
import shlex
from collections.abc import Callable, Sequence

from agent_shell_contract.plain.quoting import NoPlainForm

_PROBE = re.compile(r"\$\{\{\s*probe\s*\}\}")
_WORD = r"""(?:\$\{\{[^{}]*\}\}|[^\s'"`\\;&|<>()]|\\[^\n]|'[^']*'|"(?:[^"\\]|\\.)*")++"""
_BLANKS = r"(?:[ \t]|\\\n)*+"
_TOKEN = re.compile(
    rf"{_BLANKS}(?:(?P<redirection>\d*(?:<<-?|>>|[<>])&?[ \t]*{_WORD})|(?!#)(?P<word>{_WORD}))"
)
_END = re.compile(rf"{_BLANKS}(?:[\n;|)#]|&(?!>)|\Z)")
# Between the quotes of, say, `sh -c '…'`.
_QUOTED_WORDS = re.compile(r"""(?:[ \t]+[\w./-]+)*+(?=[ \t]*[;&|)'"])""")
# What may stand before a program that is run with just the words that follow it.
_COMMAND_START = re.compile(
    r"""(?:\A|[\n;&|({)]|(?<=\s)-\w*c\ ['"])[ \t]*
        (?:(?:if|then|else|elif|do|while|until|!|nohup|exec|env|nice|setsid|timeout\ \d+
            |\w+=(?:[^\s'";&|]|'[^']*'|"[^"]*")*+)[ \t]+)*\Z""",
    re.VERBOSE,
)
_HERE_DOCUMENT = re.compile(
    r"""<<-?[ \t]*['"]?([\w-]+)['"]?.*\n(?s:.*?)(?:^\t*\1$|(?P<open>\Z))""", re.M
)
_LOOK_BACK = 400


def without_probes(command: str, translate: Callable[[Sequence[str]], str]) -> str:
    """`translate` gets the words of one probe, each with its quotes."""
    pieces: list[str] = []
    done = 0
    for found in _PROBE.finditer(command):
        before = command[: found.start()]
        if found.start() < done or not _COMMAND_START.search(before, len(before) - _LOOK_BACK):
            raise NoPlainForm("the probe does not stand where a command begins")
        read = _in_quotes if _is_quoted(before) else _in_the_open
        text, end = read(command, found.end(), translate)
        pieces += [before[done:], text]
        done = end
    return "".join([*pieces, command[done:]])


def _is_quoted(before: str) -> bool:
    if any(found["open"] is not None for found in _HERE_DOCUMENT.finditer(before)):
        return True
    try:
        shlex.split(_HERE_DOCUMENT.sub("", before), comments=True)
    except ValueError:
        return True
    return False


def _in_the_open(
    command: str, at: int, translate: Callable[[Sequence[str]], str]
) -> tuple[str, int]:
    words: list[str] = []
    redirections: list[str] = []
    continued = False
    while token := _TOKEN.match(command, at):
        at, continued = token.end(), continued or token[0].lstrip(" \t").startswith("\\\n")
        words += filter(None, [token["word"]])
        redirections += filter(None, [token["redirection"]])
    if not _END.match(command, at):
        raise NoPlainForm("only a shell can tell where the probe's words end")
    text = " ".join([translate(words), *redirections])
    # A line that is continued may be the fixture's subject.
    return text.replace(" ", " \\\n  ", 1) if continued else text, at


def _in_quotes(command: str, at: int, translate: Callable[[Sequence[str]], str]) -> tuple[str, int]:
    found = _QUOTED_WORDS.match(command, at)
    if not found or re.search(r"""['"$\\]""", text := translate(found[0].split())):
        raise NoPlainForm("the probe stands inside quotes")
    return text, found.end()
