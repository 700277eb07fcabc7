"""No fixture passes on a runner that does nothing, or writes where a runner puts it."""

import shlex
import sys
from collections import ChainMap
from concurrent.futures import ThreadPoolExecutor

import pytest
from ruamel.yaml import YAML
from support import needs
from support.command import results

from agent_shell_contract import loader
from agent_shell_contract.records.fixture import Launch
from faults.sweeping import idle

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these runners are for Linux")

# The rest need an engine, so tests/containers/ tries those.
FIXTURES = [each for each in loader.load_bundled().fixtures if not each.id.startswith("container-")]
_CALLS = "shell background input pty stdin cwd env cancel parallel clean-env process"
_CALLS += " tool-calls job-notices"
FEATURE_SETS = [
    frozenset(words.split())
    for words in (
        f"{_CALLS} inherits-env keeps-strays",
        f"{_CALLS} filters-env ends-strays sticky-cwd sticky-env tty merged-streams idle-timeout"
        " job-tty soft-timeout silent-cancel lasting-jobs keeps-aliases notices-after-poll"
        " reads-startup",
        "shell background cancel clean-env sticky-cwd",
        "shell pty clean-env sticky-env",
        "shell no-exit-code open-stdin session-timeout",
        "shell failure-only stops-by-kill",
        "shell client-timeout",
    )
]


def applies(step, features):
    wanted = not step.if_any or not features.isdisjoint(step.if_any)
    return wanted and features.isdisjoint(step.unless_any)


def needs_an_engine(step):
    return tuple(step.if_any) == ("container",)


def run_every_branch(paths, flags_for, **keywords):
    """Return the results of each fixture, once for each choice of its steps that can be run."""
    fixtures = [fixture for fixture in FIXTURES if fixture.id in paths]
    choices = {}
    for features in FEATURE_SETS:
        for f in (f for f in fixtures if features.issuperset(f.requires)):
            choices.setdefault((f.id, *(applies(step, features) for step in f.steps)), features)

    def run(features):
        own = {choice[0]: choice for choice in choices if choices[choice] == features}
        seen = results(*map(paths.get, own), *flags_for(features), **keywords)
        return {own[id]: r for id, r in seen.items() if r["status"] not in ("unsupported", "skip")}

    # Side by side, since a failure mostly waits for its deadline.
    with ThreadPoolExecutor() as pool:
        found = dict(ChainMap(*pool.map(run, set(choices.values()))))
    missed = [
        f"{f.id}, step {number}"
        for f in fixtures
        for number, step in enumerate(f.steps, 1)
        if not needs_an_engine(step)
        and not any(choice[0] == f.id and choice[number] for choice in found)
    ]
    assert missed == [], "no member of FEATURE_SETS reaches these"
    return list(found.values())


def moved_to_linux(fixture, folder):
    """Copy a fixture that is for Windows alone. To an idle runner all shells are the same."""
    yaml, path = YAML(), folder / fixture.path.name
    data = yaml.load(fixture.path)
    del data["platforms"]
    data.pop("shell", None)
    for step in data["steps"]:
        if isinstance(step.get("run"), dict):
            step["run"] = step["run"]["pwsh"]
    yaml.dump(data, path)
    return path


def for_linux(fixture):
    return not fixture.platforms or "linux" in fixture.platforms


def test_each_condition_is_both_met_and_not_met():
    one_sided = [
        f"{fixture.id}, step {number}"
        for fixture in FIXTURES
        for number, step in enumerate(fixture.steps, 1)
        if (step.if_any or step.unless_any)
        and not needs_an_engine(step)
        and len({applies(step, features) for features in FEATURE_SETS}) < 2
    ]
    assert one_sided == []


@pytest.mark.alone
@pytest.mark.parametrize("manner", idle.MANNERS)
@pytest.mark.heavy(seconds=25, about=["fixtures/"])
def test_a_runner_that_runs_nothing_passes_no_fixture(manner, tmp_path):
    needs.program("git")

    def flags_for(features):
        command = shlex.join([sys.executable, "-I", "-S", idle.__file__, manner, *features])
        return "--adapter-command", command, "--time-scale", 0.05, "--jobs", 48

    paths = {f.id: f.path if for_linux(f) else moved_to_linux(f, tmp_path) for f in FIXTURES}
    found = run_every_branch(paths, flags_for)
    assert [result["id"] for result in found if result["status"] == "pass"] == []
    # What it answered must be the reason, and neither the small time scale nor a slip of its own.
    unexplained = [
        f"{result['id']}: {result['message']}"
        for result in found
        if "hung" in result["message"]
        or (result["status"] == "error" and "inconclusive" not in result["message"])
    ]
    assert unexplained == []


def has_evidence(step):
    expect = getattr(step, "expect", None)
    text = expect and expect.stdout and expect.stdout.contains
    return bool(text or getattr(step, "witness", ())) and not (step.if_any or step.unless_any)


@pytest.mark.alone
@pytest.mark.parametrize(
    ("manner", "trait"), [("says-nothing", "no-exit-code"), ("fails", "failure-only")]
)
@pytest.mark.heavy(seconds=10)
def test_nor_does_it_pass_one_by_declaring_that_it_tells_no_exit_code(manner, trait):
    words = [sys.executable, "-I", "-S", idle.__file__, manner, trait, *FEATURE_SETS[0]]
    # A witness, or text that must be there, stops it whatever is excused.
    paths = [f.path for f in FIXTURES if not any(map(has_evidence, f.steps))]
    seen = results(*paths, "--adapter-command", shlex.join(words), "--time-scale", 0.05)
    assert [id for id, result in seen.items() if result["status"] == "pass"] == []


def has_own_text(fixture, shell):
    parts = [part for step in fixture.steps for part in step.parts if isinstance(part, Launch)]
    texts = [part.command.variants.keys() for part in parts]
    runs = all(keys & {shell, "default"} for keys in texts)
    return runs and any(keys != {"default"} for keys in texts)


def contents(folder):
    return {
        path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes())
        for path in (folder, *folder.rglob("*"))
    }


@pytest.mark.alone
@pytest.mark.parametrize(("shell", "scale"), [("bash", 0.5), ("pwsh", 1)])
@pytest.mark.heavy(seconds=50)
def test_no_fixture_changes_the_folder_where_asc_was_started(shell, scale, tmp_path):
    needs.program("git")
    program = needs.program(shell)
    # A project of the user's may have any of the names that fixtures use.
    for name in ("doomed", "sub"):
        (tmp_path / name).mkdir()
    for name in ("log", "written"):
        (tmp_path / name).write_text("the user's own")
    before = contents(tmp_path)

    def flags_for(features):
        return (
            "--adapter=faults.sweeping.misplaced:Misplaced",
            f"--adapter-option=folder={tmp_path}",
            f"--adapter-option=features={' '.join(features)}",
            f"--shell={program}",
            f"--time-scale={scale}",
        )

    chosen = [f for f in FIXTURES if for_linux(f) and (shell == "bash" or has_own_text(f, shell))]
    found = run_every_branch({f.id: f.path for f in chosen}, flags_for, cwd=tmp_path)
    assert contents(tmp_path) == before
    # These write a file and read it back, so commands did run.
    passed = {result["id"] for result in found if result["status"] == "pass"}
    assert {"shell-heredoc", "shell-runs-once", "stdin-not-control-channel"} <= passed
