import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator, validate
from ruamel.yaml import YAML
from support.records import hostile_text, report, result, seeded

from agent_shell_contract.baseline import Baseline
from agent_shell_contract.baseline.document import BASELINE, TEMPLATE
from agent_shell_contract.errors import UsageError

HEAD = "format: 1\nfeatures:\n  linux: [shell]\nfailures:\n"
SHARED = """\
# Ours.
format: 1
features:
  linux: [shell]  # no pty yet
  macos:
    - shell  # always
    - pty
failures:
  # About a.
  - id: a
    reason: 'We kill only the shell: see #12'  # soon

  # About b.
  - id: b
    os:
      - linux  # here
      - macos
    reason: |
      Two
      lines.
  - {id: c, os: macos}
  -
    id: d
    flaky: true
    reason:
# The end.
"""


def baseline(text):
    return Baseline("b.yaml", text.encode())


def run(os="linux", features=("shell",), **statuses):
    return report(*(result(*pair) for pair in statuses.items()), os=os, features=features)


def green(known, ran):
    marked = [known.mark(each, ran.platform.os) for each in ran.results]
    return not known.problems(ran) and all(r.expected == r.failing for r in marked)


@pytest.mark.parametrize(
    ("entry", "status", "expected", "problem"),
    [
        ("{id: a}", "fail", True, None),
        ("{id: a}", "pass", False, "b.yaml:5: a now passes"),
        ("{id: a}", "error", False, "listed as fail, but its status is now error"),
        ("{id: a}", "unsupported", False, "no longer runs (unsupported: the reason"),
        ("{id: a}", "skip", False, "no longer runs (skip"),
        ("{id: a, status: error}", "error", True, None),
        ("{id: a, status: error}", "fail", False, "listed as error"),
        ("{id: a, flaky: true}", "pass", False, None),
        ("{id: a, flaky: true}", "fail", True, None),
        ("{id: a, flaky: true}", "unsupported", False, "no longer runs"),
        ("{id: a, os: [macos]}", "fail", False, None),
        ("{id: a, os: [macos]}", "pass", False, None),
        ("{id: a, os: linux}", "fail", True, None),
        ("{id: not-run}", "fail", False, None),
    ],
)
def test_an_entry_excuses_just_what_it_lists(entry, status, expected, problem):
    known, ran = baseline(f"{HEAD}- {entry}"), run(a=status)
    assert known.mark(ran.results[0], "linux").expected is expected
    assert [problem in said for said in known.problems(ran)] == ([True] if problem else [])


def test_changed_or_unrecorded_features_are_a_problem():
    assert baseline(HEAD).problems(run(features=("pty",))) == [
        "b.yaml: the adapter's features on linux changed: it lost shell and gained pty"
    ]
    assert "on macos are not recorded" in baseline(HEAD).problems(run("macos"))[0]


def test_a_new_file_lists_each_failure_with_its_message(tmp_path):
    ran = report(
        result("a"), result("b", "error"), result("c", runs=3, failures=1), result("d", "pass")
    )
    assert (
        Baseline.read(tmp_path / "new.yaml", missing_ok=True)
        .updated(ran)
        .endswith(
            HEAD + '  - id: a\n    reason: "the reason for fail"\n'
            '  - id: b\n    reason: "the reason for error"\n    status: error\n'
            '  - id: c\n    reason: "the reason for fail"\n    flaky: true\n'
        )
    )


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_update_with_nothing_to_change_changes_no_byte(newline):
    text = SHARED.replace("\n", newline)
    assert baseline(text).updated(run(a="fail", d="pass")) == text


def test_a_fix_on_one_system_keeps_the_entry_for_the_others():
    updated = baseline(SHARED).updated(run(a="pass", b="pass", c="fail", e="fail"))
    assert updated == (
        SHARED.replace("# soon\n", "# soon\n    os: [macos]\n")
        .replace("      - linux  # here\n", "")
        .replace("os: macos}", "os: [macos, linux]}")
        .replace(
            "# The end", '  - id: e\n    reason: "the reason for fail"\n    os: [linux]\n# The end'
        )
    )


def test_removing_an_entry_keeps_the_comments_around_it():
    text = f"{HEAD}  # First.\n  - id: a  # its own\n    reason: x\n  # Second.\n  - id: b\n"
    assert baseline(text).updated(run(a="pass")) == f"{HEAD}  # First.\n  # Second.\n  - id: b\n"


def test_each_system_has_features_of_its_own():
    known = baseline(SHARED)
    assert known.updated(run("macos", ("shell", "cwd"))) == SHARED.replace("- pty", "- cwd")
    assert known.updated(run(features=())) == SHARED.replace("[shell]", "[]")
    assert known.updated(run("windows")) == SHARED.replace("- pty\n", "- pty\n  windows: [shell]\n")


