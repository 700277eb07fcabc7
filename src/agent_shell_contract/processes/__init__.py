"""Starting, watching and ending processes. The OS's mechanism is chosen here, once."""

import sys

from agent_shell_contract.processes.tree import Tree
from agent_shell_contract.processes.unreadable import unless_unreadable

if sys.platform == "win32":
    from agent_shell_contract.processes._windows import launch, wait_readable
else:
    from agent_shell_contract.processes._posix import launch, wait_readable

__all__ = ["Tree", "launch", "unless_unreadable", "wait_readable"]
