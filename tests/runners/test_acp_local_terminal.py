import os

import pytest
from support import real
from support.command import asc, environment, write_fixture

ADAPTER = ("--adapter", "acp-local-terminal")
RUN = "steps:\n  - run: anything\n"


def altered_sdk(folder, source):
    """Install an SDK of another version in the folder, and return the variables that find it."""
    (folder / "acp.py").write_text(source, encoding="utf-8")
    (info := folder / "agent_client_protocol-9.9.9.dist-info").mkdir()
    (info / "METADATA").write_text("Name: agent-client-protocol\nVersion: 9.9.9\n", "utf-8")
    return {"PYTHONPATH": os.pathsep.join([str(folder), environment()["PYTHONPATH"]])}


def test_an_sdk_that_lacks_a_module_runs_nothing(tmp_path):
    done = asc("run", write_fixture(tmp_path, RUN), *ADAPTER, env=altered_sdk(tmp_path, ""))
    assert done.returncode == 2
    for part in ("'schema'", "seen 9.9.9", "tested 1.2.0"):
        assert part in done.stderr


def test_an_sdk_that_lacks_a_function_runs_nothing_and_says_which(tmp_path):
    env = altered_sdk(tmp_path, "schema = None")
    done = asc("run", write_fixture(tmp_path, RUN), *ADAPTER, env=env)
    assert done.returncode == 2
    for part in ("connect_to_agent", "seen 9.9.9", "tested 1.2.0"):
        assert part in done.stderr


@pytest.mark.real_runner
def test_without_the_sdk_it_says_what_to_install():
    done = real.execute(
        "subprocess-reference", "python", "-m", "agent_shell_contract", "run", *ADAPTER
    )
    assert done.returncode == 2
    assert "pip install agent-client-protocol" in done.stderr
