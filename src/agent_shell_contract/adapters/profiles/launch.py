"""The arguments, environment and files with which a profile's product starts.

The worker's own environment is already a short list, and its HOME an empty folder.
"""

import json
import os
import socket
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from agent_shell_contract.adapters.process import ProductProcess
from agent_shell_contract.adapters.profiles.templates import Values, as_text, fill
from agent_shell_contract.protocol import Unavailable
from agent_shell_contract.records.profile import Profile

_OWN_FOLDERS = {
    "XDG_CONFIG_HOME": ".config",
    "XDG_DATA_HOME": ".local/share",
    "XDG_STATE_HOME": ".local/state",
    "XDG_RUNTIME_DIR": ".run",
    # Whatever HOME is, tmux would find the user's own server.
    "TMUX_TMPDIR": ".run",
    "TMPDIR": ".tmp",
}
_PROXIES = ("HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy")
_SETUP_SECONDS = 20


@dataclass(frozen=True)
class ProductLaunch:
    profile: Profile
    program: str
    #: Shared by the workers of a run, since some products unpack themselves into it.
    cache: Path
    values: Values

    @property
    def workspace(self) -> str:
        return str(self.values["workspace"])

    def prepare(self, **more: str) -> tuple[list[str], dict[str, str]]:
        """Write the files and run the set-up commands. Return the arguments and environment."""
        profile, values = self.profile, {**self.values, **more}
        self._refuse_outside_settings()
        env = self.environment(values)
        for name, template in profile.files.items():
            content = fill(template, values)
            text = content if isinstance(content, str) else json.dumps(content)
            try:
                (path := Path.home() / name).parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text, encoding="utf-8")
            except (OSError, ValueError) as error:
                raise Unavailable(
                    f"the profile's file {name!r} cannot be written: {error}"
                ) from None
        for arguments in profile.setup:
            process = ProductProcess(self._argv(arguments, values), self.workspace, env)
            process.close_input()
            process.wait(_SETUP_SECONDS)
            if process.returncode != 0:
                raise Unavailable(f"in the profile's setup, {process.lost()}")
        return self._argv(profile.args, values), env

    def environment(self, values: Values) -> dict[str, str]:
        folders = {name: Path.home() / path for name, path in _OWN_FOLDERS.items()}
        for folder in (*folders.values(), self.cache):
            folder.mkdir(0o700, parents=True, exist_ok=True)
        chosen: Mapping[str, Any] = {
            **{name: str(folder) for name, folder in folders.items()},
            "XDG_CACHE_HOME": str(self.cache),
            # Node.js then compiles a product once a run, and not at each start.
            "NODE_COMPILE_CACHE": str(self.cache / "node-compile-cache"),
            "SHELL": values["shell"],
            **dict.fromkeys(_PROXIES, f"http://127.0.0.1:{_closed_port().getsockname()[1]}"),
            **dict.fromkeys(("NO_PROXY", "no_proxy"), "127.0.0.1,localhost"),
            **os.environ,
        }
        own = fill(self.profile.env, values)  # Less those that the profile takes away.
        kept = {name: value for name, value in chosen.items() if name not in self.profile.env}
        if "SHELL" in os.environ:  # Only a fixture sets it, to see what the product makes of it.
            own["SHELL"] = os.environ["SHELL"]
        return {name: as_text(value) for name, value in {**kept, **own}.items()}

    def _argv(self, arguments: tuple[str, ...], values: Values) -> list[str]:
        return [self.program, *map(as_text, fill(arguments, values))]

    def _refuse_outside_settings(self) -> None:
        """Such a file could name a real model or key, and no HOME hides it."""
        for name in self.profile.outside_settings:
            for folder in Path(self.workspace).parents:
                if (path := folder / name).exists():
                    fix = "run asc in a container"
                    if not Path(name).is_absolute() and folder != folder.parent:
                        fix = f"set TMPDIR to a folder outside {folder}"
                    raise Unavailable(f"{self.profile.product} would read {path}; {fix}")


@cache
def _closed_port() -> socket.socket:
    """Hold a port on which nothing listens. As a proxy, it keeps a product off the network."""
    held = socket.socket()
    held.bind(("127.0.0.1", 0))
    return held
