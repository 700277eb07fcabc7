"""All the fixtures, profiles and reports that an earlier release came with open, whole."""

import json
import subprocess

import pytest
from support import needs
from support.command import ROOT, asc

from agent_shell_contract.reports import json_report

#: Each release's commit, and how many fixtures and profiles it has.
RELEASES = {"457bf5a": (177, 0), "d90bd73": (253, 22)}
#: These describe a published file, and not the run.
OF_THE_FILE = {"made_from", "short"}


@pytest.fixture(params=RELEASES)
def release(request, tmp_path):
    command = [needs.program("git"), "archive", request.param, "fixtures", "reports", "src"]
    archive = subprocess.run(command, cwd=ROOT, capture_output=True)
    if archive.returncode:
        needs.missing(f"needs a clone that has the commit {request.param}")
    subprocess.run([needs.program("tar"), "-x"], cwd=tmp_path, input=archive.stdout, check=True)
    return request.param


def lost(stored, read, place=""):
    """Yield the place of each value that was stored and is not there once it has been read."""
    if isinstance(stored, dict) and isinstance(read, dict):
        for key, value in stored.items():
            yield from lost(value, read.get(key), f"{place}/{key}")
    elif isinstance(stored, list) and isinstance(read, list) and len(stored) == len(read):
        for index, pair in enumerate(zip(stored, read, strict=True)):
            yield from lost(*pair, f"{place}/{index}")
    elif stored != read:
        yield place


def test_its_fixtures_and_profiles_are_valid(release, tmp_path):
    done = asc("validate", tmp_path / "fixtures", *tmp_path.glob("src/*/runners/profiles"))
    assert done.returncode == 0, done.stdout + done.stderr
    assert [int(word) for word in done.stdout.split() if word.isdecimal()] == [
        count for count in RELEASES[release] if count
    ]


def test_its_reports_lose_nothing(release, tmp_path):
    paths = list(tmp_path.glob("reports/*.json"))
    assert paths
    for path in paths:
        stored = {k: v for k, v in json.loads(path.read_bytes()).items() if k not in OF_THE_FILE}
        read = json.loads(json_report.render(json_report.read(path)))
        assert list(lost(stored, read)) == [], path.name
