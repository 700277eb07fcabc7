"""Spaces, quotes and non-ASCII letters in every path that reaches a shell."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import needs
from support.command import ROOT, write_fixture
from support.shells import AWKWARD, SHELLS, WINDOWS
from test_bundled_fixtures import assert_the_verdicts_of

ABOUT = ["fixtures/", "src/agent_shell_contract/shell_text/"]
FIXTURE = """
    steps:
      - run: ${{ probe }} show cwd show env WHERE spawn as child end await child
        env:
          WHERE: ${{ workspace }}
        witness: [child]
        timeout: 60
        expect:
          exit_code: 0
          stdout:
            contains:
              - CWD ${{ workspace }}
              - WHERE=${{ workspace }}
      - run: ${{ probe }} until ${{ workspace }} touch ${{ workspace }}/made out é
        timeout: 60
        expect:
          stdout: É
      - check:
          files:
            made: {exists: true}
"""
INDIRECT = """
    values:
      code: {text: out one out two}
    files:
      where.txt: ${{ workspace }}
      go.sh: |
        cd ${{ workspace }} && ${{ probe }} touch "${{ workspace }}/made" ${{ code }}
    steps:
      - run: sh go.sh; cat where.txt
        expect:
          stdout: "ONE\\nTWO\\n${{ workspace }}"
      - run: sh -c "$PAGER"
        env:
          PAGER: ${{ probe }} out paged
        expect: {stdout: PAGED}
      - run: sh
        stdin: ${{ probe }} out read
        expect: {stdout: READ}
      - start: sh
      - send: "${{ probe }} out typed; exit\\n"
      - wait: main
        expect: {running: false, output: {contains: TYPED}}
      - run: echo ${{ probe }}
        expect:
          stdout: ${{ probe }}
      - check:
          files:
            made: {exists: true}
"""


def python_in(folder, path):
    """Make an interpreter in `folder` that imports from `path`."""
    real = Path(sys._base_executable)
    if not WINDOWS:
        (folder / "python").symlink_to(real)
        return folder / "python"
    # Few users may make links on Windows.
    for file in [real, *real.parent.glob("*.dll"), *real.parent.glob("Library/bin/ffi*.dll")]:
        shutil.copy(file, folder)
    (folder / f"{real.stem}._pth").write_text("\n".join(path), encoding="utf-8")
    return folder / real.name


def run_from(folder, *arguments):
    """Do an `asc run` with Python, asc and TMPDIR in `folder`, and return its results by id."""
    caches = shutil.ignore_patterns("__pycache__")
    for name in ("src", "schema", "fixtures"):
        shutil.copytree(ROOT / name, folder / name, ignore=caches, copy_function=shutil.copy)
    (temporary := folder / "temporary").mkdir()
    if not WINDOWS:  # As /tmp and /var are on macOS.
        temporary = folder / "link"
        temporary.symlink_to(folder / "temporary")
    path = [str(folder / "src"), *filter(None, sys.path)]
    report = folder / "report.json"
    done = subprocess.run(
        [
            python_in(folder, path),
            "-m",
            "agent_shell_contract",
            "run",
            *arguments,
            "--json",
            report,
        ],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(path), "TMPDIR": str(temporary)},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=900,
    )
    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")
    return {result["id"]: result for result in json.loads(report.read_bytes())["results"]}


@pytest.fixture
def folder(tmp_path):
    (path := tmp_path.resolve() / AWKWARD).mkdir()
    return path


@pytest.mark.parametrize("shell", SHELLS)
def test_awkward_paths_work_for_python_asc_fixtures_and_the_temporary_folder(shell, folder):
    fixture = write_fixture(folder, FIXTURE).rename(folder / f"{AWKWARD}.yaml")
    seen = run_from(folder, fixture, "--shell", needs.program(shell), "--keep")
    assert seen["sample"]["status"] == "pass"
    assert len(list((folder / "temporary").glob("asc-*/*/work/made"))) == 1


@pytest.mark.skipif(WINDOWS, reason="its commands are for a POSIX shell")
def test_the_probe_can_be_called_from_a_file_a_variable_and_input(folder):
    assert run_from(folder, write_fixture(folder, INDIRECT))["sample"]["status"] == "pass"


@pytest.mark.skipif(WINDOWS, reason="there other fixtures apply")
@pytest.mark.parametrize(
    "adapter",
    [
        pytest.param("subprocess-reference", marks=pytest.mark.heavy(seconds=12, about=ABOUT)),
        pytest.param("pty-reference", marks=pytest.mark.heavy(seconds=25, about=ABOUT)),
    ],
)
def test_the_whole_suite_passes_on_a_reference(adapter, folder):
    needs.program("git")
    assert_the_verdicts_of(adapter, run_from(folder, "--adapter", adapter))
