"""The OpenAI Agents SDK's `exec_command` and `write_stdin`, on a Docker sandbox."""

import json
import os
import re
import uuid
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from agent_shell_contract.adapters.event_loop import EventLoop
from agent_shell_contract.adapters.jobs import Deadline
from agent_shell_contract.adapters.library import LibraryAdapter, calling, in_tasks, raw_copy
from agent_shell_contract.adapters.product import Product
from agent_shell_contract.protocol import (
    CommandResult,
    JobState,
    OpenRequest,
    Refused,
    RunRequest,
    StartRequest,
)

_HEADER = re.compile(
    r"Chunk ID: \w+\nWall time: .*\n"
    r"(?:Process exited with code (?P<code>-?\d+)|Process running with session ID (?P<id>\d+))\n"
    r"Output:\n"
)
_REFUSAL = re.compile(
    r"Invalid workdir\. |Chunk ID: \w+\nWall time: .*\nProcess exited with code 1\nOutput:\n"
    r"(?:write_stdin failed: |stdin is not available for this process\. )"
)
_CTRL_C = "\x03"
# How long a command has to end after Ctrl-C. The call returns as soon as it has.
_STOP_MS = 2000


@dataclass(frozen=True)
class Process:
    """What the model has been told of a command so far."""

    #: The tool's session ID, while the command runs.
    id: int | None
    output: str
    exit_code: int | None
    raw: str

    @property
    def state(self) -> JobState:
        return JobState(self.id is not None, self.output, "", self.exit_code, raw=self.raw)


class OpenAiAgentsDocker(LibraryAdapter):
    name = "openai-agents-docker"
    option_names = ("image",)

    def _load(self) -> None:
        os.environ["OPENAI_AGENTS_DISABLE_TRACING"] = "1"
        import agents.sandbox.sandboxes.docker  # noqa: F401

        self._loop = EventLoop()

    def open(self, request: OpenRequest) -> None:
        self._cwd, self._jobs = request.cwd, dict[str, Process]()
        with calling(self._product, "DockerSandboxClient"):
            self._loop.run(self._open(request.mounts or ()))

    async def _open(self, mounts: Sequence[str]) -> None:
        import docker
        from agents.sandbox import Manifest, SandboxPathGrant
        from agents.sandbox.capabilities import Shell
        from agents.sandbox.sandboxes.docker import DockerSandboxClient, DockerSandboxClientOptions

        grants = tuple(SandboxPathGrant(path=path, host_path=path) for path in mounts)
        self._client = DockerSandboxClient(docker.from_env())
        self._session = await self._client.create(
            manifest=Manifest(extra_path_grants=grants),
            options=DockerSandboxClientOptions(image=self.options["image"]),
        )
        await self._session.start()
        shell = Shell()
        shell.bind(self._session)
        self._tools = {tool.name: tool for tool in shell.tools()}

    def close(self) -> None:
        with calling(self._product, "the end of a run"):
            try:
                self._loop.run(self._session.aclose())
            finally:
                self._loop.run(self._client.delete(self._session))

    def _end_program(self) -> None:
        self._loop.close()

    def run(self, request: RunRequest) -> CommandResult:
        with calling(self._product, "exec_command"):
            return self._loop.run(self._run(request))

    def run_together(self, requests: Sequence[RunRequest]) -> list[CommandResult]:
        # An agent gives each call of a turn a task.
        with calling(self._product, "exec_command"):
            return self._loop.run(in_tasks(map(self._run, requests)))

    async def _run(self, request: RunRequest) -> CommandResult:
        deadline = Deadline(request)
        process = await self._exec(request, request.timeout)
        while process.id is not None and deadline.left() > 0:  # One call waits at most 30 s.
            process = await self._write(process, "", yield_time_ms=int(deadline.left() * 1000))
        timed_out = process.id is not None
        # On pipes the tool would refuse it, and the command runs on.
        if timed_out and request.pty:
            process = await self._write(process, _CTRL_C, yield_time_ms=_STOP_MS)
        return CommandResult(process.output, "", process.exit_code, timed_out, raw=process.raw)

    def start(self, request: StartRequest) -> str:
        job = f"job-{len(self._jobs) + 1}"
        with calling(self._product, "exec_command"):
            self._jobs[job] = self._loop.run(self._exec(request, 0))
        return job

    def poll(self, job: str) -> JobState:
        return self._type(job, "")

    def send(self, job: str, text: str) -> None:
        self._type(job, text)

    def stop(self, job: str) -> JobState:
        return self._type(job, _CTRL_C, yield_time_ms=_STOP_MS)

    def _type(self, job: str, text: str, **more: int) -> JobState:
        # Once the tool has told of a command's end, its session ID is void.
        if self._jobs[job].id is not None:
            with calling(self._product, "write_stdin"):
                self._jobs[job] = self._loop.run(self._write(self._jobs[job], text, **more))
        return self._jobs[job].state

    async def _exec(self, request: RunRequest | StartRequest, seconds: float) -> Process:
        return await self._call(
            "exec_command",
            cmd=request.command,
            # The sandbox's own workspace may not be a mount.
            workdir=request.cwd or self._cwd,
            tty=request.pty,
            yield_time_ms=int(seconds * 1000),
        )

    async def _write(self, process: Process, text: str, **more: int) -> Process:
        later = await self._call("write_stdin", session_id=process.id, chars=text, **more)
        raw = raw_copy(f"{process.raw}\n{later.raw}")
        return replace(later, output=process.output + later.output, raw=raw)

    async def _call(self, tool: str, **arguments: Any) -> Process:
        from agents.tool_context import ToolContext

        text = json.dumps(arguments)
        context = ToolContext(
            None, tool_name=tool, tool_call_id=uuid.uuid4().hex, tool_arguments=text
        )
        reply = await self._tools[tool].on_invoke_tool(context, text)
        return parse_reply(self._product, tool, reply)


def parse_reply(product: Product, tool: str, reply: object) -> Process:
    text = product.field(tool, {"result": reply}, "result", str)
    if _REFUSAL.match(text):
        raise Refused(text)
    if not (found := _HEADER.match(text)):
        raise product.changed(tool, f"the line 'Process' is missing: {text[:120]!r}")
    id_, code = (int(found[name]) if found[name] else None for name in ("id", "code"))
    return Process(id_, text[found.end() :], code, raw_copy(text))
