"""The bundled fixtures as a whole."""

import json
import re
import subprocess
from collections import Counter

import pytest
from published import rows
from scripts import contract, macos
from support import needs
from support.command import ASC, results
from support.references import UNSUPPORTED, verdicts_of
from support.shells import WINDOWS, unexpected

from agent_shell_contract import loader
from agent_shell_contract.host import surroundings
from agent_shell_contract.protocol import Feature
from agent_shell_contract.records.fixture import Launch
from agent_shell_contract.reports import json_report

FIXTURES = loader.load_bundled().fixtures


def assert_the_verdicts_of(adapter, seen):
    expected = verdicts_of(adapter)
    if not surroundings.can_limit_folders():
        expected["host-temp-full"] = "skip"
    assert unexpected(seen) == []
    assert {id: result["status"] for id, result in seen.items()} == expected


@pytest.mark.skipif(WINDOWS, reason="there other fixtures apply")
def test_the_default_reference_has_exactly_these_verdicts():
    """test_awkward_paths.py holds the other to its own."""
    needs.program("git")
    assert_the_verdicts_of("subprocess-reference", results())


@pytest.mark.heavy(seconds=20, about=["fixtures/", "src/agent_shell_contract/processes/"])
@pytest.mark.parametrize("adapter", UNSUPPORTED)
def test_the_same_hold_in_zsh_with_macos_imitated(adapter):
    needs.program("git")
    done = macos.run(*ASC, "run", "--adapter", adapter, "--shell", needs.program("zsh"), "--json=-")
    assert_the_verdicts_of(adapter, {r["id"]: r for r in json.loads(done.stdout)["results"]})
    assert done.left == []


@pytest.mark.parametrize("adapter", UNSUPPORTED)
def test_those_are_the_published_verdicts(adapter):
    published = {each.id: each.status for each in json_report.read(rows.Row(adapter).path).results}
    assert published.items() <= verdicts_of(adapter).items()


def test_none_prints_a_variable_of_the_host():
    lists_them_all = re.compile(
        r"(?:^|[;&|(])\s*(?:env|set|printenv|(?:export|declare|typeset)(?: -[px])?)\s*(?:$|[;&|)>])"
        r"|\senv:(?!\w)",
        re.IGNORECASE | re.MULTILINE,
    )
    for fixture in FIXTURES:
        for step in (part for whole in fixture.steps for part in whole.parts):
            for text in step.command.variants.values() if isinstance(step, Launch) else ():
                assert not lists_them_all.search(text), fixture.id
                for name in re.findall(r"(?:show env|printenv) (\w+)", text):
                    assert name.startswith("ASC_") or name in fixture.host_env, fixture.id


@pytest.mark.skipif(WINDOWS, reason="the fixture is not for Windows")
@pytest.mark.parametrize(
    ("fault", "step"), [("LeavesThePagerOn", "the pager"), ("LeavesTheEditorOn", "the editor")]
)
def test_the_users_own_pager_and_editor_are_never_opened(fault, step, tmp_path):
    git, mark, settings = needs.program("git"), tmp_path / "opened", tmp_path / "git" / "config"
    program = f"touch {mark}"
    subprocess.run([git, "init", "--quiet", tmp_path], check=True)
    settings.parent.mkdir()
    for path in (settings, tmp_path / ".git" / "config"):
        with path.open("a", encoding="utf-8") as file:
            file.write(f"[core]\npager = {program}\neditor = {program}\n")
    env = {
        **dict.fromkeys(("PAGER", "GIT_PAGER", "EDITOR", "VISUAL", "GIT_EDITOR"), program),
        **dict.fromkeys(("GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM"), settings),
        # With this as TMPDIR, the workspace is inside the user's repository.
        **dict.fromkeys(("XDG_CONFIG_HOME", "TMPDIR"), tmp_path),
        "GIT_CONFIG_PARAMETERS": f"'core.pager={program}' 'core.editor={program}'",
        "TERM": "xterm",
    }
    flags = ["--fixture=pty-no-pager-or-editor", f"--adapter=faults.persistence:{fault}"]
    [result] = results(*flags, "--time-scale=0.5", env=env).values()
    assert (result["status"], result["steps"][-1]["name"]) == ("fail", step)
    assert not mark.exists()


def test_each_is_named_for_its_id_and_says_why():
    assert [f.id for f in FIXTURES if f.path.stem != f.id or not f.why] == []


def test_each_has_a_symptom():
    assert [f.id for f in FIXTURES if not f.symptom] == []


def test_each_has_a_fix_of_its_own():
    uses = Counter(fixture.fix.text for fixture in FIXTURES)
    assert [f.id for f in FIXTURES if not f.fix.text or uses[f.fix.text] > 1] == []


def test_a_fix_has_the_adapter_declare_only_features_that_exist():
    named = {name for f in FIXTURES for name in re.findall(r"[Dd]eclares? `(.+?)`", f.fix.text)}
    assert Feature.MERGED_STREAMS in named
    assert named <= {*Feature, "min_timeout"}  # A field of `hello`, beside the features.


def test_each_builds_on_others_that_exist():
    ids = {fixture.id for fixture in FIXTURES}
    assert [f.id for f in FIXTURES if not set(f.builds_on) <= ids - {f.id}] == []


def test_every_trait_decides_some_step():
    # The other features are implied by the steps that use them.
    implied = {"background", "input", "stdin", "cancel", "parallel", "clean-env", "process"}
    implied |= {"tool-calls", "notices-in-turn"}  # The second changes how the model listens.
    implied |= {"input-needs-pty", "stop-needs-pty"}  # They change only how a command is started.
    named = {
        feature
        for fixture in FIXTURES
        for step in fixture.steps
        for feature in (*fixture.requires, *step.if_any, *step.unless_any)
    }
    assert set(Feature) - implied <= named


def test_the_contract_page_is_current():
    current = contract.PAGE.read_text(encoding="utf-8") == contract.render()
    assert current, "run: python tests/scripts/contract.py"
