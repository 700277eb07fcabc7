"""A command that a report offers does, in a real shell, what the one that was typed did."""

import os
import shutil
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.records import hostile_text, seeded

from agent_shell_contract.reports import commands
from agent_shell_contract.reports.text import printable

VARIABLES = {"HOME": "/home/a b", "TOKEN": "t$'\"* x", "SECRET_1": "hidden one"}
VALUES = {"home": VARIABLES["HOME"], "env.TOKEN": VARIABLES["TOKEN"]}
SHELLS = [shell for shell in ("bash", "zsh") if shutil.which(shell) and os.name == "posix"]

typed = hostile_text.map(lambda text: text.replace("\0", "").encode(errors="ignore").decode())


def run(shell, text, variables=VARIABLES):
    environment = {**variables, "PATH": os.defpath}
    return subprocess.run([shutil.which(shell), "-fc", text], env=environment, capture_output=True)


@pytest.mark.parametrize("shell", SHELLS)
@settings(seeded, max_examples=40)
@given(typed, st.sampled_from(list(VALUES)), typed | st.just("=x"))
def test_any_word_arrives_whole(shell, before, name, after):
    line = commands.line([["printf"], ["%s|"], [before, name, after], [after]])
    assert printable(line) == line and "\n" not in line
    assert run(shell, line).stdout.decode() == f"{before}{VALUES[name]}{after}|{after}|"


@pytest.mark.parametrize("shell", SHELLS)
def test_a_secret_that_no_variable_held_is_asked_for(shell):
    line = commands.line([["echo"], ["key=", "hidden", ""]])
    assert run(shell, line).stdout == b"key=hidden one\n"
    unset = run(shell, line, {})
    assert (unset.stdout, b"SECRET_1" in unset.stderr) == (b"", True)


@pytest.mark.parametrize("shell", SHELLS)
@pytest.mark.parametrize(
    "text",
    [
        "echo @ x@y",
        "echo '@' 'a @ b' '@@' \"@\" \"it's @\" \\'@",
        "sh -c 'echo \"@\"'",
        "cat <<'END'\n$HOME @\nEND",
        "echo \"$(echo '@')\" # it's\necho @",
        "echo 'a\tb' @",
    ],
)
def test_shell_text_does_the_same_with_a_variable(shell, text):
    script = commands.script(commands.split(text.replace("@", "${{ env.TOKEN }}")))
    assert printable(script) == script
    done = run(shell, script, {"TOKEN": "zq81", "HOME": "/x"})
    assert done.stdout == run(shell, text.replace("@", "zq81")).stdout != b""


def test_simple_commands_stay_simple():
    assert commands.script(["x --token '", "env.T", "' &"]) == 'x --token "$T" &'
    assert commands.line([["a=b"], ["", "home", "/src"]]) == 'a=b "$HOME"/src'


def test_powershell_has_its_own_words():
    line = commands.line([["", "home", '\\a$"'], ["k=", "env.T", "\n"]], powershell=True)
    assert line == '"${HOME}\\a`$`"" "k=${env:T}$([char]10)"'
