"""A conformance suite for the shell runners of coding agents.

These names are public, and so are those of `adapters`, `adapters.product`, `dialects`, `os2shell`,
`protocol` and `testing` that docs/python.md lists. All else may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from agent_shell_contract.errors import UsageError
    from agent_shell_contract.records.results import Report, Result, Status
    from agent_shell_contract.suite.api import run

__all__ = ["Report", "Result", "Status", "UsageError", "__version__", "run"]
__version__ = "0.1.0"

_MODULES = {
    "Report": "records.results",
    "Result": "records.results",
    "Status": "records.results",
    "UsageError": "errors",
    "run": "suite.api",
}


def __getattr__(name: str) -> object:
    # Every worker imports this package, and needs none of these.
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
