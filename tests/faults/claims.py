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


class CountsTheLastLineBreakAsALine(Reference):
    """Keeps 100 lines, of which one is the nothing after the last line break."""

    def result(self, result):
        is_cut = result.truncated or len(result.stdout.splitlines()) > 100
        kept = "\n".join(result.stdout.split("\n")[-100:])
        return replace(result, stdout=kept, truncated=is_cut)


class KeepsOnlyWholeLines(Reference):
    """Keeps the lines that fit into its limit, which may be none."""

    def result(self, result):
        if len(result.stdout) <= 50_000:
            return result
        return replace(result, stdout=result.stdout[:50_000].rpartition("\n")[0], truncated=True)


class LeavesAMarkerAfterATimeout(Reference):
    """Does not read the end marker of a command that timed out, so the next result has it."""

    unread = ""

    def result(self, result):
        stale, self.unread = self.unread, "__END__130\n" * result.timed_out
        return replace(result, stdout=stale + result.stdout)


class LosesItsMarkerWithTheScreen(Reference):
    """Finds a command's output after a marker on the screen, which clearing takes away."""

    def text(self, text):
        return "" if "\x1b[2J" in text else text
