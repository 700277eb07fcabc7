"""A release that a built-in adapter cannot drive is refused at `hello`."""

import os

import pytest
from support.command import asc, environment, write_fixture

from agent_shell_contract.records.catalog import BUILT_IN

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the trial needs a POSIX shell")

# It says that every command succeeded.
DEEPAGENTS = """
class LocalShellBackend:
    def __init__(self, **settings): pass
    def execute(self, command, timeout): return dict(output="", exit_code=0, truncated=False)
"""


def run_on(folder, version):
    (folder / "deepagents").mkdir()
    (folder / "deepagents/__init__.py").touch()
    (folder / "deepagents/backends.py").write_text(DEEPAGENTS, "utf-8")
    (info := folder / f"deepagents-{version}.dist-info").mkdir()
    (info / "METADATA").write_text(f"Name: deepagents\nVersion: {version}\n", "utf-8")
    env = {"PYTHONPATH": os.pathsep.join([str(folder), environment()["PYTHONPATH"]])}
    sample = write_fixture(folder, "steps: [run: anything]")
    return asc("run", sample, "--adapter", "deepagents", cwd=folder, env=env)


@pytest.mark.parametrize(
    ("version", "why"),
    [
        ("0.1.9", "0.1.9 is too old"),
        ("99.0.0", "was read as exit code 0 (version seen 99.0.0"),
        ("0.0.0", "was read as exit code 0 (version seen 0.0.0"),
    ],
)
def test_the_refusal_has_the_version_the_range_and_the_command(tmp_path, version, why):
    done, runner = run_on(tmp_path, version), BUILT_IN["deepagents"]
    assert done.returncode == 2
    assert why in done.stderr
    assert f"drives {runner.oldest} to {runner.tested}: run `asc install deepagents`" in done.stderr


def test_a_fault_of_the_tested_release_is_left_to_the_fixtures(tmp_path):
    assert run_on(tmp_path, BUILT_IN["deepagents"].tested).returncode == 0
