"""`agent_shell_contract.run`: the engine, for a program that has business of its own.

The engine handles signals, adopts orphans and ends its process's children, so it gets a process of
its own, which `engine_process` serves.
"""

import contextlib
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterable, Mapping

from agent_shell_contract.errors import UsageError
from agent_shell_contract.records.results import Report, Result
from agent_shell_contract.suite.options import DEFAULT_JOBS, Options

_Path = str | os.PathLike[str]

# With the caller's module path, it finds this very package, and the caller's adapter.
_ENGINE = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer);"
    "from agent_shell_contract.suite.engine_process import main; main()"
)


def run(
    paths: _Path | Iterable[_Path] = (),
    *,
    adapter: str | None = None,
    adapter_command: str | None = None,
    options: Mapping[str, object] | None = None,
    fixtures: str | Iterable[str] = (),
    tags: str | Iterable[str] = (),
    level: str | None = None,
    failed_in: _Path | None = None,
    shell: _Path | None = None,
    jobs: int = DEFAULT_JOBS,
    repeat: int = 1,
    time_scale: float = 1,
    keep: bool = False,
    baseline: _Path | None = None,
    on_result: Callable[[Result], object] | None = None,
) -> Report:
    """Run fixtures against a runner, as `asc run` does with the flags of these names.

    `on_result` is called in the caller's thread with each result as it comes. What would make
    `asc run` exit 2 raises `UsageError`.
    """
    if not isinstance(adapter, str | None):
        raise UsageError(
            "adapter takes a name, since another process imports it; "
            'give "package.module:function" or "path/to/file.py:function"'
        )
    wanted = Options(
        paths=several(paths),
        adapter=adapter,
        adapter_command=adapter_command,
        adapter_options={key: str(value) for key, value in (options or {}).items()},
        shell=None if shell is None else os.fspath(shell),
        fixtures=several(fixtures),
        tags=several(tags),
        level=level,
        failed_in=None if failed_in is None else os.fspath(failed_in),
        jobs=jobs,
        repeat=repeat,
        time_scale=time_scale,
        keep=keep,
    )
    request = (wanted, None if baseline is None else os.fspath(baseline))
    engine = _start_engine()
    assert engine.stdin and engine.stdout
    try:
        engine.stdin.write(pickle.dumps(sys.path) + pickle.dumps(request))
        engine.stdin.flush()
        while isinstance(message := _receive(engine), Result):
            if on_result:
                on_result(message)
    finally:
        # A byte as well as the end of input, since a fork of the caller may hold the pipe open.
        with contextlib.suppress(OSError), engine.stdin:  # It has ended already.
            engine.stdin.write(b"\0")
        with engine.stdout:
            engine.stdout.read()
        engine.wait()
    if isinstance(message, BaseException):
        raise message
    return message


def several(given: _Path | Iterable[_Path]) -> tuple[str, ...]:
    items = [given] if isinstance(given, str | os.PathLike) else given
    return tuple(os.fspath(item) for item in items)


def _start_engine() -> subprocess.Popen[bytes]:
    """Start it out of reach of the terminal's Ctrl-C, which is the caller's to act on."""
    try:
        return subprocess.Popen(
            [sys.executable, "-P", "-c", _ENGINE],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except OSError as error:
        raise UsageError(f"cannot start {sys.executable}: {error}") from None


def _receive(engine: subprocess.Popen[bytes]) -> Result | Report | BaseException:
    assert engine.stdout
    try:
        message: Result | Report | BaseException = pickle.load(engine.stdout)
    except (EOFError, pickle.UnpicklingError):
        return UsageError(f"asc's own process ended with no report (status {engine.wait()})")
    return message
