"""The gate: a file of known failures, against which a run is as expected or not."""

import os
from dataclasses import dataclass, replace
from typing import Self

from agent_shell_contract.baseline.document import TEMPLATE, Document, Entry, load, parse
from agent_shell_contract.baseline.editor import Editor, scalar
from agent_shell_contract.reports import wording
from agent_shell_contract.reports.text import one_line
from agent_shell_contract.results import Report, Result, Status


@dataclass(frozen=True)
class Baseline:
    path: str
    document: Document

    @classmethod
    def read(cls, path: str | os.PathLike[str], missing_ok: bool = False) -> Self:
        name = os.fspath(path)
        new = missing_ok and (not os.path.exists(name) or not os.path.getsize(name))
        return cls(name, parse(TEMPLATE, name) if new else load(name))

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
            problems.append(f"{self.path}:{entry.line}: {entry.id} {now}")
        return problems

    def _feature_problems(self, report: Report) -> list[str]:
        os_name = report.platform.os
        if (recorded := self.document.features.get(os_name)) is None:
            return [f"{self.path}: the adapter's features on {os_name} are not recorded"]
        if change := wording.feature_change(recorded, report.adapter.features):
            return [f"{self.path}: the adapter's features on {os_name} changed: it {change}"]
        return []

    def updated(self, report: Report) -> str:
        """The file's text, changed no more than it takes for this run to be as expected."""
        os_name = report.platform.os
        editor = Editor(self.document.text, self.document.root)
        if self.document.features.get(os_name) != frozenset(report.adapter.features):
            editor.set_features(os_name, sorted(report.adapter.features))
        others = sorted(self.document.features.keys() - {os_name})
        added = []
        for result in report.results:
            entry = self._entry(result, os_name)
            if entry and entry.allows(result.status):
                continue
            # This run says nothing of the other systems that share the file.
            elsewhere = [name for name in (entry and entry.os) or others if name != os_name]
            if entry and not elsewhere and result.failing:
                editor.set(entry.node, "status", result.status)
                continue
            if entry and elsewhere:
                editor.set(entry.node, "os", elsewhere)
            elif entry:
                editor.remove(entry.node)
            if not result.failing:
                continue
            kin = [other for other in self.document.entries if other.id == result.id]
            if twin := next((other for other in kin if other.status is result.status), None):
                editor.set(twin.node, "os", [*twin.os, os_name])
            else:
                added.append(_new_entry(result, os_name if others or kin else None))
        editor.add_failures(added)
        return editor.text().replace("\n", self.document.newline)

    def _entry(self, result: Result, os_name: str) -> Entry | None:
        entries = self.document.entries
        return next((e for e in entries if e.id == result.id and e.applies(os_name)), None)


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
