"""Names for what a verdict was made from, which change when the verdict may."""

import hashlib
import json
from functools import cache

from ruamel.yaml import YAML
from support.command import ROOT

from agent_shell_contract import bundled, loader, registry
from agent_shell_contract.protocol import Feature
from agent_shell_contract.records.catalog import BUILT_IN
from agent_shell_contract.shell_text import PLACEHOLDER

PACKAGE = ROOT / "src" / "agent_shell_contract"
RUNNERS = PACKAGE / "runners"
# All else is the engine, so that a new module counts until someone says that it need not.
OUTSIDE_THE_ENGINE = (
    "__init__.py", "advice/", "baseline/", "bisect/", "cli/", "compare/", "detect/", "doctor/",
    "fuzz/", "inspect/", "install/", "phrases.py", "plain/", "records/catalog.py",
    "reports/", "runners/", "testing.py", "tryout/",
)  # fmt: skip
ONLY_FOR_PROFILES = ("adapters/mcp/", "adapters/model/", "adapters/profiles/", "loader/profiles/")
# No verdict turns on these keys.
FIXTURE_PROSE = {
    "title", "level", "symptom", "why", "fix", "without_asc", "issues", "tags", "builds_on",
}  # fmt: skip
RUNNER_PROSE = ("product", "layer", "mode", "lacks", "unreached")
PROFILE_REST = {
    *RUNNER_PROSE,
    "modes",
    "outside_settings",
    "user_settings",
    "features",
    "package",
    "releases",
    "notice",
}
# Only a `listen` step turns on these features, and on a profile's `notice`.
OF_NOTICES = {Feature.JOB_NOTICES, Feature.NOTICES_IN_TURN, Feature.NOTICES_AFTER_POLL}


def digest(*parts):
    return hashlib.sha256(json.dumps(parts, default=str).encode()).hexdigest()[:8]


def plain(path):
    return YAML(typ="safe", pure=True).load(path)


def of_fixture_file(path):
    keys = {k: v for k, v in plain(path).items() if k not in FIXTURE_PROSE}
    if keys.pop("setup", None):
        [fixture] = loader.load([str(path)]).fixtures
        keys |= _surroundings(fixture)
    return digest(sorted(keys.items()))


def _surroundings(fixture):
    """Spell them as a fixture with no setup does, so that moving text into one changes nothing."""

    def own_names(text):
        return text and PLACEHOLDER.sub(lambda m: f"${{{{ {m[1].split(':', 1)[-1]} }}}}", text)

    def content(file):
        text = None if file.path.endswith("/") else own_names(file.text)
        more = {key: value for key in ("executable", "max_bytes") if (value := getattr(file, key))}
        return {"text": text, **more} if more else text

    values = {name.split(":", 1)[-1]: vars(value) for name, value in fixture.values.items()}
    keys = {
        "platforms": fixture.platforms,
        "programs": fixture.programs,
        # That of a program is its path on this machine.
        "values": {name: value for name, value in values.items() if name not in fixture.programs},
        "files": {file.path: content(file) for file in fixture.files},
        "host_env": {name: own_names(text) for name, text in fixture.host_env.items()},
        "inherits": {key: value for key, value in vars(fixture.inherits).items() if value},
    }
    return {key: value for key, value in keys.items() if value}


@cache
def of_fixtures():
    return {path.stem: of_fixture_file(path) for path in sorted(bundled.FIXTURES.glob("*.yaml"))}


@cache
def _runners():
    return registry.runners()


@cache
def of_runner(name):
    """The product's release, and how it is driven. The engine does not count."""
    runner = _runners()[name]
    if name in BUILT_IN:
        files = files_of_runner(name)
        how = [runner.options, runner.startup_seconds, *(f.read_text("utf-8") for f in files)]
    else:
        keys = {k: v for k, v in _profile(name).items() if k not in PROFILE_REST}
        if "shell" in keys:
            keys["shell"] = _default_on_linux(keys["shell"])
        how = sorted(keys.items())
    features = set(runner.features.split()) - OF_NOTICES
    return digest(runner.tested, sorted(features), how)


@cache
def of_notices(name):
    features = set(_runners()[name].features.split()) & OF_NOTICES
    return digest(sorted(features), name not in BUILT_IN and _profile(name).get("notice"))


def files_of_runner(name):
    if name in BUILT_IN:
        return sorted(_source(BUILT_IN[name].target))
    return [registry.bundled_profiles()[name]]


def of_engine(name):
    """The code that launches the runner, drives it and judges its answers."""
    return of_package(PACKAGE, for_profiles=name not in BUILT_IN)


@cache
def of_package(folder, for_profiles):
    left_out = OUTSIDE_THE_ENGINE + (() if for_profiles else ONLY_FOR_PROFILES)
    paths = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.py"))
    return digest([(folder / p).read_text("utf-8") for p in paths if not p.startswith(left_out)])


@cache
def of_wording(name):
    """What only the heading of a report, and its `unsupported` results, repeat."""
    said = vars(BUILT_IN[name]) if name in BUILT_IN else _profile(name)
    return digest([said.get(key) for key in RUNNER_PROSE])


def _profile(name):
    return plain(registry.bundled_profiles()[name])


def _default_on_linux(shell):
    """Rows are made there, with no --shell."""
    shell = shell["linux"] if isinstance(shell, dict) else shell
    return shell[0] if isinstance(shell, list) else shell


def _source(target):
    """An adapter's file, or all of the folder that it is in."""
    first = target.partition(":")[0].partition(".")[0]
    return [*RUNNERS.glob(f"{first}.*"), *RUNNERS.glob(f"{first}/**/*.py")]
