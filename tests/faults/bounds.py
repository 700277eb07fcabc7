"""Mistakes in limiting long output."""

import sys
import time
from dataclasses import replace

from agent_shell_contract.runners.reference import capture
from faults.sound.references import Reference, patch

CAP = 30_000


class KeepsAllOutput(Reference):
    """Has no cap."""

    def hello(self):
        patch(capture, "KEPT_AT_EACH_END", sys.maxsize)
        return super().hello()


class _CutsAtTheEnd(KeepsAllOutput):
    def result(self, result):
        stdout, stderr = self.cut(result.stdout), self.cut(result.stderr)
        truncated = (stdout, stderr) != (result.stdout, result.stderr)
        return replace(result, stdout=stdout, stderr=stderr, truncated=truncated)

    def cut(self, text):
        return text[-CAP:]


class CutsAfterCollecting(_CutsAtTheEnd):
    """Holds all of the output in memory, and cuts it when the command has ended."""


class CollectsSlowly(Reference):
    """Keeps a whole log beside its bounded result, and takes in only ten megabytes a second."""

    def hello(self):
        add = capture.BoundedText.add

        def add_slowly(kept, data):
            self.due += len(data) / 10_000_000
            time.sleep(max(0, self.due - time.monotonic()))
            self.log.append(data)
            add(kept, data)

        patch(capture.BoundedText, "add", add_slowly)
        return super().hello()

    def request(self, request):
        self.due, self.log = time.monotonic(), []
        return request


class CapsByLines(_CutsAtTheEnd):
    """Keeps the last 2,000 lines, however long they are."""

    def cut(self, text):
        return "\n".join(text.rsplit("\n", 2000)[-2000:])


class CapsOnlyStdout(_CutsAtTheEnd):
    """Forgets that stderr can be long too."""

    def result(self, result):
        return replace(super().result(replace(result, stderr="")), stderr=result.stderr)


class KeepsOnlyTheStart(_CutsAtTheEnd):
    """Drops everything after its cap."""

    def cut(self, text):
        return text[:CAP]


class CutsAFailureTwice(_CutsAtTheEnd):
    """Keeps the start of a failure's output, and then shows both ends of that, with a count."""

    def result(self, result):
        self.failed = bool(result.exit_code)
        return super().result(result)

    def cut(self, text):
        if not self.failed or len(text) <= CAP:
            return super().cut(text)
        return f"{text[:5000]}\n[{CAP - 10_000} characters truncated]\n{text[CAP - 5000 : CAP]}"


class KeepsTheStartOfTheEnd(_CutsAtTheEnd):
    """Keeps the end in its buffer, of which another layer shows the start."""

    def cut(self, text):
        return text[-6 * CAP :][:CAP]


class CutsByBytes(_CutsAtTheEnd):
    """Cuts at a byte, and decodes what is left."""

    def cut(self, text):
        return text.encode()[-CAP:].decode("utf-8", "replace")


class CutsByCodeUnits(_CutsAtTheEnd):
    """Cuts as JavaScript's `slice` does, between the halves of a surrogate pair."""

    def cut(self, text):
        return text.encode("utf-16-le")[-2 * CAP :].decode("utf-16-le", "surrogatepass")


class CutsSilently(KeepsAllOutput):
    """Cuts long output and does not say so."""

    def text(self, text):
        return text[-CAP:]


class MarksOnlyACutOfStdout(CutsSilently):
    """Cuts both streams, and sets its flag from stdout alone."""

    def result(self, result):
        return replace(result, truncated=len(result.stdout) == CAP)


class NeverClearsTheCutMark(Reference):
    """Keeps its `truncated` flag from one call to the next."""

    truncated = False

    def result(self, result):
        self.truncated |= result.truncated
        return replace(result, truncated=self.truncated)
