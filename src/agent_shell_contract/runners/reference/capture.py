"""Collects a command's output without ever blocking it or growing with it."""

import codecs
import os
import threading

from agent_shell_contract.processes import wait_readable

KEPT_AT_EACH_END = 256 << 10
# No pipe holds more than this.
_PIPE_BYTES = 1 << 20
_CONTINUATION = bytes(range(0x80, 0xC0))


class BoundedText:
    """The start and the end of a stream: errors come last, and what was run comes first."""

    def __init__(self) -> None:
        self._head = bytearray()
        self._tail = bytearray()
        self._dropped = 0

    @property
    def truncated(self) -> bool:
        return self._dropped > 0

    def add(self, data: bytes) -> None:
        room = KEPT_AT_EACH_END - len(self._head)
        self._head += data[:room]
        self._tail += data[room:]
        if (excess := len(self._tail) - KEPT_AT_EACH_END) > 0:
            del self._tail[:excess]
            self._dropped += excess

    def text(self, complete: bool) -> str:
        """Decode it all at once, so that a character that came in two reads stays whole."""
        if not self._dropped:
            return _decode(self._head + self._tail, complete)
        # The cut may fall inside a character, on either side.
        tail = self._tail[:3].lstrip(_CONTINUATION) + self._tail[3:]
        mark = f"\n[... {self._dropped} bytes left out ...]\n"
        return _decode(self._head, complete=False) + mark + _decode(tail, complete)


def _decode(data: bytearray, complete: bool) -> str:
    """Decode, leaving out an unfinished last character unless no more will come."""
    return codecs.getincrementaldecoder("utf-8")("replace").decode(data, final=complete)


class Capture:
    """Reads a descriptor, which it owns, to its end. Each stream needs a reader of its own."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._kept = BoundedText()
        self._lock = threading.Lock()
        self.finished = threading.Event()
        threading.Thread(target=self._pump, daemon=True).start()

    def snapshot(self, complete: bool) -> tuple[str, bool]:
        """Return all that has been written so far, and whether it was cut."""
        with self._lock:
            # The reader may be behind. Catch up, but not for ever with a child that keeps writing.
            budget = _PIPE_BYTES
            while budget > 0 and (count := self._read_waiting()):
                budget -= count
            return self._kept.text(complete), self._kept.truncated

    def _pump(self) -> None:
        # This goes on after the command returns: a closed pipe would kill a job left behind.
        while not self.finished.is_set():
            wait_readable(self._descriptor, None)
            with self._lock:
                self._read_waiting()
        with self._lock:
            os.close(self._descriptor)

    def _read_waiting(self) -> int:
        if self.finished.is_set() or not wait_readable(self._descriptor, 0):
            return 0
        try:
            data = os.read(self._descriptor, 1 << 16)
        except OSError:  # A terminal on Linux ends with EIO.
            data = b""
        self._kept.add(data)
        if not data:
            self.finished.set()
        return len(data)
