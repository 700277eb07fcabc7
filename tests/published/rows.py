"""A runner's published verdicts: which of them still hold, and how a run's are added."""

import itertools
import json
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from support.command import ROOT

from agent_shell_contract import loader, registry
from agent_shell_contract.records.fixture import Listen
from agent_shell_contract.records.results import Status
from agent_shell_contract.reports import destination, json_report
from agent_shell_contract.suite import causes
from published import digests, short_form

REPORTS = ROOT / "reports"


@cache
def fixtures():
    return {fixture.id: fixture for fixture in loader.load_bundled().fixtures}


def runner_of(name):
    """A row is named for its runner, with +SHELL if that is not the runner's default."""
    return name.partition("+")[0]


def notes_path(name):
    return REPORTS / "notes" / f"{file_stem(runner_of(name))}.yaml"


def page_path(name):
    return ROOT / "docs" / "runners" / f"{file_stem(runner_of(name))}.md"


def notes(name):
    return digests.plain(notes_path(name))


def names():
    return [name for runner in registry.runners() for name in names_of(runner)]


def names_of(runner):
    if "unpublished" in (said := notes(runner)):
        return []
    return [runner, *(f"{runner}+{shell}" for shell in said.get("shells", ()))]


def file_stem(name):
    return name.replace("/", "-").replace("+", "-")


@dataclass(frozen=True)
class Row:
    """Until a row has every verdict, new ones gather in a draft, which git ignores."""

    name: str
    folder: Path = REPORTS

    @property
    def runner(self):
        return runner_of(self.name)

    @property
    def shell(self):
        return self.name.partition("+")[2]

    @property
    def arguments(self):
        """What real_runner.py takes to make it."""
        return [self.name, *([f"--shell={self.shell}"] if self.shell else [])]

    @property
    def path(self):
        return self.folder / f"{file_stem(self.name)}.json"

    @property
    def draft(self):
        return self.folder / "drafts" / self.path.name

    def published(self):
        """The published report, less the verdicts that are out of date. None if all are."""
        return self._current(self.path)

    def wanted(self):
        """The ids of the fixtures that are still to be run."""
        return _lacking(self._so_far())

    def lags(self):
        """Whether an earlier engine made any of the published verdicts. They stay published."""
        return self.path.exists() and self._lags(self.path)

    def catch_up(self):
        """Begin anew, unless this engine has made all the verdicts so far."""
        if self._lags(self._newest):
            self.start_anew()

    def start_anew(self):
        self.draft.parent.mkdir(exist_ok=True)
        self.draft.write_text("{}", encoding="utf-8")

    def add(self, run):
        """Keep the verdicts of a run, whole or not. Publish the row if it now has them all."""
        results = {result.id: result for result in run.results if result.status != Status.ERROR}
        engine = digests.of_engine(self.runner)
        if earlier := self._so_far():
            engine = _made_from(self._newest).get("engine")
            results = {result.id: result for result in earlier.results} | results
            run = replace(run, started=earlier.started, seconds=earlier.seconds + run.seconds)
        report = replace(run, results=tuple(results.values()), partial=False, stop_reason="")
        if _lacking(report):
            self._write(self.draft, replace(report, partial=True), engine)
        else:
            self._write(self.path, report, engine)
            self.draft.unlink(missing_ok=True)

    def tidy(self):
        """Drop the verdicts of fixtures that have changed, and take up their levels and lines."""
        if report := self.published():
            self._write(self.path, report, _made_from(self.path).get("engine"))

    @property
    def _newest(self):
        return self.draft if self.draft.exists() else self.path

    def _so_far(self):
        return self._current(self._newest)

    def _lags(self, path):
        return _made_from(path).get("engine") != digests.of_engine(self.runner)

    def _current(self, path):
        made_from = _made_from(path)
        if made_from.get("runner") != digests.of_runner(self.runner):
            return None
        report, known = json_report.read(path), made_from["fixtures"].split()
        results = [each for each in report.results if each.id in fixtures()]
        return replace(report, results=tuple(r for r in results if self._digest(r) in known))

    def _digest(self, result):
        fixture = digests.of_fixtures()[result.id]
        if any(isinstance(step, Listen) for step in fixtures()[result.id].steps):
            fixture = digests.digest(fixture, digests.of_notices(self.runner))
        if result.status in (Status.PASS, Status.FAIL):
            return fixture
        return digests.digest(fixture, digests.of_wording(self.runner))

    def _write(self, path, report, engine):
        results = sorted(map(_as_the_fixture_is_now, report.results), key=lambda each: each.id)
        report = replace(report, results=tuple(causes.traced(results, list(fixtures().values()))))
        made_from = {
            "runner": digests.of_runner(self.runner),
            **({"engine": engine} if engine else {}),
            "fixtures": " ".join(map(self._digest, results)),
        }
        path.parent.mkdir(exist_ok=True)
        destination.write(str(path), short_form.render(report, made_from=made_from))


def _made_from(path):
    return json.loads(path.read_bytes()).get("made_from", {}) if path.exists() else {}


def _lacking(report):
    return sorted(fixtures().keys() - {result.id for result in (report.results if report else ())})


def _as_the_fixture_is_now(result):
    fixture = fixtures()[result.id]
    parts = [itertools.cycle(step.parts) for step in fixture.steps]
    steps = tuple(replace(step, line=next(parts[step.number - 1]).line) for step in result.steps)
    return replace(result, level=fixture.level, steps=steps)
