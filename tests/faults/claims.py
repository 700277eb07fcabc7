"""Mistakes of a runner that judges or tidies output by what it looks like."""

import json
from dataclasses import replace

from faults.sound.references import Reference


class ShowsOnlyTheScreen(Reference):
    """Returns the last 50 lines, as they stand on a terminal's screen."""

    def text(self, text):
        return "".join(text.splitlines(keepends=True)[-50:])


class TakesOtherScriptsForBinary(Reference):
    """Withholds output of some length in which most bytes are not ASCII."""

    def text(self, text):
        data = text.encode()
        is_binary = len(data) > 512 and sum(byte > 127 for byte in data) > len(data) / 2
        return "[binary output]" if is_binary else text


class ParsesJsonOutput(Reference):
    """Passes output that is valid JSON on as a value, and a false one as none."""

    def text(self, text):
        try:
            value = json.loads(text)
        except ValueError:
            return text
        return json.dumps(value) if value else ""


class RemovesTheEchoByItsText(Reference):
    """Drops every line of output that has the command's text in it."""

    def command(self, text):
        self.typed = text
        return text

    def text(self, text):
        return "".join(line for line in text.splitlines(True) if self.typed not in line)


class FailsOnTheWordError(Reference):
    """Reports a failure whenever the output has `Error:` in it."""

    def result(self, result):
        return replace(result, exit_code=result.exit_code or int("Error:" in result.stdout))
