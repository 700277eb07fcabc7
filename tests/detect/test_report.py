"""Which declaration is offered for what was observed."""

from dataclasses import replace

import pytest

from agent_shell_contract.detect.report import declaration, render
from agent_shell_contract.features.records import Declarer, Detection, FeatureCheck
from agent_shell_contract.protocol import Feature, Hello


def found(declared, observed, declarer=Declarer.PROGRAM):
    hello = Hello("mine.py:run", "1", "mine 1", frozenset(declared))
    checks = {Feature(name): FeatureCheck(present, "so") for name, present in observed.items()}
    return Detection(hello, "/bin/sh", "/bin/sh", checks, declarer=declarer)


@pytest.mark.parametrize(
    ("declared", "observed", "offered"),
    [
        (["cancel", "tty"], {"tty": False, "sticky-cwd": True}, {"cancel", "sticky-cwd"}),
        (["tty", "misspelt"], {"tty": None}, {"tty"}),
        ([], {"no-exit-code": True, "open-stdin": True, "tty": True}, set()),
        (["open-stdin"], {"open-stdin": True, "tty": True}, {"open-stdin", "tty"}),
    ],
)
def test_it_follows_what_showed_and_excuses_no_new_fault(declared, observed, offered):
    assert found(declared, observed).corrected == offered


def test_a_program_gets_json_and_a_profile_only_its_traits():
    program = replace(found(["process"], {"tty": True}), observed_shell="/bin/zsh")
    assert declaration(program) == ['"features": ["process", "tty"],', '"shell": "/bin/zsh",']
    profile = replace(program, declarer=Declarer.PROFILE, implied=frozenset({"process"}))
    assert declaration(profile) == ['features: ["tty"]', 'shell: "/bin/zsh"']


def test_nothing_is_offered_where_all_agrees():
    agreeing = found(["tty"], {"tty": True})
    assert agreeing.wrong == []
    assert render(agreeing).endswith("Nothing is declared wrongly.")
