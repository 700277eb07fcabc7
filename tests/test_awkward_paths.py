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


@pytest.mark.parametrize("shell", SHELLS)
def test_awkward_paths_work_for_python_asc_fixtures_and_the_temporary_folder(shell, tmp_path):
    folder = tmp_path.resolve() / AWKWARD
    caches = shutil.ignore_patterns("__pycache__")
    for name in ("src", "schema"):
        shutil.copytree(ROOT / name, folder / name, ignore=caches, copy_function=shutil.copy)
    for name in ("fixtures", "temporary"):
        (folder / name).mkdir()
    temporary = folder / "temporary"
    if not WINDOWS:  # As /tmp and /var are on macOS.
        temporary = tmp_path / "link"
        temporary.symlink_to(folder / "temporary")
    fixture = write_fixture(folder, FIXTURE).rename(folder / f"{AWKWARD}.yaml")
    path = [str(folder / "src"), *filter(None, sys.path)]
    report = folder / "report.json"
    asc = [python_in(folder, path), "-m", "agent_shell_contract"]

    done = subprocess.run(
        [*asc, "run", fixture, "--shell", needs.program(shell), "--keep", "--json", report],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(path), "TMPDIR": str(temporary)},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=300,
    )

    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")
    assert json.loads(report.read_bytes())["summary"]["pass"] == 1
    assert len(list((folder / "temporary").glob("asc-*/*/work/made"))) == 1
