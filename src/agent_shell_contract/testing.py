"""The fixtures as pytest tests. Nothing else in the package imports this module, or pytest."""

import contextlib
import hashlib
import inspect
import os
import pickle
import time
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

import pytest

from agent_shell_contract import probe
from agent_shell_contract.baseline import Baseline
from agent_shell_contract.errors import UsageError
from agent_shell_contract.records.results import Report, Status
from agent_shell_contract.reports import assertion
from agent_shell_contract.reports.text import one_line, printable
from agent_shell_contract.suite import api
from agent_shell_contract.suite.options import Options
from agent_shell_contract.suite.selection import select

__all__ = ["contract_tests"]

_Path = str | os.PathLike[str]
#: A run's report, or why there is none.
_Outcome = Report | str

_KEYWORDS = inspect.signature(api.run).parameters.keys() - {"failed_in", "on_result"}
_POLL_SECONDS = 0.1
_CUT_SHORT = (
    "the fixtures run together in the first of these tests, and that was cut short; "
    "if it has a time limit, allow it the time of a whole `asc run`"
)


def contract_tests(
    paths: _Path | Iterable[_Path] = (),
    *,
    fixtures: str | Iterable[str] = (),
    tags: str | Iterable[str] = (),
    level: str | None = None,
    baseline: _Path | None = None,
    **keywords: Any,
) -> Callable[..., None]:
    """Make one test for each fixture. Assign it to a name that pytest collects:

        test_contract = contract_tests(adapter="file.py:run")

    It takes the keywords of `agent_shell_contract.run`, but for `failed_in` and `on_result`. The
    selected fixtures run side by side in the first of their tests. A failure that the baseline
    lists is an xfail.
    """
    __tracebackhide__ = True
    if unknown := keywords.keys() - _KEYWORDS:
        raise TypeError(f"contract_tests() got an unexpected keyword argument {min(unknown)!r}")
    paths, folder = api.several(paths), os.getcwd()
    ids = _ids(paths, api.several(fixtures), api.several(tags), level)
    run = partial(api.run, paths, baseline=baseline, **keywords)
    key = pytest.StashKey[_Outcome]()

    @pytest.mark.parametrize("asc_fixture", ids)
    def test_contract(asc_fixture: str, request: pytest.FixtureRequest) -> None:
        selected = _selected(request)
        if key not in (stash := request.session.stash):
            stash[key] = _CUT_SHORT
            stash[key] = _once(request, selected[0].nodeid, partial(_run, run, folder, selected))
        if isinstance(report := stash[key], str):
            _fail(f"asc: {printable(report)}")
        # What concerns the whole run is told once, by the first test.
        is_first = request.node is selected[0]
        if is_first:
            for text in report.warnings:
                warnings.warn_explicit(one_line(text), UserWarning, str(request.path), 0)
        with contextlib.chdir(folder):
            problems = _baseline_problems(baseline, report, asc_fixture, is_first)
        _conclude(report, asc_fixture, problems)

    return test_contract


def _ids(
    paths: tuple[str, ...], globs: tuple[str, ...], tags: tuple[str, ...], level: str | None
) -> list[str]:
    try:
        chosen, _ = select(Options(paths=paths, fixtures=globs, tags=tags, level=level))
    except UsageError as error:
        # pytest shows this one with no traceback.
        raise pytest.Collector.CollectError(f"asc: {printable(str(error))}") from None
    return sorted(fixture.id for fixture in chosen)


def _selected(request: pytest.FixtureRequest) -> list[pytest.Function]:
    """The tests of this `contract_tests` that `-k`, `--lf` and the like have left."""
    functions = (item for item in request.session.items if isinstance(item, pytest.Function))
    return [item for item in functions if item.function is request.function]


def _run(run: Callable[..., Report], folder: str, selected: Sequence[pytest.Function]) -> _Outcome:
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)  # A pytest fixture may have moved away from where the paths begin.
        # Its words would be taken for private, and be hidden wherever a report has them.
        patch.delenv("PYTEST_CURRENT_TEST", raising=False)
        try:
            return run(fixtures=[item.callspec.params["asc_fixture"] for item in selected])
        except UsageError as error:
            return str(error)


def _once(request: pytest.FixtureRequest, name: str, run: Callable[[], _Outcome]) -> _Outcome:
    """Under xdist, let one worker run the fixtures for all: none knows which tests it will get."""
    if not (worker := getattr(request.config, "workerinput", None)):
        return run()
    shared: Path = request.getfixturevalue("tmp_path_factory").getbasetemp().parent
    digest = hashlib.sha256(f"{worker['testrunuid']} {name}".encode()).hexdigest()
    path = shared / f"asc-{digest[:32]}"
    with path.with_suffix(".lock").open("wb") as lock:
        while not probe.try_lock(lock.fileno()):
            time.sleep(_POLL_SECONDS)
        if not path.exists():
            path.write_bytes(pickle.dumps(_CUT_SHORT))
            path.write_bytes(pickle.dumps(run()))
        outcome: _Outcome = pickle.loads(path.read_bytes())
    return outcome


def _baseline_problems(path: _Path | None, report: Report, id_: str, is_first: bool) -> list[str]:
    """Those of this fixture's entry, and for the first test also those of no one fixture."""
    if path is None or not report.baseline_problems:
        return []
    baseline = Baseline.read(path)
    general = baseline.problems(replace(report, results=()))
    own = tuple(result for result in report.results if result.id == id_)
    problems = baseline.problems(replace(report, results=own))
    return [problem for problem in problems if is_first or problem not in general]


def _conclude(report: Report, id_: str, baseline_problems: Sequence[str]) -> None:
    if not (result := next((each for each in report.results if each.id == id_), None)):
        _fail(f"no verdict: the run ended because {one_line(report.stop_reason)}")
    if result.unexpected or baseline_problems:
        _fail(assertion.failure(report, result, baseline_problems))
    if result.expected:
        pytest.xfail(f"in the baseline: {one_line(result.message)}")
    if result.status is not Status.PASS:
        pytest.skip(f"{result.status}: {one_line(result.message)}")


def _fail(text: str) -> NoReturn:
    pytest.fail(text, pytrace=False)
