"""The error that stands for bad input."""


class UsageError(Exception):
    """The work cannot be done as asked. The message names the cause and the fix; `asc` exits 2."""
