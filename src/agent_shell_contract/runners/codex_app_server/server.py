"""One `codex app-server` process: its settings, its handshake, and what its errors mean."""

import os
import re
import subprocess
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from agent_shell_contract import __version__
from agent_shell_contract.adapters.product import Product
from agent_shell_contract.adapters.rpc import Exited, ProtocolError, RpcClient, RpcError
from agent_shell_contract.protocol import Refused, Unavailable

TESTED = "0.177.3"

# With plugins on, each start fetches their catalogue. Each new home gets a copy of the skills.
_SETTINGS = """\
check_for_update_on_startup = false
analytics.enabled = false
features.plugins = false
skills.bundled.enabled = false
"""
_NO_SUCH_METHOD_OR_PARAMS = (-32601, -32602)
# Codex gives a request that it cannot parse the same code as one that it declines.
_UNPARSED = "Invalid request"


class Installation:
    """The program, and a home for it that is not the user's."""

    def __init__(self, program: str) -> None:
        self.program = program
        home = tempfile.mkdtemp(prefix=".codex-", dir=Path.home())
        Path(home, "config.toml").write_text(_SETTINGS, encoding="utf-8")
        self.environment = {**os.environ, "CODEX_HOME": home, "CODEX_SQLITE_HOME": home}
        self.product = Product("Codex", self._version(), TESTED)

    def _version(self) -> str:
        try:
            done = subprocess.run(
                [self.program, "--version"],
                env=self.environment,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
            )
        except OSError as error:
            raise Unavailable(f"cannot run {self.program}: {error}") from None
        if found := re.search(r"^codex\S* (\d\S*)", done.stdout, re.MULTILINE):
            return found[1]
        said = " ".join((done.stdout + done.stderr).split())[-300:]
        raise Unavailable(
            f"`{self.program} --version` names no version of Codex (version tested {TESTED}); "
            f"it said: {said or 'nothing'}"
        )


class Server:
    def __init__(
        self,
        installation: Installation,
        cwd: str,
        on_notification: Callable[[dict[str, Any]], None],
    ) -> None:
        self._product = installation.product
        self._process = subprocess.Popen(
            [installation.program, "app-server"],
            bufsize=0,
            cwd=cwd,
            env=installation.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
        self.pid = self._process.pid
        self._rpc = RpcClient(self._process, on_notification)
        try:
            self.call("initialize", {"clientInfo": {"name": "asc", "version": __version__}})
        except Refused as error:
            raise self._product.changed("initialize", f"it did not start: {error}") from None
        self._rpc.notify("initialized")

    def call(self, method: str, params: Mapping[str, Any]) -> Any:
        return self.result(method, self.request(method, params))

    def request(self, method: str, params: Mapping[str, Any]) -> int:
        return self._rpc.request(method, params)

    def result(self, method: str, ticket: int, timeout: float | None = None) -> Any:
        try:
            return self._rpc.result(ticket, timeout)
        except RpcError as error:
            if error.code in _NO_SUCH_METHOD_OR_PARAMS or error.message.startswith(_UNPARSED):
                what = f"the request was not understood: {error.message[:200]}"
                raise self._product.changed(method, what) from None
            raise Refused(error.message) from None
        except ProtocolError as error:
            raise self._product.changed(method, f"it {error}") from None
        except Exited as gone:
            raise self._death(gone) from None

    def close(self) -> None:
        # So that a crash cannot pass for the refusal that a fixture allowed.
        if self._process.poll() is not None:
            raise self._death(Exited(self._process.returncode))
        self._rpc.close_input()
        self._process.wait()

    def _death(self, gone: Exited) -> Refused:
        last_words = "".join(f": {line}" for line in self._rpc.stderr.splitlines()[-1:])
        return Refused(f"codex app-server {gone}{last_words}")
