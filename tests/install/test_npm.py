"""`asc install` with the real npm, and a registry on loopback."""

import json
import os
import signal
import subprocess
import sys

import pytest
from support import needs, registries, toys
from support.command import ASC, ROOT, asc, environment, write_fixture

from agent_shell_contract.records.packages import PLATFORM

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the toy's program is a script")

SERVER = f"#!{sys.executable}\n{(ROOT / 'tests' / 'support' / 'toy_server.py').read_text()}"


@pytest.fixture
def npm(tmp_path):
    needs.program("npm")
    with registries.npm_registry(tmp_path) as (server, settings):
        server.env = {**settings, "ASC_RUNNERS": tmp_path / "cache"}
        yield server


def toy(npm, folder, package=None, **keys):
    """Publish a server, and return the path of its profile."""
    npm.publish("toy", "2.0.0", {"toy": SERVER}, **{"bin": {"asc-toy": "toy"}, **keys})
    package = package or {"npm": "toy", "version": "2.0.0"}
    return toys.server(folder, program="asc-toy", args=[], package=package)[1]


def folders(npm):
    return [path for path in npm.env["ASC_RUNNERS"].glob("*") if path.is_dir()]


def start(npm, *words):
    keywords = {"env": environment(**npm.env), "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen([*ASC, "install", *words], start_new_session=True, **keywords)


def test_a_program_runs_after_its_install_and_no_script_has(npm, tmp_path):
    scripts = dict.fromkeys(("preinstall", "install", "postinstall"), f"touch {tmp_path}/ran")
    npm.publish("part", "1.0.0", {}, scripts=scripts, hasInstallScript=True)
    profile = toy(npm, tmp_path, scripts=scripts, hasInstallScript=True, dependencies={"part": "1"})
    fixture = write_fixture(tmp_path, "steps: [{run: echo hi}]")
    before = asc("run", fixture, "--adapter", profile, env=npm.env)
    assert (before.returncode, npm.downloads) == (2, [])
    assert f"`asc install {profile}`" in before.stderr

    done = asc("install", profile, env={**npm.env, "npm_config_ignore_scripts": "false"})
    assert done.returncode == 0, done.stderr
    assert f"asc run --adapter {profile}@2.0.0\n" in done.stdout
    assert len(npm.downloads) == 2
    assert not (tmp_path / "ran").exists()
    assert asc("run", fixture, "--adapter", profile, env=npm.env).returncode == 0


def test_a_package_may_be_named_for_the_platform(npm, tmp_path):
    npm.publish(f"toy-{PLATFORM}", "2.0.0", {"bin/toy": SERVER})
    package = {"npm": "toy-{platform}", "version": "2.0.0", "binary": "toy-{platform}/bin/toy"}
    assert asc("install", toy(npm, tmp_path, package), env=npm.env).returncode == 0


@pytest.mark.parametrize(
    ("suffix", "keys", "said"),
    [
        ("@2.0.1", {}, "npm has no version 2.0.1 of toy"),
        ("", {"engines": {"node": ">=999"}}, "it needs Node.js >=999, and the one on PATH is "),
        ("", {"bin": {}}, "toy@2.0.0 came without node_modules/.bin/asc-toy"),
        ("", {"dependencies": {"absent": "1"}}, "npm exited with 1, and said:\nnpm "),
    ],
)
def test_a_failure_is_explained_and_leaves_nothing(npm, tmp_path, suffix, keys, said):
    done = asc("install", f"{toy(npm, tmp_path, **keys)}{suffix}", env=npm.env)
    assert (done.returncode, folders(npm)) == (2, [])
    assert said in done.stderr


def test_one_failure_does_not_keep_the_others_from_being_installed(npm, tmp_path):
    profile = toy(npm, tmp_path)
    done = asc("install", f"{profile}@9.0.0", profile, env=npm.env)
    assert (done.returncode, len(folders(npm))) == (2, 1)


def test_a_dependency_that_wants_another_node_is_no_obstacle(npm, tmp_path):
    npm.publish("part", "1.0.0", {}, engines={"node": ">=999"})
    profile = toy(npm, tmp_path, dependencies={"part": "1"})
    assert asc("install", profile, env=npm.env).returncode == 0


@pytest.mark.parametrize("number", ["SIGTERM", "SIGKILL"])
def test_an_install_that_is_cut_short_counts_for_nothing(npm, tmp_path, number):
    profile = toy(npm, tmp_path)
    npm.released.clear()
    with start(npm, profile) as first:
        assert npm.asked.wait(120)
        first.send_signal(getattr(signal, number))
    if number == "SIGTERM":
        assert (first.returncode, folders(npm)) == (130, [])
    npm.released.set()
    done = asc("detect", "--adapter", f"{profile}@2.0.0", env=npm.env)
    assert "is not installed" in done.stderr
    assert asc("install", profile, env=npm.env).returncode == 0
    assert asc("inspect", "--adapter", profile, "--tool", "sh", env=npm.env).returncode == 0


def test_of_two_installs_at_once_the_second_waits_and_keeps_the_first_s_work(npm, tmp_path):
    profile = toy(npm, tmp_path)
    npm.released.clear()
    with start(npm, profile) as first:
        assert npm.asked.wait(120)
        (mark := folders(npm)[0] / "mark").touch()
        with start(npm, profile) as second:
            assert second.stdout.readline().startswith("installing toy@2.0.0")
            npm.released.set()
            assert (second.wait(), first.wait()) == (0, 0)
    assert mark.exists()
    manifest = mark.parent / "node_modules" / "toy" / "package.json"
    assert json.loads(manifest.read_bytes())["version"] == "2.0.0"


@pytest.mark.parametrize(
    "settings",
    [
        {"global": "true", "dry_run": "true", "bin_links": "false"},
        {"location": "global", "package_lock_only": "true", "install_strategy": "nested"},
    ],
)
def test_no_setting_sends_packages_elsewhere_or_nowhere(npm, tmp_path, settings):
    npm.publish("part", "1.0.0", {})
    profile, out = toy(npm, tmp_path, dependencies={"part": "1"}), tmp_path / "elsewhere"
    env = {f"npm_config_{key}": value for key, value in {**settings, "prefix": out}.items()}
    done = asc("install", profile, env=npm.env | env)
    assert (done.returncode, out.exists()) == (0, False), done.stderr
    assert (folders(npm)[0] / "node_modules" / "part").is_dir()
