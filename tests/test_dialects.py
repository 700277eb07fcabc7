import json
import os
import subprocess
import sys

import pytest
from support import needs
from support.shells import AWKWARD, SHELLS, WINDOWS

from agent_shell_contract.dialects import (
    Dialect,
    dialect_of,
    invocation,
    quote,
    shell_argv,
    windows_command_line,
)

WORDS = [
    *("", " ", "a b", "a  b", "plain", "-n", "--", "-a.b", "-a:b", "a,b", "007", "1e3", "1kb"),
    *("'", "''", '"', '""', 'a"b', 'a" & b', "`", "`x`", "\u2018\u2019\u201a\u201b", "\u201c"),
    *("\\", "a\\", "a b\\", 'a\\"b', "\\\\n", "$HOME", "$(x)", "${x}", "$env:OS", "@x"),
    *("*", "?", "[a]", "{a,b}", "~", "~/x", "=ls", "a=b", "#", "!", "!OS!", "%", "%OS%", "100%"),
    *("&", "&&", "|", ";", "<", ">", "^", "(", ")", "é日本😀", "a\tb", AWKWARD),
]
LINES = ["a\nb", "\n", "a\\\nb"]


def run(shell, command, **keywords):
    argv = shell_argv(needs.program(shell), command)
    return subprocess.run(
        windows_command_line(argv) if WINDOWS else argv,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=120,
        **keywords,
    )


def python(shell, code, *arguments):
    return invocation(dialect_of(shell), [sys.executable, "-I", "-S", "-c", code, *arguments])


@pytest.mark.parametrize(
    ("shell", "dialect"),
    [
        ("/bin/bash", Dialect.BASH),
        ("/opt/zsh/bin/bash-5.2", Dialect.BASH),
        (r"C:\Program Files\Git\bin\bash.exe", Dialect.BASH),
        ("/bin/zsh", Dialect.ZSH),
        ("pwsh.exe", Dialect.PWSH),
        ("pwsh-preview", Dialect.PWSH),
        (r"C:\Windows\System32\WindowsPowerShell\v1.0\PowerShell.EXE", Dialect.PWSH),
        (r"C:\Windows\system32\CMD.EXE", Dialect.CMD),
        ("/bin/dash", Dialect.SH),
        ("/bash/ksh", Dialect.SH),
    ],
)
def test_a_shell_is_known_by_its_file_name(shell, dialect):
    assert dialect_of(shell) is dialect


@pytest.mark.parametrize("shell", SHELLS)
def test_quoted_words_reach_a_program_unchanged(shell):
    words = WORDS if shell == "cmd" else WORDS + LINES
    done = run(shell, python(shell, "import json, sys; print(json.dumps(sys.argv[1:]))", *words))
    assert json.loads(done.stdout or "null") == words, done.stderr


@pytest.mark.parametrize("shell", SHELLS)
@pytest.mark.parametrize("code", [0, 7])
def test_a_programs_exit_code_gets_out(shell, code):
    done = run(shell, python(shell, f"print(6 * 7); raise SystemExit({code})"))
    assert (done.stdout.strip(), done.returncode) == ("42", code)


@pytest.mark.parametrize("shell", SHELLS)
def test_an_unknown_command_fails(shell):
    assert run(shell, "asc-no-such-command").returncode != 0


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ("SEVEN # a comment", 7),
        ("SEVEN `", 7),
        ("SEVEN; Write-Output fine", 0),
        ("Get-Item asc-no-such-file", 1),
        ("throw 'up'", 1),
        ("exit 5", 5),
    ],
)
def test_powershell_exits_as_its_last_statement_did(command, code):
    seven = python("pwsh", "raise SystemExit(7)")
    assert run("pwsh", command.replace("SEVEN", seven)).returncode == code


@pytest.mark.skipif(WINDOWS, reason="PowerShell's profile cannot be moved out of the user's folder")
@pytest.mark.parametrize("shell", SHELLS)
def test_no_profile_of_the_user_runs(shell, tmp_path):
    profiles = [".profile", ".bash_profile", ".bashrc", ".zshenv", ".zprofile", ".zshrc", "named"]
    for name in [*profiles, ".config/powershell/profile.ps1"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("echo PROFILE\n", encoding="ascii")
    named = str(tmp_path / "named")
    # Some installations start pwsh from a bash script.
    variable = "BASH_ENV" if shell == "bash" else "ENV"
    env = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), variable: named}
    show = python(shell, f"import os; print(os.environ['{variable}'])")
    assert run(shell, show, env=env).stdout == named + "\n"
    if shell != "sh":  # Which has no profile for a command.
        bare = subprocess.run([shell, "-c", show], env=env, capture_output=True, timeout=120)
        assert b"PROFILE" in bare.stdout


@pytest.mark.skipif(WINDOWS, reason="POSIX shells")
@pytest.mark.parametrize("shell", ["bash", "zsh"])
def test_a_command_that_starts_with_a_dash_is_no_option(shell):
    assert run(shell, "-x").returncode == 127


def test_cmd_is_given_its_command_verbatim():
    line = windows_command_line(shell_argv(r"C:\a b\cmd.exe", 'type "a b" \\"\n'))
    assert line == r'"C:\a b\cmd.exe" /d /s /c "type "a b" \""'


def test_several_lines_are_refused_for_cmd_alone():
    with pytest.raises(ValueError, match="only its first line"):
        windows_command_line(shell_argv("cmd.exe", "echo a\necho b"))
    assert 'echo \\"a\\"\necho b' in windows_command_line(shell_argv("pwsh", 'echo "a"\necho b'))


def test_a_plain_word_stays_plain():
    assert quote(Dialect.BASH, "/usr/bin/python3.12") == "/usr/bin/python3.12"
    assert quote(Dialect.CMD, r"C:\Python\python.exe") == r"C:\Python\python.exe"