LAYOUTS = [
    TEMPLATE,
    SHARED,
    "format: 1",
    "failures: # none\nformat: 1 # one\n",
    "---\n  format: 1\n  features: {}\n  failures: ~\n...\n",
    "format: 1\nfeatures: {linux: [\n  shell, # one\n  ]}\n"
    "failures:\n- id: a\n  os: [linux,\n    macos]\n",
    "format: 1\nfailures:\n- reason: >-\n    x\n\n  id: b\n  status: error\n"
    "features:\n  linux:\n  - pty\n",
]
RUNS = st.builds(
    lambda os, features, statuses: run(os, tuple(features), **statuses),
    st.sampled_from(["linux", "macos", "freebsd14"]),
    st.sets(st.sampled_from(["shell", "pty"])),
    st.dictionaries(st.sampled_from("abcde"), st.sampled_from(["pass", "fail", "error", "skip"])),
)


@seeded
@given(st.sampled_from(LAYOUTS), st.lists(RUNS, min_size=1, max_size=4))
def test_an_update_makes_its_run_green_and_keeps_the_other_systems_green(text, runs):
    latest = {}
    for ran in runs:
        comments = re.findall(r"(?m)^ *(#.*)", text)
        text = baseline(text).updated(ran)
        latest[ran.platform.os] = ran
        assert all(green(baseline(text), each) for each in latest.values()), text
        assert all(comment in text for comment in comments)


@seeded
@given(hostile_text)
def test_any_message_can_be_a_reason(message):
    ran = report(result("1e3", message=message), result("null"))
    assert green(baseline(baseline(TEMPLATE).updated(ran)), ran)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("# Later.\n", "1:1: this baseline is empty; `asc run --baseline FILE --update-baseline`"),
        ("id: a-fixture\n", "1:1: this is not a baseline: it lacks 'format: 1'"),
        ("format: 2\nnew: key\n", "1:9: format 2 needs a newer asc"),
        ("format: 1\nfailure: []\n", "2:1: unknown key 'failure' in a baseline; did you mean"),
        ("format: 1\nformat: 1\n", "2:1: the key 'format' is repeated"),
        ("format: 1\nfeatures: [pty]\n", "2:11: 'features' is a list, not a map"),
        ("format: 1\nfailures: a\n", "2:11: 'failures' is the text 'a', not a list"),
        (f"{HEAD}- a\n", "5:3: this item of 'failures' is the text 'a', not an entry"),
        (f"{HEAD}-\n", "5:2: this item of 'failures' has no value"),
        (f"{HEAD}- reason: x\n", "5:3: this item of 'failures' needs 'id'"),
        (f"{HEAD}- id: a\n  why: x\n", "did you mean 'reason'?"),
        (f"{HEAD}- id: a\n  reason: b: c\n", "6:12: YAML reads this ':' as the end of a key"),
        (f"{HEAD}- id: a\n  reason: [b]\n", "6:11: 'reason' is a list, not text"),
        (f"{HEAD}- id: a\n  os: [mac]\n", "6:8: unknown OS 'mac'; did you mean 'macos'?"),
        (f"{HEAD}- id: a\n  os: []\n", "6:7: 'os' is empty"),
        (f"{HEAD}- id: a\n  status: pass\n", "6:11: 'status' is the text 'pass'; use fail or"),
        (f"{HEAD}- id: a\n  flaky: yes\n", "6:10: 'flaky' is the text 'yes', not true or false"),
        (f"{HEAD}- id: a\n- {{id: a, os: linux}}\n", "6:3: a is already listed on line 5"),
        (f"{HEAD}- id: \x1b\n", "5:7: the control character U+001B"),
        (f"{HEAD}- id: caf\udce9\n", "5:10: byte 0xE9 is not valid UTF-8"),
        pytest.param("- " * 1500, "nested deeper than the limit", id="deep"),
    ],
)
def test_a_bad_file_is_refused_with_its_place_and_the_fix(tmp_path, text, said):
    (path := tmp_path / "b.yaml").write_bytes(text.encode("utf-8", "surrogateescape"))
    with pytest.raises(UsageError, match=r"b\.yaml:\d+:\d+: ") as caught:
        Baseline.read(path, missing_ok=False)
    [message] = str(caught.value).splitlines()
    assert said in message


def test_a_missing_file_says_how_to_make_one(tmp_path):
    with pytest.raises(UsageError, match=r"cannot read the baseline.*--update-baseline"):
        Baseline.read(tmp_path / "none.yaml", missing_ok=False)


@pytest.mark.parametrize(
    "reason", ["404", "true", "~", "!todo x", '"\\ud800"', '"a\u2028b"', "&unused x", "''"]
)
def test_a_reason_may_be_anything_that_yaml_takes_for_a_scalar(reason):
    known = baseline(f"{HEAD}- id: a\n  reason: {reason}\n- id: b\n")
    assert green(known, run(a="fail"))
    assert known.updated(run(a="pass")) == f"{HEAD}- id: b\n"


