import json

import pytest
from support.command import results, unruly, write_fixture


def workers(log):
    return {json.loads(line)["pid"] for line in log.read_text().splitlines()}


def test_waiting_fixtures_run_side_by_side(tmp_path):
    # Each waits for all the others, so none can pass unless all run at once.
    names = "abcdef"
    for name in names:
        waits = " ".join(f"until {tmp_path / other}" for other in names)
        command = f"${{{{ probe }}}} touch {tmp_path / name} {waits}"
        write_fixture(tmp_path, f"steps: [{{run: '{command}', timeout: 60}}]", name)
    assert {result["status"] for result in results(tmp_path).values()} == {"pass"}


@pytest.mark.parametrize(
    ("flags", "hello", "most"), [(["--jobs", 1], "{}", 1), ([], '{"max_jobs": 2}', 2)]
)
def test_workers_are_reused_and_limited(tmp_path, flags, hello, most):
    for name in "fedcba":
        write_fixture(tmp_path, "steps: [{run: sleep 0.2}]", name)
    found = results(tmp_path, *unruly(log=tmp_path / "log", hello=hello), *flags)
    assert list(found) == list("abcdef")
    assert len(workers(tmp_path / "log")) <= most


def test_a_worker_is_replaced_after_a_failure(tmp_path):
    # Exit code 1 might come of a missing declaration, and a third worker would look into that.
    write_fixture(tmp_path, "steps: [{run: exit 2}]", "a")
    write_fixture(tmp_path, "steps: [{run: echo}]", "b")
    results(tmp_path, *unruly(log=tmp_path / "log"), "--jobs", 1)
    assert len(workers(tmp_path / "log")) == 2
