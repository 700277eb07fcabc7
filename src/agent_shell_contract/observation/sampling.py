"""Looks at something again and again, while this thread waits for the runner."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def sampled(look: Callable[[], object], pause: float) -> Iterator[None]:
    """The last look is made after the block has ended."""
    done = threading.Event()

    def keep_looking() -> None:
        while not done.wait(pause):
            look()
        look()

    thread = threading.Thread(target=keep_looking, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
