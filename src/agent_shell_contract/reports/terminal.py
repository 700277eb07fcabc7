"""Shows a run on the terminal as it goes."""

import os
import sys
from collections.abc import Iterable, Sequence
from typing import TextIO

from agent_shell_contract.reports import wording
from agent_shell_contract.reports.text import one_line
from agent_shell_contract.results import Report, Result, Status

_COLOURS = {
    Status.PASS: "32",
    Status.FAIL: "1;31",
    Status.SKIP: "2",
    Status.UNSUPPORTED: "2",
    Status.ERROR: "1;35",
}
_KNOWN_COLOUR = "33"
_INDENT = " " * 6
# Up to this many results, the failures are still on the screen when the run ends.
_SCREENFUL = 5


class Screen:
    """A stream that takes any text, whatever its encoding, and colour if it is a terminal."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        # The classic Windows console prints escape sequences as they are, and sets neither name.
        capable = sys.platform != "win32" or "WT_SESSION" in os.environ or "TERM" in os.environ
        wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        self._colour = capable and wanted and stream.isatty()

    def paint(self, text: str, status: Status, *, known: bool = False) -> str:
        code = _KNOWN_COLOUR if known else _COLOURS[status]
        return f"\x1b[{code}m{text}\x1b[0m" if self._colour else text

    def write(self, lines: Iterable[str]) -> None:
        encoding = getattr(self._stream, "encoding", None) or "utf-8"
        text = "".join(f"{line}\n" for line in lines)
        if not encoding.lower().startswith("utf"):
            text = text.replace("…", "...")
        self._stream.write(text.encode(encoding, "backslashreplace").decode(encoding))
        self._stream.flush()


class Terminal:
    """Call `begin`, then `result` for each as it comes, then `end`."""

    def __init__(self, stream: TextIO, *, verbose: bool) -> None:
        self._screen = Screen(stream)
        self._verbose = verbose
        self._report: Report

    def begin(self, report: Report) -> None:
        self._report = report
        shown = {"runner", "layer", "mode", "adapter", "options", "timeouts", "shell", "time scale"}
        facts = [fact for fact in wording.setting(report) if self._verbose or fact[0] in shown]
        self._screen.write([*wording.columns(facts), *_warnings(report), ""])

    def result(self, result: Result) -> None:
        label = self._screen.paint(result.status.upper(), result.status, known=result.expected)
        head = f"{label}{' ' * max(1, 6 - len(result.status))}{one_line(result.id)}"
        unrun = result.status in (Status.SKIP, Status.UNSUPPORTED)
        head += f"  {one_line(result.message if unrun and result.message else result.title)}"
        if remarks := wording.remarks(result):
            head += f"  ({one_line(', '.join(remarks))})"
        self._screen.write([head, *(_INDENT + line for line in self._details(result))])

    def _details(self, result: Result) -> list[str]:
        lines: list[str] = []
        facts: list[wording.Fact] = []
        if result.failing and (self._verbose or not result.expected):
            if place := wording.place(result):
                lines.append(one_line(place))
            if not self._verbose:
                step = wording.failed_step(result)
                # What `saw` already names need not be said twice.
                said = step is not None and all(f"pid {s.pid}" in step.saw for s in step.survivors)
                facts = [f for f in wording.mismatch(result) if not (said and f[0] == "survived")]
            facts.append(("again", wording.again(self._report, result)))
        if self._verbose and (result.steps or result.failing):
            lines += wording.transcript(result).splitlines()
        if result.workspace:
            facts.append(("kept", result.workspace))
        return lines + wording.columns(facts)

    def end(self, report: Report) -> None:
        lines = [""]
        unexpected = [r for r in report.results if r.unexpected]
        if unexpected and len(report.results) > _SCREENFUL:
            lines += [*self._recap(unexpected), ""]
        if report.baseline_problems:
            lines.append(self._screen.paint("The baseline is out of date:", Status.FAIL))
            lines += [f"  {one_line(problem)}" for problem in report.baseline_problems]
            lines += ["If this is as it should be, run again with --update-baseline.", ""]
        if len(report.results) > _SCREENFUL:
            lines += _warnings(report)
        lines += wording.caveats(report)
        if report.stop_reason:
            lines.append(f"It ended because {one_line(report.stop_reason)}")
        total = f"{wording.counts(report.results)} in {report.seconds:.1f} s"
        total += " (partial)" if report.partial else ""
        self._screen.write(
            [*lines, self._screen.paint(total, Status.PASS if report.ok else Status.FAIL)]
        )

    def _recap(self, results: Sequence[Result]) -> list[str]:
        # Imported here: it takes 60 ms, which a run that passes need not pay.
        from tabulate import tabulate

        rows = [
            (
                self._screen.paint(r.status, r.status),
                *map(one_line, (r.level, r.id, r.follows or "")),
            )
            for r in sorted(results, key=lambda r: (r.follows or r.id, bool(r.follows)))
        ]
        headers = ("status", "level", "fixture", "may follow from")
        width = 4 if any(result.follows for result in results) else 3
        table = tabulate([row[:width] for row in rows], headers[:width], disable_numparse=True)
        return table.split("\n")


def _warnings(report: Report) -> list[str]:
    return wording.columns([("warning", one_line(text)) for text in report.warnings])
