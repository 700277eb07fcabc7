"""The bundled fixtures as a whole."""

import pytest
from scripts import contract
from support.command import results

from agent_shell_contract import loader
from agent_shell_contract.protocol import Feature

FIXTURES = loader.load_bundled().fixtures


@pytest.mark.parametrize("portable", ["", "1"], ids=["subreaper", "portable"])
def test_the_reference_passes_every_fixture_that_applies_to_it(portable):
    found = results(env={"ASC_PORTABLE": portable}).values()
    assert [(r["id"], r["message"]) for r in found if r["status"] in ("fail", "error")] == []
    assert sum(result["status"] == "pass" for result in found) >= 75


def test_each_is_named_for_its_id_and_says_why():
    assert [f.id for f in FIXTURES if f.path.stem != f.id or not f.why] == []


def test_each_builds_on_others_that_exist():
    ids = {fixture.id for fixture in FIXTURES}
    assert [f.id for f in FIXTURES if not set(f.builds_on) <= ids - {f.id}] == []


def test_every_trait_decides_some_step():
    # The other features are implied by the steps that use them.
    implied = {"background", "input", "stdin", "cancel", "clean-env", "process"}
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
