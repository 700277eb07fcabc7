"""Finding a runner, and telling its own errors from a change and from the adapter's."""

import json
import os
import sys
from pathlib import Path

import pytest

from agent_shell_contract.adapters.library import calling
from agent_shell_contract.adapters.product import Product, find_program
from agent_shell_contract.protocol import Refused, Unavailable


def raises_inside():
    json.loads(None)


def raises_at_the_call():
    json.loads()


@pytest.mark.parametrize("guard", [Product.api, calling])
@pytest.mark.parametrize(
    ("version", "call", "kind", "words"),
    [
        ("1.0", raises_inside, Refused, "^TypeError: the JSON object"),
        ("1.0", raises_at_the_call, Unavailable, "^the adapter .* needs a fix.*in loads, TypeErr"),
        ("1.0", lambda: __import__("no_such_module"), Unavailable, "installation needs a fix"),
        ("2.0", raises_inside, Unavailable, "has changed: in loads, its own code raised TypeError"),
        ("2.0", raises_at_the_call, Unavailable, "has changed: in loads, TypeError"),
    ],
)
def test_whose_type_error_it_is(guard, version, call, kind, words):
    with pytest.raises(kind, match=words), guard(Product("json", version, "1.0"), "loads"):
        call()


def test_anybody_s_adapter_finds_its_program_by_name_or_by_option(monkeypatch):
    python = Path(sys.executable)
    monkeypatch.setenv("PATH", str(python.parent))
    assert os.path.samefile(find_program(python.name, {}), python)
    assert os.path.samefile(find_program("mine", {"executable": str(python)}), python)
    with pytest.raises(Unavailable, match="'mine' was not found; install it, or name it with"):
        find_program("mine", {})
