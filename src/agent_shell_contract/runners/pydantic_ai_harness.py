"""Pydantic AI's Shell toolset, called through `call_tool` as an agent calls it."""

import asyncio
import os
import re
import uuid
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from agent_shell_contract.adapters.library import (
    LibraryAdapter,
    calling,
    cancelled_after,
    ending,
    in_tasks,
)
from agent_shell_contract.adapters.product import Product
from agent_shell_contract.protocol import (
    CommandResult,
    Feature,
    Hello,
    JobState,
    OpenRequest,
    Refused,
    RunRequest,
    StartRequest,
)
from agent_shell_contract.records.catalog import BUILT_IN

_CUT = re.compile(r"\[\.\.\. output truncated, showing last \d+ chars\]\n")
_TIMED_OUT = re.compile(r"(?:\A|\n)\[Command timed out after [^\]\n]+\]\Z")
_EXIT_CODE = re.compile(r"\n\[exit code: (-?\d+)\]\Z")
_JOB_STATUS = re.compile(
    r"\n\[(status: running|status: finished|stopped)\](?:\n\[exit code: (-?\d+)\])?"
    r"(?:\n\[job directory not removed: [^\]\n]*\])?\Z"
)
# Early releases put it before the output.
_JOB_STATUS_FIRST = re.compile(
    r"\[(status: running|status: finished|stopped)(?:: [^\n]*)?\]\n(?:\[exit code: (-?\d+)\]\n)?"
)
_JOB_ID = re.compile(r"\nID: (\w+)\Z")


class PydanticAiHarness(LibraryAdapter):
    name = "pydantic-ai-harness"

    def _load(self) -> None:
        os.environ["PYDANTIC_AI_NO_BANNER"] = "1"
        self._loop = asyncio.Runner()
        from pydantic_ai_harness.shell import Shell

        self._new_shell = Shell
        # Since commands run in a workspace, `cwd` has no default and is ignored.
        self._has_workspace = getattr(Shell(), "cwd", None) is None
        # Success has no trailer, so a reworded one would pass for the output of a command that
        # succeeded. This prints nothing: whatever its reply holds has to be understood.
        self.open(OpenRequest(os.environ["HOME"], self.shell))
        self.run(RunRequest("exec sleep 1", timeout=0.01))
        self.close()

    def _describe(self) -> Hello:
        if self._has_workspace:
            more = (Feature.LASTING_JOBS, Feature.FILTERS_ENV)
            return BUILT_IN[self.name].hello(self._product, self.shell, more)
        more = (Feature.CLEAN_ENV, Feature.INHERITS_ENV)
        return BUILT_IN[self.name].hello(self._product, self.shell, more, "Shell(cwd=…)")

    def open(self, request: OpenRequest) -> None:
        with calling(self._product, "Shell"):
            from pydantic_ai import RunContext
            from pydantic_ai.models.test import TestModel
            from pydantic_ai.usage import RunUsage

            if self._has_workspace:
                from pydantic_ai.workspaces import LocalWorkspaceBackend, Workspace

                shell = self._new_shell()
                place = {"workspace": Workspace(LocalWorkspaceBackend(request.cwd))}
            else:
                shell, place = self._new_shell(cwd=request.cwd, env=request.env), {}
            self._context = RunContext(
                deps=None,
                model=TestModel(),  # Required, and never called.
                usage=RunUsage(),
                run_id=uuid.uuid4().hex,
                **place,
            )
            # A session is one run of an agent.
            self._toolset = self._loop.run(shell.get_toolset().for_run(self._context))
            self._loop.run(self._toolset.__aenter__())
            tool = self._loop.run(self._toolset.get_tools(self._context))["run_command"]
            names = tool.tool_def.parameters_json_schema["properties"]
            self._timeout_name = "timeout" if "timeout" in names else "timeout_seconds"

    def close(self) -> None:
        with calling(self._product, "the end of a run"):
            self._loop.run(self._toolset.__aexit__(None, None, None))

    def run(self, request: RunRequest) -> CommandResult:
        try:
            reply = self._call("run_command", self._arguments(request), request.cancel_after)
        except asyncio.CancelledError:  # A cancelled call has no result.
            return CommandResult("", "", None)
        return parse_result(self._product, reply)

    def run_together(self, requests: Sequence[RunRequest]) -> list[CommandResult]:
        # An agent gives each call of a turn a task, unless the tool is marked `sequential`.
        calls = (self._call_tool("run_command", self._arguments(request)) for request in requests)
        with calling(self._product, "run_command"):
            replies = self._loop.run(in_tasks(calls))
        return [parse_result(self._product, reply) for reply in replies]

    def start(self, request: StartRequest) -> str:
        reply = self._call("start_command", {"command": request.command})
        if not (found := _JOB_ID.search(reply)):
            raise self._product.changed("start_command", f"the line 'ID' is missing: {reply!r}")
        return found[1]

    def poll(self, job: str) -> JobState:
        return self._ask_about(job, "check_command")

    def stop(self, job: str) -> JobState:
        return self._ask_about(job, "stop_command")

    def _arguments(self, request: RunRequest) -> dict[str, Any]:
        return {"command": request.command, self._timeout_name: request.timeout}

    def _ask_about(self, job: str, tool: str) -> JobState:
        return parse_job(self._product, tool, self._call(tool, {"command_id": job}))

    def _call(self, tool: str, arguments: dict[str, Any], cancel_after: float | None = None) -> str:
        with calling(self._product, tool):
            return self._loop.run(self._call_tool(tool, arguments, cancel_after))

    async def _call_tool(
        self, tool: str, arguments: dict[str, Any], cancel_after: float | None = None
    ) -> str:
        # A job's id is derived from that of the call which starts it.
        context = replace(self._context, tool_call_id=uuid.uuid4().hex)
        definition = (await self._toolset.get_tools(context))[tool]
        call = self._toolset.call_tool(tool, arguments, context, definition)
        reply = await cancelled_after(cancel_after, call)
        return self._product.field(tool, {"result": reply}, "result", str)