def test_quotes_and_their_absence_are_overlooked():
    text = (
        'format: "1"\nfeatures:\n  linux: [1.10]\n  freebsd14:\n'
        'failures:\n- {id: 1.10, flaky: "true"}\n- {id: null, os: [freebsd14]}\n'
    )
    ran = run(features=("1.10",), **{"1.10": "pass"})
    assert green(baseline(text), run("freebsd14", (), **{"1.10": "fail", "null": "fail"}))
    assert Baseline("b", text.encode("utf-8-sig")).updated(ran) == text


def test_what_an_update_writes_meets_the_published_schema():
    ran = report(result("1e3", "error"), result("c", runs=3, failures=1))
    Draft202012Validator.check_schema(BASELINE.schema)
    for text in (TEMPLATE, baseline(SHARED).updated(ran)):
        validate(YAML(typ="safe", pure=True).load(text), BASELINE.schema)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_a_baseline_may_be_saved_as_a_fixture_may(tmp_path, encoding):
    text = f"%YAML 1.1\n---\n{HEAD}- id: a  # é\n  flaky: True\n- id: b\n---\n"
    text = text.replace("\n", "\r\n")
    (path := tmp_path / "b.yaml").write_bytes(text.encode(encoding))
    assert Baseline.read(path).updated(run(a="pass", b="pass")) == text.replace("- id: b\r\n", "")


@pytest.mark.parametrize(
    "text", ["# Ours.", "# Ours.\r\n\r\n# More.\r\n", "---\n# Ours.\n", "---\n# Ours.\n...\n"]
)
def test_an_update_fills_a_file_of_comments_and_keeps_them(tmp_path, text):
    (path := tmp_path / "b.yaml").write_bytes(text.encode())
    updated = Baseline.read(path, missing_ok=True).updated(run(a="fail"))
    assert updated.startswith(text)
    assert green(baseline(updated), run(a="fail"))


@pytest.mark.parametrize("reason", ["|\n    x\n    # 12", '"x\n    # 12"', ">\n    # 12\n    x"])
@pytest.mark.parametrize("rest", ["", "  flaky: false\n"])
def test_a_line_of_a_reason_goes_with_its_entry_though_it_looks_like_a_comment(reason, rest):
    text = f"{HEAD}- id: a\n  # Inside.\n  reason: {reason}\n  # Below.\n{rest}- id: b\n"
    assert baseline(text).updated(run(a="pass")) == f"{HEAD}  # Inside.\n  # Below.\n- id: b\n"


ALIASED = """\
format: 1
features:
  linux: &usual [shell]
  macos: *usual
failures:
- &first
  id: a
  status: fail
  os: &unix
  - linux
  - macos
  reason: &why Only the shell is killed.
- id: b
  reason: *why
  os: *unix
- <<: *first
  id: c
- id: d
  os: linux
  reason: *why
"""


@pytest.mark.parametrize(
    ("ran", "old", "new"),
    [
        (run(a="fail", b="fail", c="fail"), "", ""),
        (run(b="pass"), "os: *unix", "os: [macos]"),
        (run(c="pass"), "id: c\n", "id: c\n  os: [macos]\n"),
        (run(d="pass"), "- id: d\n  os: linux\n  reason: *why\n", ""),
        (run(d="error"), "linux\n  reason: *why\n", "linux\n  reason: *why\n  status: error\n"),
        (run("macos", ("pty",)), "*usual", "[pty]"),
    ],
)
def test_aliases_stay_through_an_update(ran, old, new):
    assert baseline(ALIASED).updated(ran) == ALIASED.replace(old, new)


@pytest.mark.parametrize(
    ("text", "ran", "said"),
    [
        (ALIASED, run(a="pass"), "4:10: cannot update this baseline: that would change or remove"),
        (ALIASED, run(features=()), "a value that an alias repeats; write out each alias's value"),
        (f"{HEAD}  [{{id: a}}]", run(a="pass"), "5:3: cannot update this baseline: this is in"),
        (f"{HEAD}  [{{id: a}}]", run(b="fail"), "5:3: cannot update this baseline: this is in"),
        ('{"format": 1, "failures": [{"id": "a"}]}', run(), "1:1: cannot update this baseline"),
    ],
)
def test_what_cannot_be_updated_safely_is_read_and_only_the_update_refused(text, ran, said):
    known = baseline(text)
    assert known.mark(result("a"), "linux").expected
    with pytest.raises(UsageError, match=said):
        known.updated(ran)


def test_an_id_that_no_fixture_has_draws_a_warning():
    known = baseline(f'{HEAD}- id: timeout-tre\n- id: stdin-eof\n- {{id: "\\e[2J", os: macos}}\n')
    typo, other = known.unknown_ids({"timeout-tree", "stdin-eof"})
    assert typo == "b.yaml:5: no fixture has the id 'timeout-tre'; did you mean 'timeout-tree'?"
    assert other.startswith("b.yaml:7: ")
    assert other.endswith("; correct it, or remove the entry")
    assert other.isprintable()
