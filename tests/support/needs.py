"""Skips a test whose program is missing, except where ASC_NO_SKIPS says that none may be."""

import os
import shutil

import pytest

NO_SKIPS = bool(os.environ.get("ASC_NO_SKIPS"))


def missing(reason):
    if NO_SKIPS:
        pytest.fail(f"{reason}, and ASC_NO_SKIPS is set")
    pytest.skip(reason)


def program(name):
    """Return the path of a program on PATH."""
    return shutil.which(name) or missing(f"needs the program {name}")