def parse_result(product: Product, raw: str) -> CommandResult:
    reply, timed_out = _TIMED_OUT.subn("", raw)
    code: int | None = None if timed_out else 0
    if not timed_out and (found := _EXIT_CODE.search(reply)):
        reply, code = reply[: found.start()], int(found[1])
    empty = "" if timed_out else "(no output)"
    stdout, stderr, truncated = _streams(product, "run_command", reply, empty)
    code, signal = ending(code)
    return CommandResult(stdout, stderr, code, bool(timed_out), truncated, signal, raw)


def parse_job(product: Product, tool: str, reply: str) -> JobState:
    if reply.startswith("[Error: "):
        raise Refused(reply)
    if not (found := _JOB_STATUS_FIRST.match(reply) or _JOB_STATUS.search(reply)):
        raise product.changed(tool, f"the line '[status]' is missing: {reply[-80:]!r}")
    empty = "(no output)" if found[1] == "stopped" else "(no output yet)"
    output = reply[: found.start()] + reply[found.end() :]
    stdout, stderr, truncated = _streams(product, tool, output, empty)
    code, signal = ending(int(found[2]) if found[2] else None)
    return JobState(found[1] == "status: running", stdout, stderr, code, truncated, signal, reply)


def _streams(product: Product, tool: str, text: str, empty: str) -> tuple[str, str, bool]:
    if text == empty:
        return "", "", False
    if cut := _CUT.match(text):
        # The cut takes the first label with it.
        text = "[stdout]\n" + text[cut.end() :]
    if text.startswith("[stderr]\n"):
        return "", text.removeprefix("[stderr]\n"), False
    if not text.startswith("[stdout]\n"):
        raise product.changed(tool, f"the label '[stdout]' is missing: {text[:80]!r}")
    stdout, _, stderr = text.removeprefix("[stdout]\n").partition("\n[stderr]\n")
    return stdout, stderr, bool(cut)
