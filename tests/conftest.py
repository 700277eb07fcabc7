import os

import pytest
import turns
from support import needs


def pytest_configure(config):
    if turns.MODE not in ("", "gate", "all"):
        raise pytest.UsageError(f"ASC_TURNS is {turns.MODE!r}; set it to gate or all, or unset it")
    if turns.MODE:
        config.pluginmanager.import_plugin("turns.plugin")


def pytest_runtest_setup(item):
    alone = item.get_closest_marker("alone") or item.get_closest_marker("wine")
    if alone and "PYTEST_XDIST_WORKER" in os.environ:
        needs.missing("needs the cores to itself: run `pytest -m 'alone or wine'` without -n")
