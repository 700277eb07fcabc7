"""`asc detect`, and what a run says of a declaration that is missing."""

import json
import re
import sys

import pytest
from support.command import ROOT, asc

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the runner's shell is /bin/sh")

DRAFT = ROOT / "tests" / "support" / "first_draft.py"


def run(adapter, *fixtures):
    flags = [f"--fixture={name}" for name in fixtures]
    done = asc("run", "--adapter", adapter, *flags, "--json", "-")
    report = json.loads(done.stdout)
    assert all(warning[:40] in done.stderr for warning in report["warnings"])
    return [result["status"] for result in report["results"]], report["warnings"]


def test_a_function_is_told_which_declaration_is_missing_and_the_line_can_be_pasted(tmp_path):
    statuses, (warning,) = run(f"{DRAFT}:run", "output-stderr-kept")
    assert statuses == ["pass"]
    assert "missing a declaration of 'merged-streams'" in warning
    line = warning.partition("below the function: ")[2]
    (file := tmp_path / "mine.py").write_text(f"{DRAFT.read_text()}\n{line}\n")
    assert run(f"{file}:run", "output-stderr-kept") == (["pass"], [])


def test_failures_that_come_of_a_missing_declaration_name_it():
    statuses, (warning,) = run(f"{DRAFT}:declaring", "output-invalid-utf8", "output-stderr-kept")
    assert statuses == ["fail", "fail"]
    assert warning.startswith("'merged-streams' is observed, and not declared")
    assert "explain the failure of output-stderr-kept;" in warning


def test_what_detect_prints_for_a_class_can_be_pasted(tmp_path):
    done = asc("detect", "--adapter", f"{DRAFT}:Draft")
    assert done.returncode == 1
    assert re.search(r"(?m)^merged-streams +no +yes ", done.stdout)
    assert re.search(r"(?m)^sticky-cwd +yes +no ", done.stdout)
    pasted = done.stdout.rpartition("\n\n")[2]
    source = DRAFT.read_text().replace('features=frozenset(["sticky-cwd"]),', pasted)
    (file := tmp_path / "mine.py").write_text(source)
    fixtures = ("cwd-isolation", "env-inheritance", "output-streams-apart")
    assert run(f"{file}:Draft", *fixtures) == (["pass"] * 3, [])


def test_a_function_cannot_declare_what_takes_a_class(tmp_path):
    (file := tmp_path / "mine.py").write_text(f"{DRAFT.read_text()}\nrun.asc_features = ['cancel']")
    done = asc("detect", "--adapter", f"{file}:run")
    assert done.returncode == 2
    assert "a function cannot have 'cancel'" in done.stderr
