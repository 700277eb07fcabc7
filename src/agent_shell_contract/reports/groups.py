"""Puts results together that have one cause, or one reason."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from agent_shell_contract.records.results import Result, Status


@dataclass(frozen=True)
class Group:
    root: Result
    followers: tuple[Result, ...]


def by_cause(results: Iterable[Result]) -> list[Group]:
    """Group the failures and errors that no baseline lists, the weightiest first.

    One whose root is in the baseline stands alone, since it is news and its root is not.
    """
    unexpected = {result.id: result for result in results if result.unexpected}
    followers: dict[str, list[Result]] = {}
    first_errors: dict[str, Result] = {}
    for result in unexpected.values():
        root = unexpected.get(result.follows or "", result)
        if result.status is Status.ERROR:
            root = first_errors.setdefault(result.message, result)
        followers.setdefault(root.id, []).extend([] if root is result else [result])
    groups = [Group(unexpected[id_], tuple(rest)) for id_, rest in followers.items()]
    return sorted(groups, key=_weight)


def _weight(group: Group) -> tuple[bool, bool, int, str]:
    optional = all(result.level != "must" for result in (group.root, *group.followers))
    return group.root.status is Status.ERROR, optional, -len(group.followers), group.root.id


def by_reason(results: Iterable[Result], status: Status) -> list[tuple[str, int]]:
    """Count the results of this status for each reason, the commonest first."""
    return Counter(result.message for result in results if result.status is status).most_common()
