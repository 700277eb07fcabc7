"""Shares work out over commits, so that all of it comes round and what changed comes first."""

import turns
from turns import history

#: The seconds that a commit has for the tests whose turn it is, and for those about a change.
IN_TURN_SECONDS, CHANGED_SECONDS = 90, 40
#: A sampled test takes one fixture in so many, and at most so many more that changed.
SHARES, MOST_CHANGED = 8, 8


def rounds(seconds):
    """Pack tests into rounds that fit the budget. One that exceeds it is a round by itself."""
    packed = []
    for test in sorted(seconds, key=lambda test: (-seconds[test], test)):
        fits = (r for r in packed if sum(map(seconds.get, [*r, test])) <= IN_TURN_SECONDS)
        if (chosen := next(fits, None)) is None:
            packed.append(chosen := [])
        chosen.append(test)
    return packed


def tests(seconds, about, commit):
    """Given each test's cost and the paths that it is about, say which to run, and why."""
    packed = rounds(seconds) or [[]]
    index = commit.number % len(packed)
    chosen = dict.fromkeys(packed[index], f"round {index + 1} of {len(packed)}")
    left = CHANGED_SECONDS - max(0, sum(map(seconds.get, chosen)) - IN_TURN_SECONDS)
    for test in commit.by_change(about):
        if test not in chosen and seconds[test] <= left:
            chosen[test] = "changed"
            left -= seconds[test]
    return chosen


def fixtures(ids, commit):
    changed = commit.by_change({id: [f"fixtures/{id}.yaml"] for id in ids})
    return sorted({*sorted(ids)[commit.number % SHARES :: SHARES], *changed[:MOST_CHANGED]})


def sample(ids):
    """The fixtures that a test with the mark `sampled` is to take."""
    return fixtures(ids, history.head()) if turns.MODE == "gate" else list(ids)
