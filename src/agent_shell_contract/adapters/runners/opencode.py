"""opencode's bash tool, through `opencode debug agent`, which calls one tool and exits."""

import json
import os
import re
import subprocess
import tempfile
from pathlib import Path

from agent_shell_contract import __version__
from agent_shell_contract.adapters.base import Adapter
from agent_shell_contract.adapters.product import Product, find_program
from agent_shell_contract.protocol import (
    CommandResult,
    Feature,
    Hello,
    OpenRequest,
    Refused,
    RunRequest,
    Unavailable,
)

_NAME = "opencode"
_TESTED = "1.19.5"
_FEATURES = frozenset(
    {Feature.SHELL, Feature.CWD, Feature.MERGED_STREAMS, Feature.INHERITS_ENV, Feature.KEEPS_STRAYS}
)
_LACKS = {str(Feature.CANCEL): "`opencode debug agent` has no way to interrupt a tool"}
_SWITCHED_OFF = ("AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "PROJECT_CONFIG")
_OWN_FOLDERS = ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "TMPDIR")
# Every call starts the whole program, which takes three seconds of CPU on an idle machine.
_STARTUP_SECONDS = 8
_MAX_JOBS = 2

_METHOD = "debug agent --tool bash"
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_TOOL_RAISED = "Error: Unexpected error"
_BAD_ARGUMENTS = "tool was called with invalid arguments"
_CUT = re.compile(r"\A\.\.\.output truncated\.\.\.\n\nFull output saved to: .*\n\n")
_NOTE = re.compile(r"\n\n<shell_metadata>\n(.*)\n</shell_metadata>\Z")
_TIMED_OUT = "terminated command after exceeding timeout"


class Opencode(Adapter):
    option_names = ("executable",)

    def hello(self) -> Hello:
        self._program = find_program(_NAME, self.options)
        self._folder = tempfile.mkdtemp(dir=Path.home())
        self._environment = {
            # Those of the user would bring in their settings, plugins and logins.
            **{k: v for k, v in os.environ.items() if not k.startswith("OPENCODE_")},
            **{f"OPENCODE_DISABLE_{name}": "1" for name in _SWITCHED_OFF},
            **{name: tempfile.mkdtemp(dir=self._folder) for name in _OWN_FOLDERS},
        }
        try:
            code, version, complaint = self._invoke(["--version"], self._folder)
        except OSError as error:
            raise Unavailable(f"{self._program} could not be started: {error}") from error
        if code or not version.strip():
            raise Unavailable(f"`{self._program} --version` exited {code}: {complaint[-300:]}")
        self._product = Product(_NAME, version.strip(), _TESTED)
        return Hello(
            _NAME,
            __version__,
            str(self._product),
            _FEATURES,
            startup_seconds=_STARTUP_SECONDS,
            max_jobs=_MAX_JOBS,
            lacks=_LACKS,
        )

    def open(self, request: OpenRequest) -> None:
        self._cwd = request.cwd
        self._environment |= {"SHELL": request.shell, "PWD": request.cwd}

    def run(self, request: RunRequest) -> CommandResult:
        params = {
            "command": request.command,
            "description": "A step of a fixture",
            "timeout": round(request.timeout * 1000),
            **({"workdir": request.cwd} if request.cwd else {}),
        }
        call = ["debug", "agent", "build", "--tool", "bash", "--params", json.dumps(params)]
        code, reply, complaint = self._invoke(call, self._cwd)
        if code == 0:
            return self._parse(reply)
        if code < 0:
            raise Refused(f"opencode was killed by signal {-code}")
        if _TOOL_RAISED in complaint and _BAD_ARGUMENTS not in complaint:
            raise Refused(complaint.partition(_TOOL_RAISED)[2].strip())
        raise self._product.changed(_METHOD, f"it exited {code}: {complaint[-300:]}")

    def _invoke(self, arguments: list[str], cwd: str) -> tuple[int, str, str]:
        # Files and not pipes, so that only opencode's own end is waited for.
        with (
            tempfile.TemporaryFile(dir=self._folder) as stdout,
            tempfile.TemporaryFile(dir=self._folder) as stderr,
        ):
            argv = [self._program, *arguments]
            code = subprocess.call(
                argv, cwd=cwd, env=self._environment, stdout=stdout, stderr=stderr
            )
            stdout.seek(0)
            stderr.seek(0)
            reply, complaint = (f.read().decode("utf-8", "replace") for f in (stdout, stderr))
        return code, reply, _COLOUR.sub("", complaint).strip()

    def _parse(self, reply: str) -> CommandResult:
        product = self._product
        try:
            result = product.field(_METHOD, json.loads(reply), "result", dict)
        except ValueError:
            raise product.changed(_METHOD, f"the reply is not JSON: {reply[:200]!r}") from None
        metadata = product.field(_METHOD, result, "metadata", dict)
        code = product.nullable(_METHOD, metadata, "exit", int)
        truncated = product.field(_METHOD, metadata, "truncated", bool)
        output = product.field(_METHOD, result, "output", str)
        # There is no exit code only when the tool ended the command, which here means a timeout.
        if code is None:
            if not (note := _NOTE.search(output)) or _TIMED_OUT not in note[1]:
                what = f"the field 'exit' is null, and 'output' names no timeout: {output[-200:]!r}"
                raise product.changed(_METHOD, what)
            output = output[: note.start()]
        if truncated:
            output = _CUT.sub("", output)
        return CommandResult(
            "" if output == "(no output)" else output, "", code, code is None, truncated
        )
