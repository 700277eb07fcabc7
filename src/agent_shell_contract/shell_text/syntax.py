"""The little of each shell's syntax that decides where a word ends and what stands in quotes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from agent_shell_contract.dialects import Dialect, Quotes
from agent_shell_contract.shell_text.records import PLACEHOLDER

PLACEHOLDER_AND_TAIL = re.compile(PLACEHOLDER.pattern + r"((?:/[\w.-]+)*)")
COMMAND_END = re.compile(r"[\r\n;|)]|&(?!>)|\Z")
WORD_END = re.compile(r"[\s;&|<>)]|\Z")
REDIRECTION = re.compile(r"(?:\d{1,3}|&)?(<<<|<<-?|>>|>\||[<>])(?!\()&?[ \t]*")
# Not a number, which would be the shift in `$((1<<2))`.
DELIMITER = re.compile(r"""(['"\\]?)([^\d$'"][^$'"]*)['"]?""")
#: What may stand before a program that is run with just the words that follow it.
PREFIX = re.compile(
    r"if|then|else|elif|do|while|until|!|nohup|exec|env|nice|setsid|timeout|\d+|\w+=.*", re.S
)
_SHELL = r"\b(?P<shell>(?:ba|da|k|z)?sh|SHELL|pwsh|powershell|cmd)\b"
#: The words before quoted text that a shell will read as a script.
BEFORE_SCRIPT = re.compile(
    rf"(?:{_SHELL}.*\s(?:-\w*c|(?i:-Command|/c))(?:\s+--)?"
    r"|\b(?:eval|Invoke-Expression)(?:\s.*)?|\b(?:trap|alias))\s+\Z"
)
#: In the command that is given a here-document, as in `sh <<END` or `cat >a.sh <<END`.
TAKES_SCRIPT = re.compile(_SHELL)


@dataclass(frozen=True)
class Syntax:
    blanks: re.Pattern[str]
    comment: re.Pattern[str]
    #: One piece of a word, and one of text in double quotes. The name of a group says what it is.
    piece: re.Pattern[str]
    quoted_piece: re.Pattern[str]
    #: By the name of a group.
    quotes: Mapping[str, Quotes]


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.S | re.ASCII)


_PLACEHOLDER = f"(?P<placeholder>{PLACEHOLDER_AND_TAIL.pattern})"
_LETTERS = r"[\w./=-]+"
_OTHER = r"[^\s;&|<>)]"
_BACKTICKS = r"`(?P<backticks>(?:[^`\\]|\\.)*+)`"
_DOUBLE = r'(?P<double>")'

SYNTAX = {
    Dialect.SH: Syntax(
        blanks=_any_of(r"(?:[^\S\r\n]|\\\n)*+"),
        comment=_any_of(r"#[^\n]*"),
        piece=_any_of(
            _LETTERS,
            _PLACEHOLDER,
            r"\\\0*[^$]",
            r"\\(?!\$\{\{)\$",
            r"(?P<parentheses>[<>]?\()",
            r"'(?P<single>[^']*+)'",
            r"\$'(?P<dollar>(?:[^'\\]|\\.)*+)'",
            _BACKTICKS,
            _DOUBLE,
            _OTHER,
        ),
        quoted_piece=_any_of(r"\\\0*.", r"(?P<parentheses>\$\()", _BACKTICKS, r'[^"\\$`]+', "."),
        quotes={
            "single": Quotes.SINGLE,
            "double": Quotes.DOUBLE,
            "dollar": Quotes.DOLLAR,
            "backticks": Quotes.EXPANDING,
        },
    ),
    Dialect.PWSH: Syntax(
        blanks=_any_of(r"(?:[^\S\r\n]|`\n)*+"),
        comment=_any_of(r"#[^\n]*"),
        piece=_any_of(
            _LETTERS,
            _PLACEHOLDER,
            r"`[^$]",
            r"(?P<parentheses>\()",
            r"@'\n(?P<here>.*?)(?:\n'@|\Z)",
            r"'(?P<single>(?:[^']|'')*+)'",
            _DOUBLE,
            _OTHER,
        ),
        quoted_piece=_any_of(r'`.|""', r"(?P<parentheses>\$\()", r'[^"`$]+', "."),
        quotes={"single": Quotes.PWSH_SINGLE, "double": Quotes.PWSH_DOUBLE, "here": Quotes.NONE},
    ),
    Dialect.CMD: Syntax(
        blanks=_any_of(r"(?:[^\S\r\n]|\^\n)*+"),
        comment=_any_of(r"::[^\n]*"),
        piece=_any_of(_LETTERS, _PLACEHOLDER, r"\^[^$]", r"(?P<parentheses>\()", _DOUBLE, _OTHER),
        quoted_piece=_any_of(r'[^"]+', "."),
        quotes={"double": Quotes.NONE},
    ),
}
