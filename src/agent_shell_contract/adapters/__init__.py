"""The seam between `asc` and the runners under test."""

from agent_shell_contract.adapters.base import Adapter

__all__ = ["Adapter"]
