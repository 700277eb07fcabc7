"""The user's ACP client as a process: its command line, its start and its end."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from agent_shell_contract.adapters.process import ProductProcess
from agent_shell_contract.adapters.product import Product
from agent_shell_contract.dialects import split_command
from agent_shell_contract.protocol import Unavailable
from agent_shell_contract.records.catalog import BUILT_IN
from agent_shell_contract.runners.acp.any_client.agent import Agent

RUNNER = BUILT_IN["acp-client"]
_EXAMPLE = f"--adapter-option command='{RUNNER.options['command']}'"
_AGENT_WORDS = "{agent_argv}"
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
        unnamed = Product(Path(words[0]).stem, "(no version given)", f"acpx {RUNNER.tested}")
        self.agent = agent = Agent(unnamed, lambda: self.process.lost())
        self.process: ProductProcess = ProductProcess(
            _fill(words, cwd, agent.argv),
            # Relative paths in the command keep their meaning if it can be told the workspace.
            cwd=None if any("{cwd}" in word for word in words) else cwd,
            env=os.environ,
        )
        self.process.wait_until(lambda: agent.introduction is not None, "ACP's initialize")
        self.process.wait_until(lambda: agent.await_prompt(0), "session/prompt")
        info = (agent.introduction or {}).get("clientInfo")
        if isinstance(info, dict) and info.get("name") and info.get("version"):
            agent.product = Product(str(info["name"]), str(info["version"]), unnamed.tested)
        agent.require_terminals()

    def close(self) -> None:
        """End the turn, and leave it to the client to clear up the terminals still open."""
        if not self.agent.is_connected:
            raise self.process.lost()
        # One that is still there by then stays until its user quits it.
        self.process.close(self.agent.end_turn, terminate_after=_QUIT_SECONDS)
        self.agent.leave()
