"""The shell code, the same for bash and zsh.

Nothing is typed at a prompt. The shell is not interactive: it takes each command from a file and
reports through a named pipe. So there is no echo, prompt, history expansion or line limit to cope
with, no end marker that output could hide or imitate, and a syntax error is just an exit code.
"""

import re
from pathlib import Path

from agent_shell_contract.dialects import Dialect, quote
from agent_shell_contract.protocol import RunRequest

_VARIABLE = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")


def _word(text: str | Path) -> str:
    return quote(Dialect.BASH, str(text))


def keeper(folder: Path) -> str:
    """Start the shell, which is in the arguments, report its end, and stay.

    When the first process on a terminal ends, the others get SIGHUP. Were that the shell, `exit`
    or a timeout would take the servers of earlier commands with it.
    """
    return (
        'exec 2>/dev/null; (exec "$@" 2>&1); '
        f"echo ended $? >>{_word(folder / 'reports')}; read -r line <{_word(folder / 'go')}"
    )


def loop(folder: Path) -> str:
    """Report, wait for the word, run a command; and again.

    Each file is opened only for the moment, so a command inherits none and can close none. A
    command may define any function, set any option, or say `continue`, and the report still comes.
    """
    go, reports, step, state = (_word(folder / name) for name in ("go", "reports", "step", "state"))
    return (
        "exec 9>&1 2>/dev/null; while "
        '__status=$?; { builtin printf "%s\\0" "${PWD-}"; /usr/bin/env -0 || builtin true; } '
        f'>|{state}; builtin echo ready "$__status" $$ >>{reports}; builtin read -r __go <{go}; '
        f'do builtin eval "$(<{step})"; done'
    )


def step(request: RunRequest, cwd: str, tag: tuple[str, str], stdin: Path | None) -> str:
    """Wrap one command. Its text stays one quoted word, so nothing in it can reach the wrapping."""
    if "\0" in request.command:
        raise ValueError("a shell cannot take a NUL character")
    command = f"\\builtin eval -- {_word(request.command)}"
    for name, value in (request.env or {}).items():
        if not _VARIABLE.fullmatch(name):
            raise ValueError(f"a shell cannot set a variable named {name!r}")
        command = f"\\builtin export {name}={_word(value)} && {command}"
    if request.cwd:
        command = f"\\builtin cd -- {_word(request.cwd)} && {command}"
    if request.cwd or request.env:  # They are for this command alone.
        command = f"({command})"
    return (
        # The shell's folder may have been removed, or removed and made again.
        f"[[ . -ef {_word(cwd)} ]] || \\builtin cd -- {_word(cwd)}\n"
        f"\\builtin export {'='.join(tag)}\n"
        # The shell undoes these afterwards, and with them a command's own `exec >log`.
        f"{{ {command}; }} <{_word(stdin or '/dev/null')} >&9 2>&9 9>&-"
    )
