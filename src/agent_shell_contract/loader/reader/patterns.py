"""Regular expressions that an author wrote."""

import re
import warnings

from agent_shell_contract.phrases import shown

# What other dialects of regular expressions have, by the start of Python's complaint.
_FIXES = {
    "unknown extension ?<": "name a group as (?P<name>...)",
    "bad escape \\z": "write \\Z for the end of the text",
    "global flags": "move the flags to the start, or write (?s:...)",
}


class BadPattern(Exception):
    """The message says what is wrong, and the fix."""


def compiled(pattern: str) -> re.Pattern[str]:
    try:
        # The warnings are of what a later Python may read differently.
        with warnings.catch_warnings(action="ignore"):
            return re.compile(pattern)
    except re.error as error:
        why = error.msg[:100] + (f" at {shown(pattern[error.pos :])}" if error.pos else "")
    except RecursionError:
        why = "it is nested too deeply"
    except (OverflowError, ValueError) as error:
        why = str(error)[:100]
    known = (fix for start, fix in _FIXES.items() if why.startswith(start))
    fix = next(known, "put \\ before a sign that stands for itself")
    raise BadPattern(f"this is not a regular expression: {why}; {fix}")
