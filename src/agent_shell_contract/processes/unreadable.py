"""Looking at a process can always fail, and must never end a run."""

import contextlib


def unless_unreadable() -> contextlib.suppress:
    """Skip the rest of the block if the process has gone, is another user's, or baffles psutil."""
    import psutil  # Not at the top: a worker that ends no process need not pay for it.

    # On macOS psutil 7.2 can raise SystemError for a process that is exiting.
    return contextlib.suppress(psutil.Error, OSError, SystemError)
