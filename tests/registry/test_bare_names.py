"""A profile's name without its folder means that profile."""

import json

import pytest
from support import real
from support.command import asc, write_fixture

from agent_shell_contract import registry
from agent_shell_contract.host import cache
from agent_shell_contract.records.catalog import BUILT_IN

WHOLE = {name.partition("/")[2]: name for name in registry.bundled_profiles()}


def test_no_two_runners_share_a_bare_name():
    assert len(WHOLE) == len(registry.bundled_profiles())
    assert WHOLE.keys() & BUILT_IN.keys() == set()


def test_each_bare_name_means_its_profile_with_or_without_a_version():
    for bare, whole in WHOLE.items():
        assert registry.split(bare) == (whole, None)
        assert registry.split(f"{bare}@1.2.3") == (whole, "1.2.3")


@pytest.mark.parametrize("suffix", ["", "@1.2.3"])
@pytest.mark.parametrize(
    "words",
    [("run", "--tag=smoke", "--adapter"), ("inspect", "--adapter"), ("install",)],
    ids=lambda words: words[0],
)
def test_a_missing_product_gets_the_same_advice_under_both_names(tmp_path, words, suffix):
    env = {"PATH": tmp_path, "ASC_RUNNERS": tmp_path}
    bare, whole = (asc(*words, name + suffix, env=env) for name in ("pi", "agent/pi"))
    assert (bare.returncode, bare.stdout, bare.stderr) == (2, whole.stdout, whole.stderr)
    assert "agent/pi" in bare.stderr


@pytest.mark.real_runner
@pytest.mark.parametrize("suffix", ["", f"@{registry.runner('agent/pi').tested}"])
def test_a_bare_name_drives_the_product_as_its_profile_does(tmp_path, suffix):
    def said(*words):
        program = ("env", f"ASC_RUNNERS={cache.folder()}", "python", "-m", "agent_shell_contract")
        done = real.execute("pi", *program, *words, cwd=tmp_path)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    fixture = write_fixture(tmp_path, "steps: [{run: echo hi}]")
    report = json.loads(said("run", fixture, f"--adapter=pi{suffix}", "--json", "-"))
    assert (report["adapter"]["name"], report["adapter"]["layer"]) == ("agent/pi", "model")
    assert "bash" in said("inspect", f"--adapter=pi{suffix}")
    assert "asc run --adapter agent/pi" in said("install", f"pi{suffix}")
