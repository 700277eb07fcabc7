"""Searches for a fixture's regular expression, in another process if that could take long.

A catastrophic pattern cannot be interrupted inside this one, and would stall every thread.
"""

import marshal
import re
import subprocess
import sys

from agent_shell_contract.processes import orphans

_SECONDS = 10
# The child keeps the time itself, so that it ends even if `asc` is killed.
_SEARCH = """
import faulthandler, marshal, re, sys
pattern, text, seconds = marshal.loads(sys.stdin.buffer.read())
faulthandler.dump_traceback_later(seconds, exit=True)
sys.exit(20 if re.search(pattern, text) else 21)
"""
# With no group and one repeat at most, a search takes at worst the square of the text's length.
_TAME = re.compile(r"(?:\(\?[ms]+\))?(?:\\.|[^\\(*+?{])*+[*+?]?(?:\\.|[^\\(*+?{])*+")
_SHORT = 500


def search(pattern: str, text: str, scale: float) -> bool:
    if max(len(text), len(pattern)) <= _SHORT and _TAME.fullmatch(pattern):
        return bool(re.search(pattern, text))
    seconds = max(1, _SECONDS * scale)
    with orphans.own_child(
        lambda: subprocess.Popen(
            [sys.executable, "-I", "-S", "-c", _SEARCH],
            stdin=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
    ) as child:
        child.communicate(marshal.dumps((pattern, text, seconds)))
    if child.returncode not in (20, 21):
        raise TimeoutError(
            f"the regular expression {pattern[:200]!r} had no result after {seconds:g} s; "
            "take nested repeats such as (a+)+ out of it"
        )
    return child.returncode == 20
