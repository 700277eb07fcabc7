"""What calls of npm, pip and uv have in common."""

from pathlib import Path
from subprocess import CompletedProcess
from typing import Protocol

from agent_shell_contract.errors import UsageError
from agent_shell_contract.phrases import clipped


class RunTool(Protocol):
    """Runs a program in the installation's folder, with both its streams in `stdout`."""

    def __call__(self, *command: str | Path) -> CompletedProcess[str]: ...


def failure(tool: str, done: CompletedProcess[str]) -> UsageError:
    said = clipped(done.stdout.strip(), 2000) or "nothing"
    return UsageError(f"{tool} exited with {done.returncode}, and said:\n{said}")
