"""Reads a fixture's shell text without a shell: its placeholders, and its calls of the probe."""

from functools import lru_cache

from agent_shell_contract.dialects import Dialect
from agent_shell_contract.shell_text.records import (
    PLACEHOLDER,
    Placeholder,
    ProbeCall,
    Script,
    Word,
)
from agent_shell_contract.shell_text.scanner import scan

__all__ = ["PLACEHOLDER", "Placeholder", "ProbeCall", "Script", "Word", "parse"]

# The loader checks a text before it has a record, and the record then gets the same parse.
_scan_once = lru_cache(maxsize=4096)(scan)


def parse(text: str, shell: str = Dialect.SH) -> Script:
    """`shell` is a dialect, or another key of a command's variants."""
    dialects = {"pwsh": Dialect.PWSH, "windows": Dialect.PWSH, "cmd": Dialect.CMD}
    return _scan_once(text, dialects.get(shell, Dialect.SH))
