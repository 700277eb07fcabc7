"""What the tests of shells share."""

import sys

WINDOWS = sys.platform == "win32"
SHELLS = ("pwsh", "cmd") if WINDOWS else ("sh", "bash", "zsh", "pwsh")
#: A file name with all that a shell may take for syntax. Windows allows no double quote in one.
AWKWARD = "it's \u2019é日 $x `y` [1] & %OS% !z" + ("" if WINDOWS else ' "q"')


def unexpected(results):
    """Describe each `fail` and `error` among a report's results by id."""
    return [
        f"{id}: {result['status']}: {result['message']}"
        for id, result in results.items()
        if result["status"] in ("fail", "error")
    ]
