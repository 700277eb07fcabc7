"""Puts plain shell in place of each probe in a command, and leaves the rest as it is written."""

import re
import shlex
from collections.abc import Callable, Sequence

from agent_shell_contract.plain.quoting import NoPlainForm
from agent_shell_contract.shell_text import Placeholder, Script, Word


def without_probes(
    script: Script, translate: Callable[[Sequence[str]], str], fill: Callable[[Placeholder], str]
) -> str:
    """`translate` gets the words of one probe with their quotes, and `fill` other placeholders."""
    pieces: list[str] = []
    done = 0
    for call in script.calls:
        if call.start < done or not call.begins_command:
            raise NoPlainForm("the probe does not stand where a command begins")
        if any(word.substitutes or _is_cut(script, word) for word in call.words):
            raise NoPlainForm("only a shell can tell where the probe's words end")
        filled = {word: script.filled(fill, word.start, word.end) for word in call.words}
        text = translate([filled.pop(word) for word in call.arguments])
        if call.is_nested and re.search(r"""['"$\\]""", text):
            raise NoPlainForm("the probe stands inside quotes")
        text = " ".join([text, *filled.values()])
        # A line that is continued may be the fixture's subject.
        if "\\\n" in script.text[call.start : call.end]:
            text = text.replace(" ", " \\\n  ", 1)
        pieces += [script.filled(fill, done, call.start), text]
        done = call.end
    return "".join([*pieces, script.filled(fill, done)])


def _is_cut(script: Script, word: Word) -> bool:
    """Whether it has a quote that closes outside it, or never."""
    try:
        shlex.split(script.text[word.start : word.end])
    except ValueError:
        return True
    return False
