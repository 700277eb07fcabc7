"""A plain function as an adapter: `function(command, timeout)`."""

import asyncio
import functools
import inspect
import os
import reprlib
import subprocess
import threading
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace

from agent_shell_contract import __version__
from agent_shell_contract.adapters.base import Adapter
from agent_shell_contract.adapters.library import ending, raised
from agent_shell_contract.protocol import (
    FUNCTION_FEATURES,
    CommandResult,
    Crashed,
    Hello,
    Layer,
    Observe,
    OpenRequest,
    Refused,
    RunRequest,
    Unavailable,
)

_MODES = {
    Observe.SHELL: "a function, whose shell is observed and whose features are declared",
    Observe.SHELL_AND_FEATURES: "a function, whose shell and features are observed, not declared",
}
_SHAPES = (
    "return (output, exit_code), (stdout, stderr, exit_code), a subprocess.CompletedProcess "
    "or an agent_shell_contract.protocol.CommandResult (see `asc run --help`)"
)


class FunctionAdapter(Adapter):
    """`asc` observes the function's shell, and its features too unless it lists them."""

    def __init__(self, name: str, function: Callable[..., object]) -> None:
        super().__init__({})
        self._name = name
        self._call = _caller(name, function)
        self._features = _declared(name, function)
        #: Without one, a failure after the deadline is the command's own. `asc` observes which.
        self.has_timeout = True

    def hello(self) -> Hello:
        name, features = self._name, self._features or frozenset()
        observe = Observe.SHELL_AND_FEATURES if self._features is None else Observe.SHELL
        return Hello(
            name,
            __version__,
            name,
            features,
            layer=Layer.LIBRARY,
            mode=_MODES[observe],
            observe=observe,
        )

    def open(self, request: OpenRequest) -> None:
        self._outside, self._folder = os.getcwd(), request.cwd
        _enter(request.cwd)

    def close(self) -> None:
        _enter(self._outside)  # The session's folder is about to be removed.

    def run(self, request: RunRequest) -> CommandResult:
        deadline = time.monotonic() + request.timeout
        try:
            returned = self._call(request.command, request.timeout, self._folder)
            if inspect.isawaitable(returned):
                returned = _awaited(returned)
        except (Crashed, Refused, Unavailable):
            raise
        except BaseException as error:
            if not _is_timeout(error):
                kind = type(error).__name__
                raise raised(kind, f"{kind}: {error}") from error
            out, err = (_text(getattr(error, name, None)) for name in ("stdout", "stderr"))
            return CommandResult(out or "", err or "", None, timed_out=True)
        is_late = time.monotonic() >= deadline
        result = self._result(returned)
        was_killed = self.has_timeout and is_late and result.exit_code != 0
        return replace(result, timed_out=True) if was_killed else result

    def _result(self, returned: object) -> CommandResult:
        streams: tuple[object, object]
        match returned:
            case CommandResult():
                return returned
            case subprocess.CompletedProcess():
                streams, code = (returned.stdout, returned.stderr), returned.returncode
            case (output, code):
                streams = (output, "")
            case (stdout, stderr, code):
                streams = (stdout, stderr)
            case _:
                raise self._wrong(returned, f"a {type(returned).__name__}")
        if isinstance(code, bool) or not isinstance(code, int | None):
            raise self._wrong(returned, f"a {type(code).__name__} as the exit code")
        out, err = map(_text, streams)
        if out is None or err is None:
            raise self._wrong(returned, "output that is no text")
        exit_code, signal = ending(code)
        return CommandResult(out, err, exit_code, signal=signal)

    def _wrong(self, returned: object, what: str) -> Unavailable:
        seen = "None" if returned is None else f"{what}: {reprlib.repr(returned)}"
        return Unavailable(f"{self._name} returned {seen}; {_SHAPES}")


def _caller(name: str, function: Callable[..., object]) -> Callable[[str, float, str], object]:
    """Settle how the command, the timeout and the folder are passed, or refuse the signature."""
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):  # It is written in C, and only a call can tell.
        return lambda command, timeout, _cwd: function(command, timeout)
    named = {n for n, p in signature.parameters.items() if p.kind is not p.POSITIONAL_ONLY}

    def bind(command: str, timeout: float, cwd: str) -> inspect.BoundArguments:
        keywords = {k: v for k, v in (("timeout", timeout), ("cwd", cwd)) if k in named}
        return signature.bind(command, *([] if "timeout" in named else [timeout]), **keywords)

    def call(command: str, timeout: float, cwd: str) -> object:
        bound = bind(command, timeout, cwd)
        return function(*bound.args, **bound.kwargs)

    try:
        bind("", 0, "")
    except TypeError as error:
        raise Unavailable(
            f"{name} takes ({', '.join(signature.parameters)}), and cannot be called as "
            f"function(command, timeout): {error}; wrap it in a function that can"
        ) from None
    return call


def _declared(name: str, function: object) -> frozenset[str] | None:
    if (names := getattr(function, FUNCTION_FEATURES, None)) is None:
        return None
    if isinstance(names, list | tuple | set | frozenset) and all(isinstance(n, str) for n in names):
        return frozenset(names)
    raise Unavailable(
        f"{name}.{FUNCTION_FEATURES} is {reprlib.repr(names)}; "
        'make it a list of names, such as ["merged-streams"]'
    )


def _enter(folder: str) -> None:
    os.chdir(folder)
    if "PWD" in os.environ:  # As it would be, had the function's program been started there.
        os.environ["PWD"] = folder


def _is_timeout(error: BaseException) -> bool:
    """Libraries have classes of their own, such as TimeoutExpired and pexpect's TIMEOUT."""
    names = (kind.__name__.lower() for kind in type(error).__mro__)
    return any("timeout" in name or "timedout" in name for name in names)


def _text(stream: object) -> str | None:
    if isinstance(stream, bytes | bytearray):
        return stream.decode(errors="replace")
    return "" if stream is None else stream if isinstance(stream, str) else None


@functools.cache
def _loop() -> asyncio.AbstractEventLoop:
    """One loop, which runs on between calls as an agent's does: a task may be draining a pipe."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


def _awaited(awaitable: Awaitable[object]) -> object:
    async def outcome() -> tuple[object, BaseException | None]:
        try:
            return await awaitable, None
        except BaseException as error:  # SystemExit would stop the loop, and nothing would answer.
            return None, error

    value, error = asyncio.run_coroutine_threadsafe(outcome(), _loop()).result()
    if error is not None:
        raise error
    return value
