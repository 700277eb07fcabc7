"""One `opencode serve` on loopback, with settings and folders of its own."""

import base64
import http.client
import json
import os
import secrets
import socket
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from agent_shell_contract.adapters.process import ProductProcess
from agent_shell_contract.adapters.product import Product
from agent_shell_contract.adapters.releases import accepted
from agent_shell_contract.catalog import Runner

_HOST = "127.0.0.1"
_SWITCHED_OFF = ("AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "PROJECT_CONFIG")
_OWN_FOLDERS = ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "TMPDIR")


class Server:
    def __init__(self, program: str, runner: Runner) -> None:
        self.folder = Path(tempfile.mkdtemp(dir=Path.home()))
        self._settings = self.folder / "settings.json"
        # Without one, anybody on this machine could run commands through the server.
        self._password = secrets.token_hex()
        # Asked for port 0, it would take its default port from the user's own server.
        with socket.create_server((_HOST, 0)) as free:
            self._port = free.getsockname()[1]
        self.configure({})
        self.process = self._launch(program)
        self.product = Product("opencode", "unknown", runner.tested, runner.releases)
        with self.process.starting("/global/health"):
            health = self.call("GET", "/global/health")
        version = self.product.field("/global/health", health, "version", str)
        self.product = accepted(runner, "opencode", version)

    def configure(self, settings: Mapping[str, Any]) -> None:
        """Write the settings for each folder that is opened from now on."""
        self._settings.write_text(json.dumps(settings), encoding="utf-8")

    def call(self, verb: str, path: str, body: object = None, folder: str | None = None) -> Any:
        login = base64.b64encode(f"opencode:{self._password}".encode()).decode()
        headers = {"Authorization": f"Basic {login}", "Content-Type": "application/json"}
        query = f"?{urlencode({'directory': folder})}" if folder else ""
        connection = http.client.HTTPConnection(_HOST, self._port)
        try:
            connection.request(
                verb, path + query, None if body is None else json.dumps(body), headers
            )
            response = connection.getresponse()
            reply = response.read()
        except (ConnectionError, http.client.HTTPException):
            raise self.process.lost() from None
        finally:
            connection.close()
        try:
            if response.status == http.client.OK:
                return json.loads(reply)
        except ValueError:
            pass
        what = f"the answer is {response.status} {reply[:200].decode('utf-8', 'replace')!r}"
        raise self.product.changed(f"{verb} {path}", what)

    def _launch(self, program: str) -> ProductProcess:
        environment = {
            # Those of the user would bring in their settings, plugins and logins.
            **{k: v for k, v in os.environ.items() if not k.startswith("OPENCODE_")},
            **{f"OPENCODE_DISABLE_{name}": "1" for name in _SWITCHED_OFF},
            **{name: tempfile.mkdtemp(dir=self.folder) for name in _OWN_FOLDERS},
            "OPENCODE_CONFIG": str(self._settings),
            "OPENCODE_SERVER_PASSWORD": self._password,
            # At start-up it would download its plugin library.
            "npm_config_offline": "true",
            # A proxy cannot reach the scripted model.
            **dict.fromkeys(("NO_PROXY", "no_proxy"), _HOST),
        }
        argv = [program, "serve", "--hostname", _HOST, "--port", str(self._port)]
        process = ProductProcess(argv, self.folder, environment)
        process.wait_until(lambda: f"//{_HOST}:{self._port}" in process.output.text(), "listening")
        return process
