"""The gate: a file of known failures, against which a run is as expected or not."""

import os
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from typing import Self

from agent_shell_contract.baseline import document
from agent_shell_contract.baseline.document import Entry
from agent_shell_contract.baseline.editor import Editor
from agent_shell_contract.errors import UsageError
from agent_shell_contract.loader.reader.compose import scalar
from agent_shell_contract.phrases import shown, suggestion
from agent_shell_contract.records.results import Report, Result, Status
from agent_shell_contract.reports import wording
from agent_shell_contract.reports.text import one_line

# Each takes a search through all ids.
_MOST_SUGGESTIONS = 20


class Baseline:
    def __init__(self, path: str, data: bytes | None = None, blank_ok: bool = False) -> None:
        self.path = path
        self._document = document.read(path, data, blank_ok)
        self._features = document.features(self._document)
        self._entries = document.entries(self._document)

    @classmethod
    def read(cls, path: str | os.PathLike[str], missing_ok: bool = False) -> Self:
        name = os.fspath(path)
        if os.path.exists(name):
            return cls(name, blank_ok=missing_ok)
        if missing_ok:
            return cls(name, b"", blank_ok=True)
        raise UsageError(f"{name}: cannot read the baseline: no such file; {document.CREATE}")

    def mark(self, result: Result, os_name: str) -> Result:
        """Set `expected`. A listed `fail` excuses no `error`, which is not a verdict at all."""
        entry = self._entry(result, os_name)
        return replace(result, expected=entry is not None and entry.status is result.status)

    def problems(self, report: Report) -> list[str]:
        """Say each way in which the file is out of date. A new failure speaks for itself."""
        problems = self._feature_problems(report)
        for result in report.results:
            entry = self._entry(result, report.platform.os)
            if entry is None or entry.allows(result.status):
                continue
            if result.status is Status.PASS:
                now = "now passes; remove it from the list"
            elif result.failing:
                now = f"is listed as {entry.status}, but its status is now {result.status}"
            else:
                now = f"is listed, but no longer runs ({result.status}: {one_line(result.message)})"
            problems.append(f"{self.path}:{self._document.line(entry.node)}: {entry.id} {now}")
        return problems

    def unknown_ids(self, known_ids: Collection[str]) -> list[str]:
        """Warn of each entry that names no fixture, and so can never be found out of date."""
        warnings: list[str] = []
        for entry in self._entries:
            if entry.id not in known_ids:
                near = known_ids if len(warnings) < _MOST_SUGGESTIONS else ()
                fix = suggestion(entry.id, near, "correct it, or remove the entry")
                place = f"{self.path}:{self._document.line(entry.node)}"
                warnings.append(
                    one_line(f"{place}: no fixture has the id {shown(entry.id)}; {fix}")
                )
        return warnings

    def _feature_problems(self, report: Report) -> list[str]:
        os_name = report.platform.os
        if (recorded := self._features.get(os_name)) is None:
            return [f"{self.path}: the adapter's features on {os_name} are not recorded"]
        if change := wording.feature_change(recorded, report.adapter.features):
            return [f"{self.path}: the adapter's features on {os_name} changed: it {change}"]
        return []

    def updated(self, report: Report) -> str:
        """The file's text, changed no more than it takes for this run to be as expected."""
        os_name = report.platform.os
        editor = Editor(self._document)
        features = {**self._features, os_name: frozenset(report.adapter.features)}
        if features != self._features:
            editor.set_features(os_name, sorted(report.adapter.features))
        others = sorted(self._features.keys() - {os_name})
        added = []
        # Each entry → what it is to become.
        intended = {entry: entry for entry in self._entries}
        for result in report.results:
            entry = self._entry(result, os_name)
            if entry and entry.allows(result.status):
                continue
            # This run says nothing of the other systems that share the file.
            elsewhere = [name for name in (entry and entry.os) or others if name != os_name]
            if entry and not elsewhere and result.failing:
                editor.set(entry.node, "status", result.status)
                intended[entry] = replace(entry, status=result.status)
                continue
            if entry and elsewhere:
                editor.set(entry.node, "os", elsewhere)
                intended[entry] = replace(entry, os=tuple(elsewhere))
            elif entry:
                editor.remove(self._document.root["failures"], entry.node)
                del intended[entry]
            if not result.failing:
                continue
            kin = [other for other in self._entries if other.id == result.id]
            if twin := next((other for other in kin if other.status is result.status), None):
                editor.set(twin.node, "os", [*twin.os, os_name])
                intended[twin] = replace(twin, os=(*twin.os, os_name))
            else:
                added.append(_new_entry(result, os_name if others or kin else None))
        editor.add_failures(added)
        text = editor.text().replace("\n", self._document.newline)
        # An edit to an anchored value reaches its aliases too, so see what the new text means.
        with suppress(UsageError):
            new = Baseline(self.path, text.encode("utf-8", "backslashreplace"))
            if new._features == features and new._entries[: len(intended)] == [*intended.values()]:
                return text
        if aliases := self._document.aliases:
            why = "that would change or remove a value that an alias repeats"
            raise editor.refusal(aliases[0], f"{why}; write out each alias's value")
        raise editor.refusal(0, "its layout is unusual; write one 'key: value' a line")

    def _entry(self, result: Result, os_name: str) -> Entry | None:
        return next((e for e in self._entries if e.id == result.id and e.applies(os_name)), None)


def _new_entry(result: Result, os_name: str | None) -> list[str]:
    reason = one_line(" ".join(result.message.split()) or result.title, 200)
    lines = [f"id: {scalar(result.id)}", f"reason: {scalar(reason)}"]
    if os_name:
        lines.append(f"os: [{scalar(os_name)}]")
    if result.status is Status.ERROR:
        lines.append("status: error")
    if 0 < result.failures < result.runs:
        lines.append("flaky: true")
    return lines
