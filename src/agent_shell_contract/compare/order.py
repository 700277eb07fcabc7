"""Which of two reports is the one before, and which the one after."""

import contextlib
import re
from datetime import datetime

from agent_shell_contract.compare import categories
from agent_shell_contract.records.packages import release
from agent_shell_contract.records.results import Report

# With a dot, since a commit's hash has no order.
_VERSION = re.compile(r" v?(\d+\.\d\S*)")


def is_reversed(first: Report, second: Report) -> tuple[bool, str]:
    """Whether `second` comes before `first`, and how that is known.

    People often test the new release, and then the old one to see whether it had the bug.
    """
    one, other = _release(first), _release(second)
    same = categories.product(first.adapter) == categories.product(second.adapter)
    if same and one and other and one != other:
        return other < one, "by the runner's version"
    with contextlib.suppress(ValueError, TypeError):  # A report may have any text there.
        began, other_began = (datetime.fromisoformat(each.started) for each in (first, second))
        if began != other_began:
            return other_began < began, "by when the runs started"
    return False, "as given"


def _release(report: Report) -> tuple[int, ...]:
    found = _VERSION.search(report.adapter.runner)
    return release(found[1]) if found else ()
