"""The folders of a run, and what can be seen in them from outside the runner."""

from agent_shell_contract.workspace.folders import RunFolder, Workspace
from agent_shell_contract.workspace.witnesses import Witness, Witnesses

__all__ = ["RunFolder", "Witness", "Witnesses", "Workspace"]
