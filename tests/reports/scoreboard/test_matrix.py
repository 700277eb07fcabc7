from support.records import report, result

from agent_shell_contract.reports.scoreboard.matrix import join


def run(**statuses):
    return report(*(result(*pair) for pair in statuses.items()))


def test_every_fixture_of_any_report_has_a_row():
    matrix = join([run(b="pass", c="fail"), run(a="skip", b="fail"), run()])
    assert [(row.fixture.id, row.states) for row in matrix.rows] == [
        ("a", ["not run", "skip", "not run"]),
        ("b", ["pass", "fail", "not run"]),
        ("c", ["fail", "not run", "not run"]),
    ]
    assert matrix.changes == {}


def test_only_a_fail_that_now_passes_is_fixed():
    before = run(a="fail", b="pass", c="fail", d="fail", e="error", f="pass", same="fail")
    after = run(a="pass", b="fail", c="unsupported", e="pass", f="error", same="fail")
    changes = join([before, after]).changes
    assert {kind: [row.fixture.id for row in rows] for kind, rows in changes.items()} == {
        "Broke": ["b"],
        "Fixed": ["a"],
        "Changed otherwise": ["c", "d", "e", "f"],
    }


def test_counts_keep_levels_and_statuses_apart():
    results = result("a", "pass"), result("b", "unsupported"), result("c", level="should")
    (column,) = join([report(*results)]).columns
    assert column.counts("must") == {"pass": 1, "fail": 0, "error": 0, "unsupported": 1, "skip": 0}
    assert (column.counts("should")["fail"], column.counts("should")["pass"]) == (1, 0)


def test_a_label_adds_just_what_tells_its_column_from_the_others():
    def labels(*reports):
        return [column.label for column in join(reports).columns]

    assert labels(report(), report(runner="demo 2.0")) == ["demo 1.0", "demo 2.0"]
    assert labels(report(), report(os="macos")) == ["demo 1.0 (linux)", "demo 1.0 (macos)"]
    assert labels(report(), report(options={"a": "b"})) == ["demo 1.0", "demo 1.0 (a=b)"]
    assert labels(report(), report(started="later"))[1] == "demo 1.0 (later)"


def test_what_makes_columns_unlike_is_said():
    assert join([report(), report()]).caveats == []
    other = report(features=("soft-timeout",), partial=True, tool_version="0.2.0")
    said = "\n".join(join([report(), other]).caveats)
    for part in ("lost shell", "(0.1.0, 0.2.0)", "Column 2: This run is partial", "to stop"):
        assert part in said
