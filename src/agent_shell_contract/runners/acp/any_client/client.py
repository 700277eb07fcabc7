"""The user's ACP client as a process: its command line, its start and its end."""

import contextlib
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from agent_shell_contract.adapters.product import Product
from agent_shell_contract.dialects import split_command
from agent_shell_contract.protocol import Refused, Unavailable
from agent_shell_contract.runners.acp.any_client.agent import Agent

TESTED = "acpx 0.19.1"
_EXAMPLE = "--adapter-option command='acpx --cwd {cwd} --approve-all --agent {agent} exec go'"
_AGENT_WORDS = "{agent_argv}"
# These would lead a client past its empty HOME to the user's settings.
_SETTINGS_FOLDERS = ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME")
_START_SECONDS = 60
_QUIT_SECONDS = 10


def parse_command(command: str) -> list[str]:
    try:
        words = split_command(command)
    except ValueError as error:
        raise Unavailable(f"--adapter-option command={command!r}: {str(error).lower()}") from None
    if not words:
        raise Unavailable(f"acp-client needs the command that starts the client, as in {_EXAMPLE}")
    if not any("{agent}" in word or word == _AGENT_WORDS for word in words[1:]):
        raise Unavailable(
            f"the client's command must say with {{agent}} where its agent goes, as in {_EXAMPLE}"
        )
    if not (program := shutil.which(words[0])):
        raise Unavailable(
            f"the ACP client {words[0]!r} was not found; give its path in --adapter-option "
            "command=…, or install the tested one with `npm install -g acpx`"
        )
    return [os.path.abspath(program), *words[1:]]


def _fill(words: Sequence[str], cwd: str, agent: Sequence[str]) -> list[str]:
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    values = {"{cwd}": cwd, "{agent}": join(agent)}
    argv: list[str] = []
    for word in words:
        filled = re.sub(r"\{cwd\}|\{agent\}", lambda found: values[found[0]], word)
        argv += agent if word == _AGENT_WORDS else [filled]
    return argv


class Client:
    """A client that has started its agent and sent it a prompt."""

    def __init__(self, words: Sequence[str], cwd: str) -> None:
        self._name = Path(words[0]).stem
        self.agent = Agent(Product(self._name, "(no version given)", TESTED))
        # A file, which can neither fill up nor stay open in a command that the client leaked.
        self._log = tempfile.TemporaryFile(dir=Path.home())  # noqa: SIM115
        try:
            self._process = subprocess.Popen(
                _fill(words, cwd, self.agent.argv),
                # Relative paths in the command keep their meaning if it can be told the workspace.
                cwd=None if any("{cwd}" in word for word in words) else cwd,
                env={k: v for k, v in os.environ.items() if k not in _SETTINGS_FOLDERS},
                stdin=subprocess.PIPE,
                stdout=self._log,
                stderr=self._log,
            )
        except OSError as error:
            raise Unavailable(f"cannot run {words[0]}: {error}") from None
        self.pid = self._process.pid
        self._await_prompt()
        info = (self.agent.introduction or {}).get("clientInfo")
        if isinstance(info, dict) and info.get("name") and info.get("version"):
            self.agent.product = Product(str(info["name"]), str(info["version"]), TESTED)
        self.agent.require_terminals()

    def close(self) -> None:
        """End the turn, and leave it to the client to clear up the terminals still open."""
        # So that a crash cannot pass for the refusal that a fixture allowed.
        crashed = not self.agent.is_connected
        self.agent.end_turn()
        assert self._process.stdin
        self._process.stdin.close()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(_QUIT_SECONDS)
        if self._process.poll() is None:  # It is one that stays until its user quits it.
            self._process.terminate()
            self._process.wait()
        self.agent.leave()
        with self._log:
            if crashed:
                raise Refused(f"{self._name} hung up on its agent{self._last_words()}")

    def _await_prompt(self) -> None:
        deadline = time.monotonic() + _START_SECONDS
        while not self.agent.await_prompt(0.05):
            if (code := self._process.poll()) is not None or time.monotonic() > deadline:
                how = f"waited {_START_SECONDS} s" if code is None else f"ended ({code})"
                awaited = "initialize" if self.agent.introduction is None else "session/prompt"
                raise Unavailable(
                    f"{self._name} {how} without sending {awaited} to its agent{self._last_words()}"
                )

    def _last_words(self) -> str:
        self._log.seek(max(0, self._log.seek(0, os.SEEK_END) - 300))
        text = " ".join(self._log.read().decode("utf-8", "replace").split())
        return text and f"; its last words: {text}"
