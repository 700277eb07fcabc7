import os

from support import needs


def pytest_runtest_setup(item):
    alone = item.get_closest_marker("alone") or item.get_closest_marker("wine")
    if alone and "PYTEST_XDIST_WORKER" in os.environ:
        needs.missing("needs the cores to itself: run `pytest -m 'alone or wine'` without -n")
