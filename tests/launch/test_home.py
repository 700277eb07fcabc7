"""A runner's HOME is temporary, and its own for each attempt."""

import json
import os
import sys
import tomllib

import pytest
from support import real, toys
from support.command import asc, results, unruly, verdict, write_fixture

from agent_shell_contract.launch import files, settings

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the commands are for sh")

OWN = """
import pathlib, subprocess
(pathlib.Path.home() / "made-at-import").touch()

def run(command, timeout):
    (pathlib.Path.home() / "made-at-import").read_bytes()
    return subprocess.run(command, shell=True, timeout=timeout, capture_output=True)
"""


def adapter(kind, folder):
    (folder / "own.py").write_text(OWN)
    flags = {"built in": [], "function": ["--adapter", "own.py:run"], "program": unruly()}
    return toys.agent(folder) if kind == "profile" else flags[kind]


@pytest.mark.parametrize("kind", ["built in", "function", "program", "profile"])
def test_no_attempt_sees_what_another_wrote_in_home(tmp_path, kind):
    body = "steps: [{run: test ! -e ~/.seen && test -w ~ && mkdir ~/.seen}]"
    flags = [*adapter(kind, tmp_path), "--jobs", 1, "--repeat", 3]
    result = verdict(tmp_path, body, *flags, cwd=tmp_path)
    assert (result["status"], result["runs"]) == ("pass", 3), result["message"]


def test_a_home_that_a_command_made_a_link_is_not_emptied_through_it(tmp_path):
    (tmp_path / "theirs").mkdir()
    (precious := tmp_path / "theirs" / "precious").touch()
    body = f"steps: [{{run: test ! -L ~ && rmdir ~ && ln -s {precious.parent} ~}}]"
    assert verdict(tmp_path, body, "--jobs", 1, "--repeat", 2)["status"] == "pass"
    assert precious.exists()


@pytest.mark.parametrize("home", ["/", "${{ workspace }}/../../..", "home", "", None])
def test_a_fixture_cannot_give_the_runner_a_home_elsewhere(tmp_path, home):
    result = verdict(tmp_path, f"host_env: {{HOME: {json.dumps(home)}}}\nsteps: [{{run: echo}}]")
    assert result["status"] == "error"
    assert "give one such as ${{ workspace }}/home" in result["message"]


def test_nor_can_a_profile_or_a_flag(tmp_path):
    for flags, words in (
        (toys.server(tmp_path, env={"HOME": str(tmp_path)}), "cannot change HOME"),
        (["--env", "HOME"], "always temporary"),
    ):
        done = asc("run", "--fixture", "output-exact", *flags)
        assert done.returncode == 2
        assert words in done.stderr


@pytest.mark.parametrize("name", ["../../theirs/file", "directory/file", "link"])
def test_nothing_is_written_outside_whatever_leads_there(tmp_path, name):
    root, theirs = tmp_path / "root", tmp_path / "theirs"
    (home := root / "home").mkdir(parents=True)
    theirs.mkdir()
    (theirs / "file").write_text("theirs")
    (home / "directory").symlink_to(theirs)
    (home / "link").symlink_to(theirs / "file")
    with pytest.raises(files.Outside):
        settings.write(root, home / name, "ours")
    assert (theirs / "file").read_text() == "theirs"


def test_a_hard_link_is_replaced_and_not_written_through(tmp_path):
    (theirs := tmp_path / "theirs").write_text("theirs")
    (root := tmp_path / "root").mkdir()
    os.link(theirs, root / "file")
    files.write(root, root / "file", "ours")
    assert (theirs.read_text(), (root / "file").read_text()) == ("theirs", "ours")


BROUGHT = {"model": "real", "hooks": {"stop": [1], "ask": ["theirs"]}}
OWN_SETTINGS = {"model": "scripted", "hooks": {"ask": ["ours"]}}
MERGED = {"model": "scripted", "hooks": {"stop": [1], "ask": ["ours", "theirs"]}}


@pytest.mark.parametrize(
    ("name", "brought", "own", "read"),
    [
        ("a.json", "\ufeff" + json.dumps(BROUGHT), OWN_SETTINGS, json.loads),
        ("a.json", json.dumps(BROUGHT), json.dumps(OWN_SETTINGS), json.loads),
        ("a.yaml", "model: real\r\nhooks: {stop: [1], ask: [theirs]}", OWN_SETTINGS, json.loads),
        (
            "a.toml",
            'model = "real"\n[hooks]\nstop = [1]\nask = ["theirs"]',
            'model = "scripted"\nhooks.ask = ["ours"]',
            tomllib.loads,
        ),
    ],
)
def test_a_profiles_settings_are_merged_in_and_win(tmp_path, name, brought, own, read):
    (path := tmp_path / name).write_text(brought, encoding="utf-8")
    settings.write(tmp_path, path, own)
    assert read(path.read_text()) == MERGED


def test_any_toml_comes_through_a_merge(tmp_path):
    brought = """
        "odd key.é" = "tab\\t, \\u007f, 😀 and \\"quotes\\""
        times = [1979-05-27T07:32:00Z, 1979-05-27, 07:32:00]
        numbers = [1e100, -inf, 0x10, true]
        [[servers]]
        inner = {a = []}
    """
    (path := tmp_path / "a.toml").write_text(brought, encoding="utf-8")
    settings.write(tmp_path, path, "")
    assert tomllib.loads(path.read_text(encoding="utf-8")) == tomllib.loads(brought)


def test_a_second_launch_keeps_nothing_of_the_firsts_settings(tmp_path):
    (path := tmp_path / "a.json").write_text('{"urls": ["theirs"]}')
    for url in ("first", "second"):
        settings.write(tmp_path, path, {"urls": [url]})
    assert json.loads(path.read_text()) == {"urls": ["second", "theirs"]}


def test_a_fixtures_settings_reach_the_product_or_their_fault_is_named(tmp_path):
    body = """
        files: {{home/s.json: '{}'}}
        host_env: {{HOME: "${{{{ workspace }}}}/home"}}
        steps: [{{run: cat ~/s.json, expect: {{output: {{contains: [theirs, ours]}}}}}}]
    """
    good = write_fixture(tmp_path, body.format('{"a": "theirs"}'), "good")
    bad = write_fixture(tmp_path, body.format("{oops"), "bad")
    found = results(good, bad, *toys.agent(tmp_path, files={"s.json": {"b": "ours"}}))
    assert (found["good"]["status"], found["bad"]["status"]) == ("pass", "error")
    assert "the fixture's 's.json'" in found["bad"]["message"]
    assert "line 1 column 2" in found["bad"]["message"]


@pytest.mark.real_runner
@pytest.mark.parametrize("name", ["agent/claude-code", "agent/codex"])
def test_a_fixtures_settings_apply_and_the_model_stays_the_scripted_one(tmp_path, name):
    body = """
        files:
          home/.claude/settings.json: |
            {"env": {"ANTHROPIC_BASE_URL": "http://127.0.0.1:18999", "ASC_MINE": "yes"}}
          home/.codex/config.toml: |
            model_provider = "own"
            shell_environment_policy.set.ASC_MINE = "yes"
        host_env: {HOME: "${{ workspace }}/home"}
        steps:
          - run: echo "is $ASC_MINE" & wait
            expect: {output: {contains: is yes}}
    """
    [result] = real.report(name, write_fixture(tmp_path, body))["results"]
    assert result["status"] == "pass", result["message"]
