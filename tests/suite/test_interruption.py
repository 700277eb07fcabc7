import json
import signal
import subprocess

import pytest
from support.command import ASC, environment, write_fixture
from support.processes import eventually, mentioning

HELD = """
    steps:
      - start: ${{ probe }} detach ignore TERM hold end hold
      - run: ${{ probe }} ignore TERM touch %s hold
        timeout: 600
"""


@pytest.fixture
def under_way(tmp_path, request):
    """A run with one fixture finished and one stuck, and the folder for its temporary files."""
    scratch = tmp_path / "tmp"
    scratch.mkdir()
    write_fixture(tmp_path, "steps: [{run: echo}]", "a-quick")
    write_fixture(tmp_path, HELD % (tmp_path / "up"), "b-held")
    argv = [*ASC, "run", tmp_path, "--jobs", "1", "--json", tmp_path / "report.json"]
    env = environment(TMPDIR=scratch, ASC_PORTABLE=getattr(request, "param", ""))
    with subprocess.Popen(argv, env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert eventually((tmp_path / "up").exists)
            assert eventually(lambda: len(mentioning(scratch)) >= 4)  # A worker and three probes.
            yield process, scratch
        finally:
            process.kill()


@pytest.mark.parametrize("under_way", ["", "1"], ids=["subreaper", "portable"], indirect=True)
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_gives_a_partial_report_and_leaves_nothing(under_way, tmp_path, number):
    process, scratch = under_way
    process.send_signal(number)
    process.send_signal(number)  # An impatient second one must not cut the clean-up short.
    assert process.wait(60) == 130
    report = json.loads((tmp_path / "report.json").read_bytes())
    assert report["partial"] is True
    assert [result["id"] for result in report["results"]] == ["a-quick"]
    assert not mentioning(scratch)
    assert not list(scratch.iterdir())


def test_results_appear_as_they_come(under_way):
    process, _ = under_way
    assert any(line.startswith("PASS  a-quick") for line in process.stdout)
    assert process.poll() is None


def test_workers_and_probes_end_by_themselves_when_asc_is_killed(under_way):
    process, scratch = under_way
    process.kill()
    assert eventually(lambda: not mentioning(scratch), 10)
