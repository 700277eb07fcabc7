"""A Python function as an adapter: `function(command, timeout)`."""

import inspect
import os
import reprlib
import subprocess
from collections.abc import Callable, Mapping

from agent_shell_contract.adapters.event_loop import EventLoop
from agent_shell_contract.adapters.function import (
    FunctionAdapter,
    WrongAnswer,
    cut_short,
    is_timeout,
    result_of,
)
from agent_shell_contract.adapters.library import raised
from agent_shell_contract.adapters.loading import check_options
from agent_shell_contract.protocol import (
    FUNCTION_FEATURES,
    CommandResult,
    Crashed,
    Language,
    OpenRequest,
    Refused,
    RunRequest,
    Unavailable,
)


class PythonFunction(FunctionAdapter):
    language = Language.PYTHON
    shapes = (
        "(output, exit_code), (stdout, stderr, exit_code), a subprocess.CompletedProcess "
        "or an agent_shell_contract.protocol.CommandResult"
    )

    def __init__(
        self, name: str, function: Callable[..., object], options: Mapping[str, str] | None = None
    ) -> None:
        self._function, takes = _caller(name, function, options := options or {})
        check_options(("image",) * ("image" in takes), options)
        features = getattr(function, FUNCTION_FEATURES, None)
        super().__init__(name, features, options, in_container="mounts" in takes)
        self._loop = EventLoop()

    def open(self, request: OpenRequest) -> None:
        super().open(request)
        self._outside = os.getcwd()
        _enter(request.cwd)

    def close(self) -> None:
        _enter(self._outside)  # The session's folder is about to be removed.

    def _end_program(self) -> None:
        self._loop.close()

    def _call(self, request: RunRequest) -> tuple[CommandResult, bool]:
        try:
            returned = self._function(request.command, request.timeout, self._session)
            if inspect.isawaitable(returned):
                returned = self._loop.run(returned)
        except (Crashed, Refused, Unavailable, KeyboardInterrupt):
            raise
        except BaseException as error:
            if not is_timeout(kind.__name__ for kind in type(error).__mro__):
                kind = type(error).__name__
                raise raised(kind, f"{kind}: {error}") from error
            return cut_short(getattr(error, "stdout", None), getattr(error, "stderr", None)), True
        return _result(returned), False


def _result(returned: object) -> CommandResult:
    try:
        match returned:
            case CommandResult():
                return returned
            case subprocess.CompletedProcess():
                return result_of(returned.stdout, returned.stderr, returned.returncode)
            case (output, code):
                return result_of(output, "", code)
            case (stdout, stderr, code):
                return result_of(stdout, stderr, code)
        what = f"a {type(returned).__name__}"
    except WrongAnswer as wrong:
        what = str(wrong)
    raise WrongAnswer("None" if returned is None else f"{what}: {reprlib.repr(returned)}")


def _caller(
    name: str, function: Callable[..., object], options: Mapping[str, str]
) -> tuple[Callable[[str, float, Mapping[str, object]], object], set[str]]:
    """Settle how it is called, and give the names that it takes; or refuse the signature."""
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):  # It is written in C, and only a call can tell.
        return lambda command, timeout, _session: function(command, timeout), set()
    named = {n for n, p in signature.parameters.items() if p.kind is not p.POSITIONAL_ONLY}

    def bind(command: str, timeout: float, session: Mapping[str, object]) -> inspect.BoundArguments:
        keywords = {k: v for k, v in {"timeout": timeout, **session}.items() if k in named}
        return signature.bind(command, *([] if "timeout" in named else [timeout]), **keywords)

    def call(command: str, timeout: float, session: Mapping[str, object]) -> object:
        bound = bind(command, timeout, session)
        return function(*bound.args, **bound.kwargs)

    try:
        bind("", 0, dict.fromkeys(["cwd", *["mounts", "label"] * ("mounts" in named), *options]))
    except TypeError as error:
        needs_image = "image" in named and "image" not in options
        fix = (
            "give --adapter-option image=NAME" if needs_image else "wrap it in a function that can"
        )
        raise Unavailable(
            f"{name} takes ({', '.join(signature.parameters)}), and cannot be called as "
            f"function(command, timeout): {error}; {fix}"
        ) from None
    return call, named


def _enter(folder: str) -> None:
    os.chdir(folder)
    if "PWD" in os.environ:  # As it would be, had the function's program been started there.
        os.environ["PWD"] = folder
