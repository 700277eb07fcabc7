"""For an async runner whose tasks must go on between calls, as they do while a model thinks."""

import asyncio
import threading
from collections.abc import Awaitable
from typing import TypeVar

T = TypeVar("T")


class EventLoop:
    """Runs a call in the main thread, where Ctrl-C reaches it as under `asyncio.run`.

    Until the next call, another thread keeps the loop going.
    """

    def __init__(self) -> None:
        self._runner = asyncio.Runner()
        self._idling: threading.Thread | None = None

    def run(self, call: Awaitable[T]) -> T:
        async def main() -> T:
            return await call

        self._take_back()
        try:
            return self._runner.run(main())
        finally:
            self._idling = threading.Thread(target=self._runner.get_loop().run_forever, daemon=True)
            self._idling.start()

    def close(self) -> None:
        """End as `asyncio.run` does: cancel the tasks that are left, and wait for the threads."""
        self._take_back()
        self._runner.close()

    def _take_back(self) -> None:
        if self._idling:
            loop = self._runner.get_loop()
            loop.call_soon_threadsafe(loop.stop)
            self._idling.join()
            self._idling = None
