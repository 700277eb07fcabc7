"""What is found in shell text, and that a real shell agrees about the quotes."""

import itertools
import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import needs
from support.records import seeded
from support.shells import AWKWARD, WINDOWS

from agent_shell_contract.dialects import Dialect, dialect_of, shell_argv
from agent_shell_contract.shell_text import PLACEHOLDER, parse

PRINTS_ARGUMENTS = "import json, sys; print(json.dumps(sys.argv[1:]))"
POSIX_COMMANDS = [
    "PROBE PATH/a",
    "PROBE 'PATH/a'",
    'PROBE "PATH"/a',
    'PROBE "${NO_SUCH:-}PATH/a"',
    "sh -c 'PROBE PATH/a'",
    'sh -c "PROBE PATH/a"',
    "sh -c 'PROBE \"PATH/a\"'",
    'sh -c "PROBE \\"PATH/a\\""',
    "sh -c \"PROBE 'PATH/a'\"",
    "sh -c 'sh -c \"PROBE PATH/a\"'",
    "PROBE \"$(sh -ec 'printf %s PATH/a')\"",
    "PROBE \"$(sh -c 'printf %s \"$1\"' sh 'PATH/a')\"",
    'printf "%s\\n" "$(PROBE PATH/a)"',
    'x=`PROBE PATH/a`; printf "%s\\n" "$x"',
    "eval 'x=PATH/a'; PROBE \"$x\"",
    "trap 'PROBE PATH/a' EXIT",
    "printf '%s\\n' 'PROBE PATH/a' | sh",
    "# it's a comment\nPROBE PATH/a",
    ": it\\'s \"it's\" $((1<<2))\nPROBE PATH/a",
    ": <<END\nit's\nEND\nPROBE PATH/a",
    "sh <<END\nPROBE PATH/a\nEND",
    "cat <<'END' | sh\nPROBE 'PATH/a'\nEND",
    'read -r x <<END\nPATH/a\nEND\nPROBE "$x"',
    "read -r x <<-'END'\n\tPATH/a\n\tEND\nPROBE \"$x\"",
    "cat <<END\n$(PROBE PATH/a)\nEND",
]
PWSH_COMMANDS = [
    "PROBE PATH/a",
    "PROBE 'PATH/a'",
    'PROBE "PATH/a"',
    "$x = 'it''s \\'; PROBE PATH/a",
    '$x = "a\\"; $y = "`""; PROBE PATH/a',
    "Invoke-Expression 'PROBE ''PATH/a'''",
    'Invoke-Expression "PROBE PATH/a"',
    '"$(PROBE PATH/a)"',
    "$x = @'\nPATH/a\n'@\nPROBE $x",
]


def script(text, shell=Dialect.SH):
    return parse(text.replace("PROBE", "${{ probe }}").replace("PATH", "${{ workspace }}"), shell)


@pytest.mark.parametrize(
    ("shell", "command"),
    [
        *((shell, c) for shell in ("sh", "bash", "zsh") for c in POSIX_COMMANDS if not WINDOWS),
        *(("bash", c) for c in ["PROBE $'PATH/a'", "bash -c $'PROBE PATH/a'"] if not WINDOWS),
        *(("pwsh", command) for command in PWSH_COMMANDS),
    ],
)
def test_a_path_arrives_whole_whatever_it_stands_inside(shell, command):
    path, argv = f"/{AWKWARD}\\", [sys.executable, "-I", "-S", "-c", PRINTS_ARGUMENTS, AWKWARD]
    filled = script(command, dialect_of(shell)).filled(
        lambda each: each.as_command(argv) if each.name == "probe" else each.as_text(path)
    )
    done = subprocess.run(
        shell_argv(needs.program(shell), filled), capture_output=True, timeout=120
    )
    assert json.loads(done.stdout or "null") == [AWKWARD, f"{path}/a"], done.stderr


@pytest.mark.parametrize(
    ("command", "calls"),
    [
        ("PROBE out 'a; b' 2>&1 sleep 1 | PROBE read", [["out", "'a; b'", "sleep", "1"], ["read"]]),
        ("PROBE out \\\n  a # hold", [["out", "a"]]),
        ("PROBE out $(a; b) hold &", [["out", "$(a; b)", "hold"]]),
        ('sh -c "PROBE as \\"a\\" hold"; echo', [["as", '"a"', "hold"]]),
        ("x=$(PROBE out a) y", [["out", "a"]]),
        ("# PROBE hold", [[]]),
    ],
)
def test_a_call_has_the_words_that_a_shell_would_give_it(command, calls):
    assert [[word.written for word in call.arguments] for call in script(command).calls] == calls


def test_a_verb_is_told_from_an_argument_with_its_name():
    [call] = script("PROBE out sleep spawn sleep 2 end sleep $n sleep").calls
    assert [word and word.written for word in call.given_to("sleep")] == ["2", "$n", None]


PIECES = [
    *"\n\t ;&|()<>{}'\"`\\$#^@\0a",
    *("PROBE", "PATH", "sh -c ", "$(", "<<E\n", "<<'E'\n", "\nE\n", "@'\n", "$'", "(" * 25),
]


@seeded
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), st.sampled_from(list(Dialect)))
def test_any_text_is_read_and_each_placeholder_is_found_once(text, dialect):
    parsed = script(text, dialect)
    assert parsed.filled(lambda each: "?" + each.tail) == PLACEHOLDER.sub("?", parsed.text)
    assert len(parsed.placeholders) == len(PLACEHOLDER.findall(parsed.text))
    assert len(parsed.calls) == text.count("PROBE")


@pytest.mark.parametrize("dialect", [Dialect.SH, Dialect.PWSH, Dialect.CMD])
def test_any_three_operators_are_read(dialect):
    for signs in itertools.product("<>&|()$`\\^'\"\n", repeat=3):
        assert len(script(f"PROBE {''.join(signs)} PATH", dialect).placeholders) == 2


@pytest.mark.parametrize("piece", ["(", '"$(', "<<E\n$(", "sh -c '", "PROBE "])
def test_deep_or_long_text_is_read(piece):
    assert script(piece * 5000 + " PROBE").calls
