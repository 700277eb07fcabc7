"""The client drives servers on MCP's official SDKs. real_runner.py has their versions."""

import json
import shutil
from pathlib import Path

import pytest
from scripts import real_runner
from support import real
from support.command import write_fixture

from agent_shell_contract.bundled import FIXTURES as FOLDER

SERVERS = Path(__file__).with_name("servers")
PROGRAMS = {"sdk/mcp-node": ("node", "shell.mjs"), "sdk/mcp-python": ("python", "shell.py")}
FIXTURES = (
    "cancel-notice-heeded",
    "cwd-starts-in-workspace",
    "exit-code-exact",
    "output-streams-apart",
    "parallel-results-apart",
)
ABOUT = ["src/agent_shell_contract/adapters/mcp/", "tests/adapters/mcp/servers/"]

pytestmark = [
    pytest.mark.real_runner,
    pytest.mark.parametrize("sdk", PROGRAMS),
    pytest.mark.parametrize("initialize", ["serve", "reject"]),
]


@pytest.fixture
def asc(sdk, initialize, tmp_path):
    """Return a function that gives a command of asc's the server, and changes its profile."""
    program, script = PROGRAMS[sdk]
    installation = real_runner.find_runner(sdk).installation
    (tmp_path / "node_modules").symlink_to(installation.folder / "node_modules")
    profile = {
        "extends": str(SERVERS / "shell.yaml"),
        "program": program,
        "args": [shutil.copy(SERVERS / script, tmp_path), initialize],
    }

    def command(*words, **keys):
        (path := tmp_path / "profile.yaml").write_text(json.dumps(profile | keys))
        return real.execute(sdk, "python", *real_runner.ASC, *words, "--adapter", path)

    return command


@pytest.mark.heavy(seconds=10, about=ABOUT)
def test_a_correct_server_passes_and_the_evidence_of_a_failure_has_the_structured_content(
    asc, tmp_path
):
    path = tmp_path / "report.json"
    wrong = write_fixture(tmp_path, "steps: [{run: echo out; exit 3}]")
    done = asc("run", *(FOLDER / f"{id}.yaml" for id in FIXTURES), wrong, "--json", path)
    assert done.returncode == 1, done.stdout + done.stderr
    report = json.loads(path.read_bytes())
    assert report["adapter"]["runner"] == "shell 4.5.6"
    statuses = {each["id"]: each["status"] for each in report["results"]}
    assert statuses == {**dict.fromkeys(FIXTURES, "pass"), "sample": "fail"}, done.stdout
    assert '[structuredContent] {\\"code\\": 3' in path.read_text("utf-8")


@pytest.mark.heavy(seconds=3, about=ABOUT)
def test_a_form_that_the_profile_does_not_fill_in_is_shown_and_is_no_verdict(asc):
    done = asc("run", "--fixture=exit-code-exact", without=["approve"])
    assert done.returncode == 2, done.stdout
    assert "\"Run it?\"; give the profile 'approve: {FIELD: VALUE}' for 'choice'" in done.stderr
    assert '["skip", "run"]' in done.stderr
