"""The bug report: Markdown that can be pasted into a GitHub issue as it is."""

from collections.abc import Iterator, Sequence

from agent_shell_contract.phrases import clipped
from agent_shell_contract.reports import wording
from agent_shell_contract.reports.markdown_text import block, code, commentary, link, prose, table
from agent_shell_contract.reports.text import one_line
from agent_shell_contract.results import Report, Result, Status

# GitHub takes 65,536 characters. Counting bytes is safe however it counts, and the rest is room
# for a few lines of the sender's own.
BUDGET = 62_000
# How many characters of each command and stream to show: the first that lets everything fit.
_EVIDENCE_LIMITS = (2400, 800, 240)
_CELL = 160


def render(report: Report) -> str:
    # What nobody expected comes first, so that it is the last to be left out.
    failures = sorted(
        (result for result in report.results if result.failing),
        key=lambda r: (r.expected, bool(r.follows), r.level != "must", r.id),
    )
    head = [*_head(report), *_overview(failures)]
    tail = list(_others(report))
    room = BUDGET - _size(head + tail)
    for limit in _EVIDENCE_LIMITS:
        sections = [_failure(report, result, limit) for result in failures]
        if _size(sections) <= room:
            break
    return "\n\n".join([*head, *_fitted(sections, room, "failures"), *tail]) + "\n"


def _size(parts: Sequence[str]) -> int:
    # A browser sends each newline as two bytes.
    return sum(len(part.encode()) + part.count("\n") + 4 for part in parts)


def _fitting(parts: Sequence[str], room: int) -> int:
    """How many of the first parts fit."""
    for count, part in enumerate(parts):
        room -= _size([part])
        if room < 0:
            return count
    return len(parts)


def _left_out(count: int, what: str) -> list[str]:
    return [f"Left out for length: {count} more {what}."] if count else []


def _fitted(parts: Sequence[str], room: int, what: str) -> list[str]:
    count = _fitting(parts, room)
    return [*parts[:count], *_left_out(len(parts) - count, what)]


def _head(report: Report) -> Iterator[str]:
    yield f"## Shell contract: {prose(report.adapter.runner, _CELL)}"
    yield f"**{wording.counts(report.results)}** in {report.seconds:.1f} s."
    yield from (f"> {caveat}" for caveat in wording.caveats(report))
    yield from _fitted(
        [f"Warning: {prose(w, 400)}" for w in report.warnings], BUDGET // 20, "warnings"
    )
    if report.stop_reason:
        yield f"It ended because {prose(report.stop_reason, 400)}"
    facts = [(label, one_line(text, 400)) for label, text in wording.setting(report)]
    yield block("\n".join(wording.columns(facts)))
    if problems := report.baseline_problems:
        yield "**The baseline is out of date.**"
        yield from _fitted([f"- {prose(p, 400)}" for p in problems], BUDGET // 10, "complaints")


def _overview(failures: Sequence[Result]) -> Iterator[str]:
    if not failures:
        return
    rows = [
        (
            code(result.id, _CELL),
            _verdict(result),
            prose(result.title, _CELL),
        )
        for result in failures
    ]
    count = _fitting([table(row, ()) for row in rows], BUDGET // 4)
    yield table(("Fixture", "Result", "The contract"), rows[:count])
    yield from _left_out(len(rows) - count, "rows")
    yield wording.PLACEHOLDERS


def _verdict(result: Result) -> str:
    remarks = wording.remarks(result)
    return result.status + (f" ({prose(', '.join(remarks), _CELL)})" if remarks else "")


def _failure(report: Report, result: Result, limit: int) -> str:
    parts = [
        f"### {code(result.id, _CELL)}: {_verdict(result)}",
        f"Contract: {prose(result.title, 400)}",
    ]
    if result.why:
        parts.append(f"Why it matters: {commentary(result.why, max(limit, 400))}")
    if result.message and wording.failed_step(result):
        parts.append(f"Reason: {code(result.message, 400)}")
    evidence = f"{one_line(result.file, 400)}\n{wording.transcript(result, limit)}".strip()
    parts.append(block(clipped(evidence, 4 * limit)))
    if result.issues:
        links = (link(url) for url in result.issues[:10] if len(url) <= 400)
        parts.append(f"Related reports: {', '.join(links)}")
    parts += ["To see it again:", block(one_line(wording.again(report, result), 2000), "sh")]
    return "\n\n".join(parts)


def _others(report: Report) -> Iterator[str]:
    """The fixtures that did not fail, folded away."""
    for status in (Status.UNSUPPORTED, Status.SKIP, Status.PASS):
        lines = [
            f"- {code(result.id, _CELL)} {prose(result.message, _CELL)}".rstrip()
            for result in report.results
            if result.status is status
        ]
        if lines:
            count = _fitting(lines, BUDGET // 8)
            yield f"<details><summary>{len(lines)} {status}</summary>"
            yield "\n".join(lines[:count])
            yield from _left_out(len(lines) - count, "fixtures")
            yield "</details>"
