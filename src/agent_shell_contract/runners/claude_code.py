"""Claude Code's Bash tool, as `claude mcp serve` offers it."""

import json
import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from agent_shell_contract.adapters.base import Adapter
from agent_shell_contract.adapters.mcp import McpServer
from agent_shell_contract.adapters.product import Product, find_program
from agent_shell_contract.adapters.releases import accepted, after_trial
from agent_shell_contract.adapters.tools import Answer, ToolCall
from agent_shell_contract.catalog import BUILT_IN
from agent_shell_contract.protocol import (
    CommandResult,
    Feature,
    Hello,
    OpenRequest,
    Refused,
    RunRequest,
    Unavailable,
)

_RUNNER = BUILT_IN["claude-code"]
_MODES = {
    "kill": "claude mcp serve, CLAUDE_CODE_DISABLE_BACKGROUND_TASKS=1 so that a timeout kills",
    "background": "claude mcp serve",
}
_QUIET = {
    "DISABLE_TELEMETRY": "1",
    "DISABLE_AUTOUPDATER": "1",
    "DISABLE_ERROR_REPORTING": "1",
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
}
_OWN_FOLDERS = ("CLAUDE_CONFIG_DIR", "CLAUDE_CODE_TMPDIR", "TMPDIR", "XDG_RUNTIME_DIR")

_BASH = "tools/call Bash"
_FAILED = re.compile(r"Exit code (-?\d+)(\nCommand timed out after [\d.hms ]+)?(?:\n|\Z)")
_CUT = re.compile(r"\n\n\.\.\. \[\d+ (?:characters|lines) truncated\] \.\.\.")
_CWD_RESET = re.compile(r"\n?Shell cwd was reset to .*\Z")
_REFUSALS = re.compile(
    r"Tool Bash (?:arguments failed|input is invalid)|Unable to resize image|Could not start "
)


class ClaudeCode(Adapter):
    option_names = ("executable", "shell", "timeout")

    def hello(self) -> Hello:
        self._program = find_program(_RUNNER.name, self.options)
        mode = self.options.get("timeout", "kill")
        if mode not in _MODES:
            raise Unavailable(f"--adapter-option timeout is {mode!r}; give kill or background")
        shell = _find_shell(self.options.get("shell", "bash"))
        folder = tempfile.mkdtemp(dir=Path.home())
        self._environment = {
            **os.environ,
            **_QUIET,
            **dict.fromkeys(_OWN_FOLDERS, folder),
            "SHELL": shell,
            "CLAUDE_CODE_SHELL": shell,
            "CLAUDE_CODE_DISABLE_BACKGROUND_TASKS": "1" if mode == "kill" else "0",
        }
        self._product = Product("Claude Code", "unknown", _RUNNER.tested, _RUNNER.releases)
        self._start_server(folder)
        self.close()
        self._product = accepted(_RUNNER, self._product.name, self._server.version)
        more = [Feature.SOFT_TIMEOUT] if mode == "background" else []
        hello = _RUNNER.hello(self._product, shell, more, _MODES[mode])
        return after_trial(self, self._product, hello)

    def open(self, request: OpenRequest) -> int:
        self._start_server(request.cwd)
        return self._server.pid

    def run(self, request: RunRequest) -> CommandResult:
        try:
            with self._calling("Bash"):
                answer = self._server.call(_bash(request), request.cancel_after)
        except TimeoutError:
            self._server.cancel()
            return CommandResult("", "", None)
        return self._parse(answer)

    def run_together(self, requests: Sequence[RunRequest]) -> list[CommandResult]:
        with self._calling("Bash"):
            answers = self._server.call_together([_bash(request) for request in requests])
        return [self._parse(answer) for answer in answers]

    def close(self) -> None:
        self._server.close()

    def _start_server(self, cwd: str) -> None:
        argv = [self._program, "mcp", "serve"]
        self._server = McpServer(self._product, argv, cwd, self._environment)

    @contextmanager
    def _calling(self, tool: str) -> Iterator[None]:
        try:
            yield
        except Refused as error:  # A tool's own failure is a result, so no error is a refusal.
            what = f"the request was not understood: {str(error)[:200]}"
            raise self._product.changed(f"tools/call {tool}", what) from None

    def _parse(self, answer: Answer) -> CommandResult:
        parse = self._failure if answer.is_error else self._success
        return replace(parse(answer.text), raw=answer.text)

    def _failure(self, text: str) -> CommandResult:
        if heading := _FAILED.match(text):
            output = text[heading.end() :]
            cut = bool(_CUT.search(output))
            return CommandResult(output, "", int(heading[1]), bool(heading[2]), cut)
        if _REFUSALS.match(text):
            raise Refused(text)
        raise self._product.changed(_BASH, f"the field 'text' has an unknown form: {text[:200]!r}")

    def _success(self, text: str) -> CommandResult:
        try:
            record = json.loads(text)
        except ValueError:
            what = f"the field 'text' is not JSON: {text[:200]!r}"
            raise self._product.changed(_BASH, what) from None
        output = self._product.field(_BASH, record, "stdout", str)
        output += _CWD_RESET.sub("", self._product.field(_BASH, record, "stderr", str))
        cut = "persistedOutputPath" in record
        if "backgroundTaskId" in record:
            self._stop_task(self._product.field(_BASH, record, "backgroundTaskId", str))
            return CommandResult(output, "", None, timed_out=True, truncated=cut)
        if self._product.field(_BASH, record, "interrupted", bool):
            return CommandResult(output, "", None, truncated=cut)
        # For grep, diff, test and the like, exit code 1 is given in words: "No matches found".
        code = 1 if record.get("returnCodeInterpretation") else 0
        return CommandResult(output, "", code, truncated=cut)

    def _stop_task(self, task: str) -> None:
        """Ask as an agent would. Whether the command then ends is for the fixture to see."""
        with self._calling("TaskStop"):
            self._server.call(ToolCall("TaskStop", {"task_id": task}))


def _bash(request: RunRequest) -> ToolCall:
    return ToolCall("Bash", {"command": request.command, "timeout": round(request.timeout * 1000)})


def _find_shell(name: str) -> str:
    # Given any other, Claude Code would quietly pick one of these two.
    if Path(name).stem in ("bash", "zsh") and (found := shutil.which(name)):
        return os.path.abspath(found)
    raise Unavailable(
        f"Claude Code needs bash or zsh, and {name!r} is neither or was not found; "
        "name one with --adapter-option shell=PATH"
    )
