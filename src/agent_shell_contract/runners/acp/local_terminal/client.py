"""An ACP client with terminals and nothing else, on the official SDK and the reference runner."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import acp
from acp import schema

from agent_shell_contract.runners.reference.capture import KEPT_AT_EACH_END
from agent_shell_contract.runners.reference.execution import OnPipes, end_all

# The end that a capture keeps may lose the three bytes of a character that was cut.
_MOST_BYTES = KEPT_AT_EACH_END - 3
_FOR_EVER = float("inf")
# Each wait for an exit holds a thread. In asyncio's own pool, a few would leave none for a kill.
_MOST_THREADS = 1024


class _Terminal(OnPipes):
    """A command with no input, and one pipe for both streams, so that they stay in order."""

    def __init__(self, argv: list[str], cwd: str, env: dict[str, str], limit: int) -> None:
        super().__init__(argv, cwd, env, takes_input=False, merged=True)
        self.limit = limit


class LocalClient:
    """The SDK finds each handler by its name, and checks its params and its result."""

    def __init__(self, cwd: str) -> None:
        self._cwd = cwd
        self._created = 0
        self._terminals: dict[str, _Terminal] = {}

    async def converse(self, host: str, port: int) -> None:
        """Give the agent there one turn, and then end the terminals that it left."""
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_MOST_THREADS))
        reader, writer = await asyncio.open_connection(host, port)
        connection = acp.connect_to_agent(self, writer, reader)
        try:
            await connection.initialize(
                protocol_version=acp.PROTOCOL_VERSION,
                client_capabilities=schema.ClientCapabilities(terminal=True),
            )
            session = await connection.new_session(cwd=self._cwd, mcp_servers=[])
            prompt = [schema.TextContentBlock(type="text", text="go")]
            await connection.prompt(session_id=session.session_id, prompt=prompt)
        finally:
            end_all(list(self._terminals.values()))
            await connection.close()
            writer.close()

    async def create_terminal(
        self,
        command: str,
        args: list[str] | None = None,
        env: list[Any] | None = None,
        cwd: str | None = None,
        output_byte_limit: int | None = None,
        **_: object,
    ) -> Any:
        environment = {**os.environ, **{each.name: each.value for each in env or ()}}
        limit = _MOST_BYTES if output_byte_limit is None else min(output_byte_limit, _MOST_BYTES)
        try:
            terminal = _Terminal([command, *(args or ())], cwd or self._cwd, environment, limit)
        except (OSError, ValueError) as error:
            raise acp.RequestError.invalid_params({"details": str(error)}) from error
        self._created += 1
        self._terminals[name := f"terminal-{self._created}"] = terminal
        return schema.CreateTerminalResponse(terminal_id=name)

    async def terminal_output(self, terminal_id: str, **_: object) -> Any:
        terminal = self._terminal(terminal_id)
        state = await asyncio.to_thread(terminal.state)
        data = state.stdout.encode()
        excess = max(0, len(data) - terminal.limit)
        status = schema.TerminalExitStatus(exit_code=state.exit_code, signal=state.signal)
        return schema.TerminalOutputResponse(
            # ACP cuts from the beginning, and never inside a character.
            output=data[excess:].decode(errors="ignore"),
            truncated=state.truncated or excess > 0,
            exit_status=None if state.running else status,
        )

    async def wait_for_terminal_exit(self, terminal_id: str, **_: object) -> Any:
        terminal = self._terminal(terminal_id)
        await asyncio.to_thread(terminal.wait, _FOR_EVER)
        state = await asyncio.to_thread(terminal.state)
        return schema.WaitForTerminalExitResponse(exit_code=state.exit_code, signal=state.signal)

    async def kill_terminal(self, terminal_id: str, **_: object) -> Any:
        await asyncio.to_thread(self._terminal(terminal_id).end)
        return schema.KillTerminalResponse()

    async def release_terminal(self, terminal_id: str, **_: object) -> Any:
        await asyncio.to_thread(self._terminal(terminal_id).end)
        del self._terminals[terminal_id]
        return schema.ReleaseTerminalResponse()

    def _terminal(self, terminal_id: str) -> _Terminal:
        if terminal_id not in self._terminals:
            raise acp.RequestError.resource_not_found(terminal_id)
        return self._terminals[terminal_id]
