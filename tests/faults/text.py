"""Mistakes in decoding output, and in tidying it."""

import itertools
import re
from dataclasses import replace

from agent_shell_contract.protocol import Refused
from agent_shell_contract.runners.reference import capture
from faults.sound.references import Reference, patch


class _Decoding(Reference):
    def open(self, request):
        patch(capture, "_decode", lambda data, complete: self.decode(data))
        return super().open(request)


class DecodesStrictly(_Decoding):
    """Lets a UnicodeDecodeError take the place of the result."""

    def decode(self, data):
        try:
            return data.decode("utf-8")
        except UnicodeDecodeError as error:
            raise Refused(str(error)) from error


class DecodesToSurrogates(_Decoding):
    """Decodes with `surrogateescape`, which gives text that is not valid Unicode."""

    def decode(self, data):
        return data.decode("utf-8", "surrogateescape")


class FallsBackToLatin1(_Decoding):
    """Reads the whole output as Latin-1 when one byte is not UTF-8."""

    def decode(self, data):
        try:
            return data.decode("utf-8")
        except UnicodeDecodeError:
            return data.decode("latin-1")


class DecodesEachRead(Reference):
    """Decodes each chunk by itself, as it arrives."""

    def hello(self):
        add = capture.BoundedText.add
        patch(
            capture.BoundedText,
            "add",
            lambda kept, data: add(kept, data.decode("utf-8", "replace").encode()),
        )
        return super().hello()


class ReadsInTextMode(Reference):
    """Opens its pipes with universal newlines."""

    def text(self, text):
        return re.sub("\r\n?", "\n", text)


class EndsAtANul(Reference):
    """Passes the output through a C string."""

    def text(self, text):
        return text.partition("\0")[0]


class StripsTheOutput(Reference):
    """Calls `strip()` on the output."""

    def text(self, text):
        return text.strip()


class ReadsAScreen(Reference):
    """Takes the output from the rows of an 80-column screen."""

    def text(self, text):
        return re.sub("(.{80})(?=.)", "\\1\n", text)


class StripsEscapesGreedily(Reference):
    """Removes colour codes with a greedy pattern, which takes the text between them too."""

    def text(self, text):
        return re.sub(r"\x1b\[.*m", "", text)


class TakesEveryEscapeForAColour(Reference):
    """Removes all from an escape to the next letter, also where a link or a title begins."""

    def text(self, text):
        return re.sub(r"\x1b[^A-Za-z]*[A-Za-z]", "", text)


class CutsLinesAtACarriageReturn(Reference):
    """Keeps the first frame of a progress line, and not the last."""

    def text(self, text):
        return re.sub("\r.*", "", text)


class CollapsesRepeatedLines(Reference):
    """Drops a line that is the same as the one before, to save tokens."""

    def text(self, text):
        return "\n".join(line for line, _ in itertools.groupby(text.split("\n")))


class RemovesPromptLookalikes(Reference):
    """Takes a `$ ` at the start of a line for a prompt."""

    def text(self, text):
        return re.sub(r"(?m)^[$#%>] ", "", text)


class CountsTrimmingAsACut(Reference):
    """Marks the output as cut whenever it is shorter than what came, if only by a line break."""

    def result(self, result):
        shown = result.stdout.rstrip()
        return replace(result, stdout=shown, truncated=len(shown) < len(result.stdout))
