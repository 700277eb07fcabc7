"""The mistakes of a profile's first draft are named, and none becomes a verdict."""

import json

import pytest
from support import toys
from support.command import asc, results, write_fixture
from support.toys import EXITED

CHOSEN = "steps: [{run: 'echo $CHOSEN'}]"
TIMED_OUT = {"match": r"\A\[timed out\]\Z", "set": {"timed_out": True}}
UNTIMED = {"stop": None, "result": [{"one_of": [EXITED, TIMED_OUT]}]}


def one_result(folder, body, flags):
    return results(write_fixture(folder, body), *flags)["sample"]


@pytest.mark.parametrize(
    ("keys", "chosen"), [({}, "id-allow_once"), ({"approve": "id-allow_always"}, "id-allow_always")]
)
def test_permission_is_given_once_unless_the_profile_names_an_option(tmp_path, keys, chosen):
    flags = toys.acp_agent(tmp_path, "asks=reject_once,allow_always,allow_once", **keys)
    assert one_result(tmp_path, CHOSEN, flags)["steps"][0]["output"]["stdout"] == f"{chosen}\n"


@pytest.mark.parametrize(
    ("keys", "lacking"), [({}, "the kind allow_once"), ({"approve": "ok"}, "the id 'ok'")]
)
def test_with_no_option_to_pick_every_id_is_named(tmp_path, keys, lacking):
    flags = toys.acp_agent(tmp_path, "asks=reject_once,allow_always", **keys)
    done = asc("run", write_fixture(tmp_path, CHOSEN), *flags)
    assert done.returncode == 2
    assert (
        f"asked for permission, and no option has {lacking}; set 'approve' in the profile to "
        "'id-reject_once' (reject_once) or 'id-allow_always' (allow_always)"
    ) in done.stderr


@pytest.mark.parametrize(("breaks", "status"), [(r"\n\n", "error"), (r"\n", "pass")])
def test_a_mark_that_fits_only_after_a_whole_line_is_no_failure(tmp_path, breaks, status):
    mark = {"match": breaks + r"\[\d+ characters cut\]\n", "set": {"truncated": True}}
    package = {"pypi": "toy", "version": "2.0"}
    flags = toys.server(tmp_path, "cuts", result=[EXITED, mark], package=package)
    body = "steps: [{run: 'printf %02000d 0', expect: {truncated: true}}]"
    result = one_result(tmp_path, body, flags)
    assert result["status"] == status
    assert ("characters cut]'; for" in result["message"]) == (status == "error")


def test_inspect_finds_a_pattern_with_a_line_break_too_many(tmp_path):
    rules = [{"one_of": [{"match": r"(\A|\n)" + EXITED["match"]}, {"set": {"running": False}}]}]
    asc("inspect", *toys.server(tmp_path, result=rules), "--json", path := tmp_path / "out.json")
    seen = {each["title"]: each for each in json.loads(path.read_bytes())["observations"]}
    assert seen["failure"]["problem"] == ""
    assert "[exit 5]" in seen["failure in mid-line"]["problem"]
    assert "'timeout: {min: SECONDS}'" in seen["timeout"]["note"]


def test_a_timeout_that_a_rule_reads_and_nothing_states_is_not_called_soft(tmp_path):
    flags = toys.server(tmp_path, "hangs", **UNTIMED, package={"pypi": "toy", "version": "2.0"})
    late = write_fixture(tmp_path, "steps: [{run: sleep 9, timeout: 1, expect: {timed_out: true}}]")
    asc("run", late, *flags, "--json", path := tmp_path / "report.json")
    report = json.loads(path.read_bytes())
    assert "soft-timeout" not in report["adapter"]["features"]
    assert report["results"][0]["status"] == "error"
    for said in (report["results"][0]["message"], asc("validate", flags[1]).stdout):
        assert "nothing says when it fires; pass on ${{ timeout }}, or give its fixed" in said


@pytest.mark.parametrize("keys", [{"timeout": {"min": 120}}, {"features": ["soft-timeout"]}])
def test_a_timeout_can_be_stated_or_waived(tmp_path, keys):
    assert asc("validate", toys.server(tmp_path, **UNTIMED, **keys)[1]).returncode == 0


@pytest.mark.parametrize(("features", "status"), [([], "unsupported"), (["soft-timeout"], "fail")])
def test_a_server_with_no_timeout_is_held_to_one_only_if_it_asks(tmp_path, features, status):
    keys = UNTIMED | {"result": [{"one_of": [EXITED]}], "features": features}
    flags = toys.server(tmp_path, "hangs", **keys)
    [result] = results("--fixture=output-after-kill", *flags).values()
    assert result["status"] == status


def test_a_made_up_signal_does_not_validate_and_a_stored_profile_with_one_still_runs(tmp_path):
    flags = toys.agent(tmp_path, result=[{"one_of": [EXITED, {"set": {"signal": "unknown"}}]}])
    done = asc("validate", flags[1])
    assert done.returncode == 1
    assert "'unknown' is no signal; name one such as KILL, or write unnamed" in done.stdout
    assert one_result(tmp_path, CHOSEN, flags)["status"] == "pass"


@pytest.mark.parametrize("name", ["KILL", "SIGTERM", "9", "unnamed"])
def test_a_signal_may_be_named_in_each_usual_way(tmp_path, name):
    flags = toys.agent(tmp_path, result=[{"one_of": [EXITED, {"set": {"signal": name}}]}])
    assert asc("validate", flags[1]).returncode == 0


def test_inspect_shows_structured_content_and_several_rules_can_read_it(tmp_path):
    rules = [
        {"match": r"\[exit .*\]\Z"},
        {"in": "structuredContent", "json": {"signal": "signal?"}},
        {"in": "structuredContent", "json": {"exit_code": "code"}},
    ]
    shown = asc("inspect", *toys.server(tmp_path, "structured", result=rules)).stdout
    success = shown.partition("success:")[2].partition("\n\n")[0]
    assert 'structuredContent {"code": 7}' in success
    assert "read as  exit_code 7" in success
