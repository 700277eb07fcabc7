"""`asc` on Windows Python under Wine. Run these with nothing beside them: Wine starves easily."""

import fnmatch
import json
import os
import platform
import subprocess
import sys

import pytest
from support import needs
from support.command import ROOT
from support.shells import unexpected

from agent_shell_contract import loader

pytestmark = [
    pytest.mark.wine,
    pytest.mark.skipif(
        (sys.platform, platform.machine()) != ("linux", "x86_64"), reason="needs x86-64 Linux"
    ),
]


def wine(*arguments):
    from scripts.wine import HOME  # It imports fcntl, which Windows lacks.

    for name in ("wine", "micromamba"):
        needs.program(name)
    if not (needs.NO_SKIPS or (HOME / "stamp.json").exists()):
        needs.missing("needs `python tests/scripts/wine.py --install`")
    argv = [sys.executable, ROOT / "tests/scripts/wine.py", *map(str, arguments)]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    # The tests inside are to run whole.
    env = {name: value for name, value in os.environ.items() if name != "ASC_TURNS"}
    with subprocess.Popen(
        argv, cwd=ROOT, env=env, encoding="utf-8", errors="replace", **streams
    ) as script:
        try:
            output, _ = script.communicate(timeout=1200)
        finally:
            script.terminate()  # Not kill: it has a wineserver to end.
    return script.returncode, output


def suite(path, *arguments):
    # pwsh.exe needs a second of a core to start here, and many fixtures time out after one.
    code, output = wine("run", "--time-scale", 3, "--jobs", 4, "--json", path, *arguments)
    assert path.exists(), output
    report = json.loads(path.read_bytes())
    return code, report, {result["id"]: result for result in report["results"]}


def never_started(result):
    """When Wine fails to start a program, pwsh.exe opens it as a document: with itself."""
    return result["status"] != "pass" and "python.exe on line 1" in json.dumps(result["steps"])


@pytest.mark.heavy(seconds=150)
def test_a_quarter_of_the_suite_passes_on_the_reference_with_pwsh_exe(tmp_path):
    ids = loader.bundled_ids()
    # Wine can make pwsh.exe exit 0 without running anything. Then the first two would fail.
    needed = {"session-shell-exit", "output-exact", *fnmatch.filter(ids, "windows-*")}
    chosen = [f"--fixture={id}" for id in sorted({*needed, *ids[::4]})]
    code, report, seen = suite(tmp_path / "report.json", *chosen)
    if again := [f"--fixture={id}" for id, result in seen.items() if never_started(result)]:
        assert len(again) <= 2
        code, _, seen_again = suite(tmp_path / "again.json", *again)
        seen |= seen_again
    passed = {id for id, result in seen.items() if result["status"] == "pass"}

    assert unexpected(seen) == []
    assert code == 0
    assert report["platform"]["os"] == "windows"
    assert report["platform"]["shell"].endswith("pwsh.exe")
    assert len(passed) >= 0.5 * len(seen)
    assert needed | {"windows-tree-termination"} <= passed


@pytest.mark.parametrize(
    "file", ["test_dialects.py", "test_awkward_paths.py", "processes/test_windows.py"]
)
def test_the_tests_for_windows_pass(file):
    code, output = wine("--python", "-m", "pytest", "-p", "no:cacheprovider", f"tests/{file}")
    assert code == 0, output
    assert " passed" in output
    assert "needs " not in output, "a test was skipped for want of Windows or of a program"
