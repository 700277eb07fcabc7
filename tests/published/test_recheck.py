"""What makes a recheck of published verdicts fail, and what does not."""

import pytest

from published import recheck


def differing(statuses, published="pass", varies=()):
    """The fixture `a` gets these statuses, one in each run. Its neighbour passes."""
    left, asked = list(statuses), []

    def run(ids, *_):
        asked.append(ids)
        now = {"a": left.pop(0), "b": "pass"}
        return [{"id": id, "status": now[id], "message": "so"} for id in ids if now[id]]

    found = recheck.differing(run, ["a", "b"], {"a": published} if published else {}, varies)
    assert asked == [["a", "b"], *[["a"]] * (len(statuses) - 1)]
    return found


def test_a_verdict_that_holds_is_run_once():
    assert differing(["fail"], published="fail") == {}


def test_one_that_differs_by_chance_is_only_mentioned():
    with pytest.warns(UserWarning, match="a held only when run again"):
        assert differing(["fail", "error", "pass"]) == {}


@pytest.mark.parametrize(
    ("status", "published"),
    [("fail", "pass"), ("pass", "fail"), ("unsupported", "pass"), ("error", None)],
)
def test_one_that_differs_every_time_is_returned(status, published):
    assert differing([status] * 3, published) == {"a": [f"{status}: so"] * 3}


def test_a_fixture_that_was_not_run_differs():
    assert differing([None] * 3) == {"a": ["error: it was not run"] * 3}


def test_one_that_is_known_to_vary_may_pass_or_fail_but_needs_a_verdict():
    assert differing(["fail"], varies=["a"]) == differing(["pass"], varies=["a"]) == {}
    assert differing(["error", "unsupported", "skip"], varies=["a"]).keys() == {"a"}
