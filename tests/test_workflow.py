import subprocess

from ruamel.yaml import YAML
from support import needs
from support.command import ROOT

WORKFLOW = ROOT / ".github/workflows/ci.yml"


def test_actionlint_accepts_the_workflow():
    done = subprocess.run(
        [needs.program("actionlint"), WORKFLOW], cwd=ROOT, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_tests_that_the_workflow_names_exist():
    jobs = YAML(typ="safe").load(WORKFLOW)["jobs"].values()
    words = [word for job in jobs for step in job["steps"] for word in step.get("run", "").split()]
    named = [word for word in words if word.startswith("tests/")]
    assert named
    for path, _, test in (word.partition("::") for word in named):
        assert f"def {test}" in (ROOT / path).read_text(encoding="utf-8")
