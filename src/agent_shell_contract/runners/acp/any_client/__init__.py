"""Any client of the Agent Client Protocol, version 1, with `asc` posing as its agent."""

import tempfile
from dataclasses import replace
from pathlib import Path

from agent_shell_contract.protocol import Feature, Hello, OpenRequest, Unavailable
from agent_shell_contract.runners.acp.any_client.client import RUNNER, Client, parse_command
from agent_shell_contract.runners.acp.any_client.terminals import TerminalAdapter

# What ACP leaves to each client, so that only the user can declare it.
_TRAITS = (
    Feature.TTY,
    Feature.INHERITS_ENV,
    Feature.FILTERS_ENV,
    Feature.KEEPS_STRAYS,
    Feature.ENDS_STRAYS,
)


class AcpClient(TerminalAdapter):
    option_names = ("command", "features", "line-shell")

    def hello(self) -> Hello:
        self._words = parse_command(self.options.get("command", ""))
        self._line_shell = self.options.get("line-shell") or None
        traits = set(self.options.get("features", "").replace(",", " ").split())
        if unknown := traits.difference(_TRAITS):
            known = ", ".join(_TRAITS)
            raise Unavailable(f"--adapter-option features: {min(unknown)!r} is none of: {known}")
        if not self._line_shell:
            traits.add(Feature.SHELL)
        # A client tells its name, its version and whether it has terminals only to an agent.
        trial = Client(self._words, tempfile.mkdtemp(dir=Path.home()))
        trial.close()
        client = trial.agent.product
        mode = self._line_shell and f"{RUNNER.mode}, each command as one line"
        return replace(RUNNER.hello(client, self._line_shell, traits, mode), product=client.name)

    def open(self, request: OpenRequest) -> int:
        self._client = Client(self._words, request.cwd)
        self._begin(request, self._client.agent)
        return self._client.process.pid

    def close(self) -> None:
        self._client.close()

    def _argv(self, command: str) -> list[str]:
        return [command] if self._line_shell else super()._argv(command)
