"""Reads the `console` blocks of the manual."""

import re
import shlex


def commands(block):
    """Yield the arguments of each `asc` command, with the output that is shown."""
    for command, shown in re.findall(r"(?m)^\$ asc (.*)\n((?:[^$].*\n)*)", block):
        yield shlex.split(command), shown


def has_lines(output, shown):
    """A line that is only … stands for any lines, and … within a line for any text."""
    patterns = [
        r"(?:.*\n)*?" if line == "…" else re.escape(line).replace("…", ".*") + r"\n"
        for line in shown.splitlines()
    ]
    return re.match("".join(patterns), output)
