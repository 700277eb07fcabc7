"""Each verb's plain shell does what the probe does."""

import os
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from support import needs
from support.records import hostile_text, seeded

from agent_shell_contract import probe
from agent_shell_contract.dialects import Dialect, invocation
from agent_shell_contract.plain import NoPlainForm, verbs
from agent_shell_contract.plain.commands import without_probes
from agent_shell_contract.plain.quoting import printf_format, word
from agent_shell_contract.shell_text import parse

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")


def plain(command):
    witnesses = verbs.Markers(iter(range(4711, 9999)), {"a"})
    return without_probes(
        parse(command), lambda words: verbs.translate(words, verbs.Style(), witnesses), str
    )


def outcome(command, folder):
    folder.mkdir()
    done = subprocess.run(
        ["sh", "-c", command],
        cwd=folder,
        env={**os.environ, "ASC_SET": "a 'b' $c", "ASC_EMPTY": ""},
        input="one line\nrest",
        capture_output=True,
        encoding="latin-1",
        timeout=60,
    )
    return done.stdout, done.stderr, done.returncode, sorted(os.listdir(folder))


def test_every_verb_has_a_translation():
    assert [verb for verb in probe.VERBS if not hasattr(verbs._Script, f"do_{verb}")] == []


@pytest.mark.parametrize(
    "words",
    [
        "out hi out 'two words' err \"it's\" exit 3",
        'out "$ASC_SET" count "$ASC_SET"',
        "out -n out '%s \\n'",
        "bytes 2d00ff2527220a errbytes 5c6e",
        "fill 00 9 fill e282ac 4 fill 0a 1001 fill 78 0",
        "flood out 200 flood err 1K flood out 0",
        "read read read",
        "out 'a; cd b' out \"it's\"",
        "out 'é x' out y",
        "drain",
        "show env ASC_SET show env ASC_EMPTY show env ASC_NO show has ASC_EMPTY show has ASC_NO",
        "show tty show size show signals show descriptors",
        "touch 'a b' chdir / show cwd",
        "repeat 2 out a repeat 2 err b end end out c out c",
        "spawn touch one end until one detach touch two end until two group out 'x y' end",
        "out before mute out after",
        "ignore TERM die TERM out alive",
        "out hi >file; cat file | tr H h",
    ],
)
def test_it_prints_makes_and_ends_as_the_probe_does(tmp_path, words):
    real = invocation(Dialect.SH, [sys.executable, "-I", "-S", probe.__file__, "-"])
    wanted = outcome(f"{real} {words}", tmp_path / "probe")
    assert wanted[0] + wanted[1] and "probe:" not in wanted[1]
    assert outcome(plain("${{ probe }} " + words), tmp_path / "plain") == wanted


@pytest.mark.parametrize(
    "command",
    [
        "echo ${{ probe }} out hi",
        "${{ probe }} $VERB hi",
        "${{ probe }} out $(date)",
        "sh -c '${{ probe }} out hi exit 3'",
        "sh -c '${{ probe }} touch a'b",
        "${{ probe }} touch it's",
        "${{ probe }} spawn read end",
        "${{ probe }} obey TERM sleep 5",
        "${{ probe }} " + "detach out 'a b' " * 40 + "end " * 40,
    ],
)
def test_what_a_shell_would_do_otherwise_is_not_translated(command):
    with pytest.raises(NoPlainForm):
        plain(command)


ARGUMENTS = {
    **dict.fromkeys(("COUNT", "CODE", "SECONDS", "SIZE"), ("0", "3")),
    **dict.fromkeys(("TEXT", "FILE", "FOLDER"), ("x", "''", '"it\'s"', '"$X"', "/a\\ b")),
    "NAME": ("a", "b"),
    "HEX": ("27", "00ff"),
    "STREAM": ("out", "err"),
    "SIGNAL": ("TERM", "sigusr1"),
    "FACT": ("cwd", "tty", "size", "env X", "has X", "signals"),
}


def calls(inner):
    def call(verb):
        words = (st.sampled_from(ARGUMENTS[kind]) for kind in probe.VERBS[verb][0].split())
        body = (inner, st.just("end")) if verb in probe.BLOCKS else ()
        return st.tuples(st.just(verb), *words, *body).map(" ".join)

    return st.lists(st.sampled_from(list(probe.VERBS)).flatmap(call), max_size=4).map(" ".join)


@seeded
@given(calls(calls(st.just("hold"))))
def test_any_verbs_give_valid_shell_or_none(words):
    with suppress(NoPlainForm):
        command = plain("${{ probe }} " + words)
        # The script inside the quotes is checked too.
        check = f'sh() {{ command sh -n "$@"; }}; {command}' if command.startswith("sh ") else ""
        assert subprocess.run(["sh", "-n", "-c", command]).returncode == 0
        assert subprocess.run(["sh", "-c", check]).returncode == 0


@seeded
@given(hostile_text.filter(lambda text: "\0" not in text and "\ud800" not in text))
@example("-it's 100% \\c !x")
def test_quoted_text_reaches_a_command_unchanged(text):
    data = text.encode()
    line = f"printf %s {word(text)}; printf '{printf_format(data)}'"
    assert subprocess.run([needs.program("sh"), "-c", line], capture_output=True).stdout == 2 * data
