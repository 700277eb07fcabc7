"""Reads the probe's invocations out of shell text, as far as they can be read without a shell.

Whatever a shell might read differently ends the reading, so that no valid command is refused.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from agent_shell_contract import probe
from agent_shell_contract.fixture import PLACEHOLDER
from agent_shell_contract.loader.wording import shown, suggestion

# Stands for one word whose text only the shell knows.
_OPAQUE = "\0"
_BARE = r"""[^\s'"`$\\;&|<>(){}\[\]*?~!%^#,@\0]++"""
_ENDS_WORD = r"(?=[\s;&|<>)]|\Z)"
_TOKEN = re.compile(
    rf"""(?:[ \t]|[\\`^]\n){{0,200}}(?:
        (?P<redirection>(?:\d{{1,3}}|&)?(?:<<-|>>|<<<?|[<>])&?)
            [ \t]*(?:{_BARE}|'[\w./-]*'|"[\w./-]*"){_ENDS_WORD}
      | (?P<end>[\r\n;|)\#]|&(?!>)|\Z)
      | (?P<quote>['"]?)(?P<word>{_BARE})(?P=quote){_ENDS_WORD}
      | (?P<last>{_BARE})(?P<closing>['"]){_ENDS_WORD}
      | (?P<opaque>'[^'\n]+'|"[^"\\`@\n]+"|\$\{{\{{[ ]workspace[ ]\}}\}}(?:{_BARE})?){_ENDS_WORD}
    )""",
    re.VERBOSE,
)
# In the words before a placeholder: it is only printed, or more words will be added to it.
_NOT_RUN = re.compile(r"(?:^|\s)(?:#|(?:echo|printf|write-output|rem)\s)", re.IGNORECASE)
_EXTENDED = re.compile(r"xargs|parallel|alias|set --|=\(|=['\"]?$")
_LOOK_BACK = 200
_MOST_WORDS = 500


@dataclass(frozen=True)
class Call:
    words: tuple[str, ...]
    # False when more words may follow than could be read.
    whole: bool

    @property
    def literal(self) -> bool:
        return self.whole and _OPAQUE not in self.words

    def awaited(self) -> list[str]:
        """Name the witnesses that a faultless invocation is sure to wait for."""
        return list(_awaited(self.words)) if self.literal else []

    def fault(self) -> tuple[str, str] | None:
        """Return the word at fault and a message, if the probe is sure to refuse these words."""
        try:
            probe.parse(self.words)
        except probe.BadWords as error:
            message = str(error)
            cut_short = error.word in probe.VERBS and " needs " in message
            if error.word == _OPAQUE or (cut_short and not self.literal):
                return None
            if message.startswith("unknown"):
                otherwise = "'asc probe --help' lists the verbs, and text with spaces needs quotes"
                cure = suggestion(error.word, [*probe.VERBS, "end"], otherwise)
                return error.word, f"unknown probe verb {shown(error.word)}; {cure}"
            return error.word, message[:300]
        return None


def _awaited(words: Sequence[str]) -> Iterator[str]:
    for verb, arguments, body in probe.parse(words) if "await" in words else ():
        yield from arguments if verb == "await" else _awaited(body)


def find(text: str, continued: bool = False) -> Iterator[Call]:
    """Yield each invocation. With `continued`, more text may follow this, as with `send`."""
    if continued:
        text += _OPAQUE
    for found in PLACEHOLDER.finditer(text):
        if found[1] != "probe":
            continue
        line = text[max(0, found.start() - _LOOK_BACK) : found.start()].rpartition("\n")[2]
        before = re.split(r"[;&|]", line)[-1]
        if _NOT_RUN.search(before) or text[found.end() : found.end() + 1].strip():
            yield Call((), whole=False)
            continue
        call = _read(text, found.end(), line)
        yield Call(call.words, whole=False) if _EXTENDED.search(before) else call


def _read(text: str, at: int, line: str) -> Call:
    words: list[str] = []
    while len(words) < _MOST_WORDS and (token := _TOKEN.match(text, at)):
        at = token.end()
        if token["end"] is not None:
            return Call(tuple(words), whole=True)
        if token["last"]:
            # The word before the quote that closes, say, `sh -c '…'`.
            if line.count(token["closing"]) % 2:
                words.append(token["last"])
            break
        if not token["redirection"]:
            words.append(token["word"] or _OPAQUE)
    return Call(tuple(words), whole=False)
