"""The fixtures as pytest tests. Nothing else in the package imports this one, or pytest."""

import os
import warnings
from collections.abc import Callable, Iterable
from typing import Any, NoReturn

import pytest

from agent_shell_contract.errors import UsageError
from agent_shell_contract.records.results import Status
from agent_shell_contract.reports import assertion
from agent_shell_contract.reports.privacy import Privacy
from agent_shell_contract.reports.text import one_line, printable
from agent_shell_contract.suite.keywords import KEYWORDS, read
from agent_shell_contract.suite.selection import select
from agent_shell_contract.testing.variants import PARAMETER, Variant

__all__ = ["contract_tests"]

_Path = str | os.PathLike[str]


def contract_tests(
    paths: _Path | Iterable[_Path] | None = None, **keywords: Any
) -> Callable[..., None]:
    """Make one test for each fixture. Assign it to a name that pytest collects:

        test_contract = contract_tests(adapter="file.py:run")

    It takes the keywords of `agent_shell_contract.run`, but for `failed_in` and `on_result`. The
    selected fixtures run side by side. A failure that the baseline lists is an xfail.
    """
    __tracebackhide__ = True
    if unknown := keywords.keys() - (KEYWORDS.keys() - {"failed_in"}):
        raise TypeError(f"contract_tests() got an unexpected keyword argument {min(unknown)!r}")
    try:
        arguments = read(paths=paths, **keywords)
        chosen, _ = select(arguments.options)
    except UsageError as error:
        # pytest shows this one with no traceback.
        said = printable(Privacy.of_host().secrets_only.text(str(error)))
        raise pytest.Collector.CollectError(f"asc: {said}") from None
    folder = os.getcwd()

    # In a class, pytest gives the first argument the instance. So the id comes from the request.
    @pytest.mark.usefixtures(PARAMETER)
    @pytest.mark.parametrize(PARAMETER, sorted(fixture.id for fixture in chosen))
    def test_contract(asc_fixture: object, request: pytest.FixtureRequest) -> None:
        id_ = request.getfixturevalue(PARAMETER)
        variant = Variant.of(request, arguments, folder)
        for text in variant.wait_for(id_, request):
            warnings.warn_explicit(one_line(text), UserWarning, str(request.path), 0)
        _conclude(variant, id_)

    return test_contract


def _conclude(variant: Variant, id_: str) -> None:
    found = variant.found
    if found.error or not found.report:
        _fail(f"asc: {printable(found.error)}")
    if not (result := found.results.get(id_)):
        _fail(f"no verdict: the run ended because {one_line(found.report.stop_reason)}")
    if variant.fails(id_):
        _fail(assertion.failure(found.report, result, variant.baseline_problems(id_)))
    if result.expected:
        pytest.xfail(f"in the baseline: {one_line(result.message)}")
    if result.status is not Status.PASS:
        pytest.skip(f"{result.status}: {one_line(result.message)}")


def _fail(text: str) -> NoReturn:
    pytest.fail(text, pytrace=False)
