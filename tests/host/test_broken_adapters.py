"""An adapter that breaks costs one verdict, with a message that says how."""

import json

import pytest
from support.command import asc, results, unruly, verdict, write_fixture
from support.processes import mentioning

STEPS = """
    steps:
      - run: echo
        timeout: 1
      - start: echo
      - send: text
      - wait: main
      - stop: main
"""
FEATURES = "shell background input"
QUICK_HANG = ("--time-scale", 0.25)


def broken_once(folder, fault, at, *flags):
    """Run two fixtures on one slot, and return the first's result if the second is unharmed."""
    write_fixture(folder, STEPS + "    files: {target: ''}", "first")
    write_fixture(folder, STEPS, "second")
    adapter = unruly(fault=fault, at=at, only_with="target", features=FEATURES)
    found = results(folder, *adapter, "--jobs", 1, *flags)
    assert found["second"]["status"] == "pass", found["second"]["message"]
    return found["first"]


@pytest.mark.parametrize("at", ["open", "run", "start", "send", "poll", "stop", "close"])
def test_a_hang_at_any_request_is_a_failure(tmp_path, at):
    result = broken_once(tmp_path, "hang", at, *QUICK_HANG)
    assert result["status"] == "fail"
    assert f"hung: '{at}' had no answer" in result["message"]


@pytest.mark.parametrize(
    ("fault", "status", "message"),
    [
        ("exit", "error", "exited with code 1 during 'run'; its last words: the runner blew up"),
        ("kill-group", "fail", "killed by SIGTERM"),
        ("twice", "error", "answered twice"),
        ("wrong-id", "error", "wrong id"),
        ("wrong-type", "error", "\"0\" in 'exit_code', where the type is integer or null"),
        ("missing-field", "error", "without the field 'stdout'"),
        ("nonsense", "error", "not JSON: Welcome"),
        ("not-utf8", "error", "not UTF-8"),
        ("flood", "error", "over 130 MB"),
        ("close-output", "error", "closed its output"),
        ("refuse", "fail", "a refusal"),
        ("crash", "fail", "the runner crashed during 'run': out of memory"),
        ("changed", "error", "no can do"),
        ("internal", "error", "error -32603: no can do"),
        ("noisy-stderr", "pass", ""),
    ],
)
def test_each_way_to_break_has_its_own_message(tmp_path, fault, status, message):
    result = broken_once(tmp_path, fault, "run")
    assert result["status"] == status
    assert message in result["message"]


@pytest.mark.parametrize(("fault", "status"), [("refuse", "pass"), ("crash", "fail")])
def test_a_crash_is_not_the_refusal_that_a_fixture_allows(tmp_path, fault, status):
    body = "steps: [{run: echo, expect: {refused: true}}]"
    assert verdict(tmp_path, body, *unruly(fault=fault, at="run"))["status"] == status


def test_a_reply_that_was_not_flushed_is_the_adapters_slip_and_no_hang(tmp_path):
    result = broken_once(tmp_path, "unflushed", "run", *QUICK_HANG)
    assert result["status"] == "error"
    assert "flush its standard output" in result["message"]
    done = asc("run", *unruly(fault="unflushed", at="hello"), *QUICK_HANG)
    assert (done.returncode, "flush" in done.stderr, "hung" in done.stderr) == (2, True, False)


def test_endless_notifications_do_not_put_off_the_deadline(tmp_path):
    assert "hung" in broken_once(tmp_path, "chatter", "run", *QUICK_HANG)["message"]


@pytest.mark.parametrize("fault", ["hang", "exit", "wrong-type", "nonsense", "changed", "refuse"])
def test_an_adapter_that_cannot_say_hello_is_unavailable(fault):
    done = asc("run", "--fixture", "output-exact", *unruly(fault=fault, at="hello"), *QUICK_HANG)
    assert (done.returncode, done.stdout) == (2, "")
    assert "the adapter is unavailable" in done.stderr
    assert "\x1b" not in done.stderr


def test_an_adapter_that_never_exits_is_ended(tmp_path):
    flag, program, *options = unruly(fault="never-exit")
    fixture = write_fixture(tmp_path, "steps: [{run: echo}]")
    assert asc("run", fixture, flag, f"{program} {tmp_path}/mark", *options).returncode == 0
    assert not mentioning(tmp_path / "mark")


def test_an_adapter_that_always_breaks_ends_the_run_early(tmp_path):
    for number in range(60):
        write_fixture(tmp_path, "steps: [{run: echo}]", f"f{number}")
    done = asc("run", tmp_path, *unruly(fault="exit", at="run"), "--jobs", 2, "--json", "-")
    report = json.loads(done.stdout)
    assert (done.returncode, report["partial"]) == (1, True)
    assert 3 <= report["summary"]["error"] < 30
    assert "breaks even on a trivial command" in report["stop_reason"]
    assert report["stop_reason"] in done.stderr


def test_fixtures_that_each_kill_the_adapter_do_not_end_the_run(tmp_path):
    for number in range(5):
        write_fixture(tmp_path, "steps: [{run: kill $PPID}]", f"f{number}")
    write_fixture(tmp_path, "steps: [{run: echo}]", "last")
    statuses = [result["status"] for result in results(tmp_path, *unruly(), "--jobs", 1).values()]
    assert statuses == ["fail"] * 5 + ["pass"]


def test_a_whole_product_that_does_not_start_gets_no_verdict(tmp_path):
    adapter = unruly(fault="crash", at="open", hello='{"layer": "model"}')
    result = verdict(tmp_path, "steps: [{run: echo}]", *adapter)
    assert result["status"] == "error"
    assert "the product did not start" in result["message"]
