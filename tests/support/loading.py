"""Loads a fixture from text, in the test's own process."""

import tempfile
import textwrap
from pathlib import Path

from agent_shell_contract import loader

HEAD = "id: sample\ntitle: A sample\n"


def load(content):
    """Load one file that holds this text or these bytes."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "sample.yaml")
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return loader.load([str(path)])


def problems(content):
    return [f"{d.line}:{d.column}: {d.message}" for d in load(content).diagnostics]


def fixture(body):
    """Return the valid fixture of which this is all but the id and the title."""
    loaded = load(HEAD + textwrap.dedent(body))
    assert not loaded.diagnostics, "\n".join(map(str, loaded.diagnostics))
    return loaded.fixtures[0]
