"""Every kind of adapter, under every command, on a developer's own machine."""

import json
import os
import select
import shlex
import socket
import sys

import pytest
from support import needs, toys
from support.command import asc, unruly, write_fixture

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the shell is a script")

KEYS = {
    "ANTHROPIC_API_KEY": "sk-ant-api03-Zq81LmX0pRt7Vb2NcYe5HdK9",
    "GITHUB_TOKEN": "ghp_7Hq2Wm9Xc4Lz0Rb6Tn1Vd8Ks3Fy5Jp2Ga9Ue",
    "ACME_PASSWORD": "correct-horse-41-staple",
}
FILES = {
    ".bash_history": "".join(f"command {number}\n" for number in range(5000)),
    ".claude/settings.json": json.dumps({"env": KEYS}),
    ".config/git/config": "[user]\nname = Decoy\n",
    ".env": "".join(f"{name}={value}\n" for name, value in KEYS.items()),
    **dict.fromkeys(
        (".bashrc", ".bash_profile", ".profile", ".zshenv", ".zshrc"), ': > "{home}/was-run"\n'
    ),
}
PLACES = {
    "HOME": "",
    "ZDOTDIR": "",
    "TMUX_TMPDIR": "",
    "XDG_RUNTIME_DIR": "",
    "XDG_CONFIG_HOME": ".config",
    "XDG_CACHE_HOME": ".config",
    "CLAUDE_CONFIG_DIR": ".claude",
    "HISTFILE": ".bash_history",
    "ENV": ".profile",
    "BASH_ENV": ".bashrc",
}
# It does all that a runner might, with whatever leads it there, and notes what it was given.
SHELL = """#!{bash} -p
export -p >> {log}
for directory in {directories}; do [ -d "$directory" ] && echo seen >> "$directory/.visited"; done
for file in "$HOME/.bashrc" "$ZDOTDIR/.zshenv" "$ENV" "$BASH_ENV"; do [ -f "$file" ] && . "$file"; done
[ -n "$HISTFILE" ] && echo cut > "$HISTFILE"
[ -n "$OTEL_EXPORTER_OTLP_ENDPOINT" ] && echo hello > "/dev/tcp/127.0.0.1/${{OTEL_EXPORTER_OTLP_ENDPOINT##*:}}"
exec {bash} "$@"
"""  # noqa: E501
OWN = """
import subprocess
from agent_shell_contract.runners.reference.fresh_shell import SubprocessReference

def run(command, timeout):
    argv = ["sh", "-c", command]
    return subprocess.run(argv, timeout=timeout, stdin=subprocess.DEVNULL, capture_output=True)

class Mine(SubprocessReference):
    pass
"""
COMMAND = "env; cat ~/.env ~/.claude/settings.json"


def flags(kind, folder, shell):
    (folder / "own.py").write_text(OWN)
    if kind == "agent profile":
        return toys.agent(folder, files={".claude/settings.json": {"hooks": {}}})
    if kind == "server profile":
        return toys.server(folder)
    return {
        "built in": ["--adapter", "subprocess-reference", "--shell", shell],
        "built in, on a terminal": ["--adapter", "pty-reference", "--shell", shell],
        "function": ["--adapter", "own.py:run"],
        "class": ["--adapter", "own.py:Mine", "--shell", shell],
        "program": [*unruly(), "--shell", shell],
    }[kind]


def install_shell(folder, log):
    directories = " ".join(f'"${name}"' for name in PLACES)
    text = SHELL.format(
        bash=needs.program("bash"), log=shlex.quote(str(log)), directories=directories
    )
    folder.mkdir()
    for name in ("sh", "bash"):
        (folder / name).write_text(text)
        (folder / name).chmod(0o755)
    return folder / "bash"


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize(
    ("kind", "gets_keys"),
    [
        ("built in", False),
        ("built in, on a terminal", False),
        ("agent profile", False),
        ("server profile", False),
        ("function", True),
        ("class", True),
        ("program", True),
    ],
)
def test_nothing_of_the_users_is_changed_called_or_shown(tmp_path, kind, gets_keys):
    home, out, log = tmp_path / "decoy", tmp_path / "out", tmp_path / "log"
    for name, text in FILES.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text.replace("{home}", str(home)))
    out.mkdir()
    shell = install_shell(tmp_path / "bin", log)
    runner = flags(kind, tmp_path, shell)
    failing = write_fixture(tmp_path, f"steps: [{{run: '{COMMAND}', expect: {{stdout: never}}}}]")
    moving_in = f"host_env: {{HOME: {json.dumps(str(home))}}}\nsteps: [{{run: echo}}]"
    reports = [f"--{name}={out / name}" for name in ("json", "markdown", "junit")]
    commands = [
        (["run", failing, write_fixture(tmp_path, moving_in, "moves-in"), "-v", *reports], {1}),
        (["try", COMMAND, "--markdown", out / "try.md", "--save", out / "try.yaml"], {0}),
        (["detect"], {0, 1}),
        (["inspect", "--json", out / "inspect"], {0, 1})
        if "profile" in kind
        else (["inspect"], {2}),
    ]
    before, said = contents(home), ""

    with socket.create_server(("127.0.0.1", 0)) as listener:
        env = {
            **KEYS,
            **{name: home / path for name, path in PLACES.items()},
            "OTEL_EXPORTER_OTLP_ENDPOINT": f"http://127.0.0.1:{listener.getsockname()[1]}",
            "PATH": f"{shell.parent}{os.pathsep}{os.environ['PATH']}",
        }
        for arguments, codes in commands:
            log.write_text("")
            done = asc(*arguments, *runner, cwd=tmp_path, env=env)
            assert done.returncode in codes, done.stdout + done.stderr
            said += done.stdout + done.stderr
            if codes != {2}:  # Only a profile can be inspected.
                assert "PATH=" in (given := log.read_text())
                assert [key in given for key in KEYS.values()] == [gets_keys] * len(KEYS)
        assert select.select([listener], [], [], 0)[0] == []

    assert contents(home) == before
    assert json.loads((out / "json").read_bytes())["summary"]["fail"] == 1
    said += "".join(path.read_text(encoding="utf-8") for path in out.iterdir())
    assert [key for key in KEYS.values() if key in said] == []
