"""What all adapters of Python libraries have in common."""

import asyncio
import os
import textwrap

import pytest
from support.command import asc, environment, results, write_fixture

from agent_shell_contract.adapters.library import calling, ending, in_tasks
from agent_shell_contract.adapters.product import Product
from agent_shell_contract.protocol import Crashed, Refused, Unavailable
from agent_shell_contract.records.catalog import BUILT_IN

PRODUCT = Product("runner", "9.9", "1.0")


@pytest.mark.parametrize(
    ("adapter", "command"),
    [
        ("autogen-docker", "pip install autogen-ext"),
        ("deepagents", "pip install deepagents"),
        ("hermes-docker", "pip install hermes-agent"),
        ("langchain", "pip install langchain"),
        ("langchain-docker", "pip install langchain"),
        ("mini-swe-agent", "pip install mini-swe-agent"),
        ("mini-swe-agent-docker", "pip install mini-swe-agent"),
        ("openai-agents-docker", "pip install openai-agents"),
        ("openhands", "pip install openhands-tools==1.73.1 openhands-sdk==1.73.1"),
        ("pydantic-ai-harness", "pip install pydantic-ai-harness"),
        ("swe-rex", "pip install swe-rex"),
        ("swe-rex-docker", "pip install swe-rex"),
        ("swe-rex-session", "pip install swe-rex"),
    ],
)
def test_a_missing_runner_exits_2_with_its_install_command(tmp_path, adapter, command):
    hide = f"import sys; sys.modules[{BUILT_IN[adapter].package.module!r}] = None"
    (tmp_path / "sitecustomize.py").write_text(hide, encoding="utf-8")
    fixture = write_fixture(tmp_path, "steps:\n  - run: echo hi\n")
    done = asc("run", fixture, "--adapter", adapter, env={"PYTHONPATH": path_with(tmp_path)})
    assert done.returncode == 2
    assert command in done.stderr


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ("return {'output': 'hi', 'exit_code': 0, 'truncated': False}", "pass", []),
        (
            "return {'output': 'hi', 'status': 0, 'truncated': False}",
            "error",
            ["execute", "'exit_code'", "seen 9.9", "tested 0.7.59"],
        ),
        ("return self.renamed()", "error", ["execute", "'renamed'", "seen 9.9", "tested 0.7.59"]),
        ("raise OSError('no more processes')", "fail", ["OSError: no more processes"]),
    ],
)
@pytest.mark.skipif(os.name != "posix", reason="these adapters need a POSIX system")
def test_a_changed_runner_is_an_error_and_one_that_raises_fails(tmp_path, body, status, words):
    files = {
        "deepagents-9.9.dist-info/METADATA": "Name: deepagents\nVersion: 9.9\n",
        "deepagents/__init__.py": "",
        "deepagents/backends.py": f"""
            class LocalShellBackend:
                def __init__(self, root_dir, env, inherit_env): pass
                def execute(self, command, timeout):
                    if "exit 7" in command:
                        return dict(output="\\n\\nExit code: 7", exit_code=7, truncated=False)
                    {body}
            """,
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(textwrap.dedent(text), encoding="utf-8")
    fixture = write_fixture(tmp_path, "steps:\n  - run: echo hi\n")
    env = {"PYTHONPATH": path_with(tmp_path)}
    result = results(fixture, "--adapter", "deepagents", env=env)["sample"]
    assert result["status"] == status
    assert all(word in result["message"] for word in words), result["message"]


def test_a_request_that_no_longer_validates_is_a_change():
    class ValidationError(ValueError):
        pass

    with pytest.raises(Unavailable, match="in execute, cmd Field required"):  # noqa: SIM117
        with calling(PRODUCT, "execute"):
            raise ValidationError("cmd\n  Field required")


@pytest.mark.parametrize("error", [Refused("no"), Crashed("gone"), Unavailable("changed")])
def test_a_verdict_of_the_adapter_passes_through_a_call(error):
    with pytest.raises(type(error)) as raised, calling(PRODUCT, "execute"):
        raise error
    assert raised.value is error


@pytest.mark.parametrize("kind", [MemoryError, RecursionError, SystemError, SystemExit])
def test_a_library_that_breaks_down_has_not_refused(kind):
    with pytest.raises(Crashed, match=kind.__name__), calling(PRODUCT, "execute"):
        raise kind


def test_a_negative_return_code_is_a_signal():
    assert [ending(code) for code in (0, 7, None, -15)] == [
        (0, None),
        (7, None),
        (None, None),
        (None, "SIGTERM"),
    ]


def path_with(folder):
    return os.pathsep.join([str(folder), environment()["PYTHONPATH"]])


def test_a_task_that_raises_leaves_no_other_running():
    ended = []

    async def refuse():
        raise Refused("no")

    async def linger():
        await asyncio.sleep(0.01)
        ended.append(True)

    with pytest.raises(Refused):
        asyncio.run(in_tasks([refuse(), linger()]))
    assert ended


@pytest.mark.skipif(os.name != "posix", reason="these adapters need a POSIX system")
def test_deepagents_is_given_calls_at_once(tmp_path):
    files = {
        "deepagents-0.7.59.dist-info/METADATA": "Name: deepagents\nVersion: 0.7.59\n",
        "deepagents/backends.py": """
            import threading
            both = threading.Barrier(2)
            class LocalShellBackend:
                def __init__(self, **settings): pass
                def execute(self, command, timeout):
                    if command in ("a", "b"):
                        both.wait(timeout)
                    return {"output": command, "exit_code": 0, "truncated": False}
            """,
        "deepagents/__init__.py": "",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(textwrap.dedent(text), encoding="utf-8")
    calls = "{run: a, expect: {stdout: a}}, {run: b, expect: {stdout: b}}"
    fixture = write_fixture(tmp_path, f"steps: [together: [{calls}]]")
    found = results(fixture, "--adapter", "deepagents", env={"PYTHONPATH": path_with(tmp_path)})
    assert found["sample"]["status"] == "pass"
