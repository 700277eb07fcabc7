"""What repeats a runner's record agrees with it."""

import re
import tomllib

import pytest
from packaging.requirements import Requirement
from support.command import ROOT

from agent_shell_contract.records.catalog import BUILT_IN
from agent_shell_contract.records.packages import PyPI

PACKAGED = [runner for runner in BUILT_IN.values() if runner.package]


def test_each_extra_admits_the_tested_version_and_none_is_left_over():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]
    packages = {runner.package for runner in PACKAGED if isinstance(runner.package, PyPI)}
    assert extras.keys() - {"test", "lint"} == {package.extra for package in packages}
    for package in packages:
        required = [Requirement(text) for text in extras[package.extra]]
        [own] = [each for each in required if each.name == package.name]
        assert package.version in own.specifier
        assert (own.marker and str(own.marker)) == (
            package.python and f'python_version >= "{package.python}"'
        )
        if package.exact:
            assert {f"{each.name}{each.specifier}" for each in required} == set(package.pins)


@pytest.mark.parametrize("runner", PACKAGED, ids=lambda runner: runner.name)
def test_a_runner_s_page_has_its_tested_version_and_install_command(runner):
    page = (ROOT / "docs" / "runners" / f"{runner.name}.md").read_text("utf-8")
    assert runner.tested in re.findall(r"\d+(?:\.\d+)+", page.partition("\n## ")[0])
    assert runner.package.install.partition("  #")[0] in " ".join(page.split())


def test_every_runner_says_which_layer_its_verdicts_are_about():
    assert [name for name, runner in BUILT_IN.items() if not runner.layer] == []
