"""The process that serves a profile."""

import pickle
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from agent_shell_contract.adapters.profiles import ProfileAdapter
from agent_shell_contract.adapters.serve import serve


def main(arguments: Sequence[str]) -> NoReturn:
    (path,) = arguments
    # `asc` has applied the options already.
    serve(lambda _options: ProfileAdapter(pickle.loads(Path(path).read_bytes())))
