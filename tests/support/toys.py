"""Writes profiles of the toy agents and the toy server, and gives the flags that name them."""

import json
import sys

from support.command import ROOT

EXITED = {"match": r"\[exit (?P<exit_code>-?\d+)\]\Z"}


def agent(folder, *faults, tested=True, **keys):
    script = str(ROOT / "tests" / "support" / "toy_agent.py")
    profile = {
        "kind": "agent",
        **({"package": {"pypi": "toy", "version": "1.0"}} if tested else {}),
        "version_args": [script, "--version"],
        "api": "chat",
        "args": [script, *faults],
        "env": {"MODEL_URL": "${{ url }}", "MODEL_KEY": "${{ key }}"},
        "run": {"tool": "sh", "args": {"command": "${{ command }}", "seconds": "${{ timeout }}"}},
        "result": [
            {"one_of": [EXITED, {"match": r"\A\[timed out\]\Z", "set": {"timed_out": True}}]}
        ],
    }
    return _flags(folder, profile | keys)


def acp_agent(folder, *faults, **keys):
    script = str(ROOT / "tests" / "support" / "toy_acp_agent.py")
    own = {"args": [script, *faults], "dialogue": "acp", "reuse": {"state": [".toy/no*"]}}
    return agent(folder, **own | keys)


def server(folder, *faults, **keys):
    running = {"match": r"\A\[running\]\Z", "set": {"running": True}}
    profile = {
        "kind": "mcp",
        "args": [str(ROOT / "tests" / "support" / "toy_server.py"), *faults],
        "run": {"tool": "sh", "args": {"command": "${{ command }}"}},
        "stop": {"tool": "interrupt"},
        "result": [{"one_of": [EXITED, running]}],
    }
    return _flags(folder, profile | keys)


def _flags(folder, keys):
    """A key that is None is left out."""
    shared = {"product": "Toy", "program": sys.executable, "shell": "sh"}
    whole = {**shared, "features": ["merged-streams"], **keys}
    text = json.dumps({key: value for key, value in whole.items() if value is not None})
    (path := folder / "toy.yaml").write_text(text, encoding="utf-8")
    return "--adapter", path
