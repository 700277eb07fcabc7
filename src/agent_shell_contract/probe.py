"""The probe: the same words for fixtures on every OS, and a witness of what a runner did.

    python -I -S probe.py STATE VERB...

Verbs run left to right. STATE is the folder through which `asc` watches, or `-` for none:

    settings           the time scale and the lifetime in seconds; when it is gone, probes end
    ../../alive        locked by `asc` while its run lasts
    NAME~ID.lock       locked while the witness lives: a zombie holds no lock
    NAME~ID.up         when it came up, and its pid
    NAME~ID.port       where it listens
    NAME~ID.ping       made by `asc`, removed by the witness as its answer
    NAME~ID.spent      it ended because its lifetime ran out, so its end proves nothing

This file starts hundreds of times in a run. It imports only the standard library, and anything
slow to import only in the verb that needs it.
"""

from __future__ import annotations

import _thread
import os
import signal
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import NoReturn

    # A verb, its arguments, and for a block the words up to its `end`.
    Call = tuple[str, list[str], list[str]]

TICK = 0.05
LIFETIME_BY_HAND = 3600
STREAMS = {"out": 1, "stdout": 1, "err": 2, "stderr": 2}
SIGNALS = ("HUP", "INT", "QUIT", "ABRT", "KILL", "USR1", "USR2", "SEGV", "PIPE", "TERM", "STOP")
SIZE_UNITS = {"": 1, "K": 1 << 10, "M": 1 << 20, "G": 1 << 30}
FACTS = ("cwd", "tty", "size", "env", "has", "signals", "descriptors")

# Verb → its arguments and what it does. Each is the method of `Probe` with that name.
VERBS = {
    "as": ("NAME", "be the witness NAME from here on"),
    "await": ("NAME", "wait until the witness NAME has come up"),
    "until": ("FILE", "wait until FILE exists"),
    "out": ("TEXT", "print TEXT in upper case, as a line on stdout"),
    "err": ("TEXT", "print TEXT in upper case, as a line on stderr"),
    "bytes": ("HEX", "write these bytes to stdout"),
    "errbytes": ("HEX", "write these bytes to stderr"),
    "fill": ("HEX COUNT", "write these bytes to stdout COUNT times over"),
    "flood": ("STREAM SIZE", "write SIZE bytes (such as 64K or 20M) of lines to `out` or `err`"),
    "mute": ("", "let go of stdin, stdout and stderr"),
    "read": ("", "read a line and print `READ` and the line in upper case, or `EOF`"),
    "drain": ("", "read to the end of input and print `BYTES` and how many came"),
    "count": ("TEXT", "print `BYTES` and the length of TEXT in UTF-8"),
    "show": ("FACT", "print a fact: cwd, tty, size, env NAME, has NAME, signals or descriptors"),
    "chdir": ("FOLDER", "work in FOLDER from here on"),
    "touch": ("FILE", "make FILE"),
    "sleep": ("SECONDS", "wait; the time scale applies"),
    "hold": ("", "wait until ended"),
    "serve": ("", "listen on a loopback port, known by the witness's name, and go on"),
    "ignore": ("SIGNAL", "ignore a signal, such as TERM"),
    "obey": ("SIGNAL", "on that signal, exit with 0"),
    "trap": ("SIGNAL FILE", "on that signal, make FILE and exit with 128 plus its number"),
    "exit": ("CODE", "end with this exit code"),
    "die": ("SIGNAL", "send that signal to itself"),
    "spawn": ("", "run the verbs up to `end` in a child, and go on"),
    "group": ("", "like `spawn`, with the child in a process group of its own"),
    "detach": ("", "like `spawn`, with the child in a session of its own"),
    "repeat": ("COUNT", "run the verbs up to `end` COUNT times"),
}
BLOCKS = ("spawn", "group", "detach", "repeat")


class BadWords(ValueError):
    """The words are not a probe program. `word` is the one at fault."""

    def __init__(self, message: str, word: str) -> None:
        super().__init__(message)
        self.word = word


class UnknownVerb(BadWords):
    pass


class TooFewWords(BadWords):
    pass


def byte_count(text: str) -> int:
    text = text.upper().removesuffix("B")
    digits = text.rstrip("KMG")
    return int(digits) * SIZE_UNITS[text[len(digits) :]]


def signal_name(text: str) -> str:
    return text.upper().removeprefix("SIG")


def _is_name(text: str) -> bool:
    return text.isascii() and len(text) <= 64 and text.replace("-", "").replace("_", "").isalnum()


_ARGUMENTS: dict[str, tuple[Callable[[str], bool], str]] = {
    "NAME": (_is_name, "a name of letters, digits, - and _"),
    "HEX": (lambda text: bool(bytes.fromhex(text)), "pairs of hexadecimal digits"),
    "COUNT": (lambda text: int(text) >= 0, "a whole number"),
    "CODE": (lambda text: 0 <= int(text) <= 255, "a number from 0 to 255"),
    "SECONDS": (lambda text: 0 <= float(text) < 1e9, "a number of seconds"),
    "SIZE": (lambda text: byte_count(text) >= 0, "a size such as 500, 64K or 20M"),
    "STREAM": (STREAMS.__contains__, "out or err"),
    "SIGNAL": (lambda text: signal_name(text) in SIGNALS, "one of " + ", ".join(SIGNALS)),
    "FACT": (FACTS.__contains__, "one of " + ", ".join(FACTS)),
}


def _check_argument(verb: str, kind: str, word: str) -> None:
    if kind not in _ARGUMENTS:
        return
    fits, wanted = _ARGUMENTS[kind]
    try:
        good = fits(word)
    except (ValueError, KeyError):
        good = False
    if not good:
        raise BadWords(f"probe verb '{verb}' takes {wanted}, not {word!r}", word)


def _parse_from(words: Sequence[str], at: int) -> tuple[list[Call], int]:
    """Parse up to an `end` or the last word, and say where that was."""
    calls: list[Call] = []
    while at < len(words) and words[at] != "end":
        verb = words[at]
        if verb not in VERBS:
            raise UnknownVerb(f"unknown probe verb {verb!r}", verb)
        kinds = VERBS[verb][0].split()
        if list(words[at : at + 2]) in (["show", "env"], ["show", "has"]):
            kinds.append("VARIABLE")
        arguments = list(words[at + 1 : at + 1 + len(kinds)])
        if len(arguments) < len(kinds):
            raise TooFewWords(f"probe verb '{verb}' needs {' '.join(kinds)} after it", verb)
        for kind, word in zip(kinds, arguments, strict=True):
            _check_argument(verb, kind, word)
        at += 1 + len(kinds)
        body: list[str] = []
        if verb in BLOCKS:
            _, end = _parse_from(words, at)
            if end == len(words):
                raise TooFewWords(f"probe verb '{verb}' needs an 'end' after its verbs", verb)
            body, at = list(words[at:end]), end + 1
        calls.append((verb, arguments, body))
    return calls, at


def parse(words: Sequence[str]) -> list[Call]:
    """Check a whole program before any of it runs."""
    calls, at = _parse_from(words, 0)
    if at < len(words):
        raise BadWords(f"this 'end' closes no {', '.join(BLOCKS)}", "end")
    return calls


def try_lock(descriptor: int, shared: bool = False) -> bool:
    """Lock a file, unless another process has. A shared lock needs no right to write."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            # Unlike flock, lockf is not inherited by a forked child.
            fcntl.lockf(descriptor, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
    except OSError:
        return False
    return True


def is_locked(path: str) -> bool:
    """Say whether another process holds the lock on `path`, which a sandbox may keep read-only."""
    try:
        descriptor = os.open(path, os.O_RDONLY)
    except FileNotFoundError:
        return False
    try:
        return not try_lock(descriptor, shared=True)
    finally:
        os.close(descriptor)


def _publish(path: str, text: str) -> None:
    with open(path + ".new", "w", encoding="ascii") as file:
        file.write(text)
    os.replace(path + ".new", path)


def _write(descriptor: int, data: bytes) -> None:
    view = memoryview(data)
    while view:
        try:
            view = view[os.write(descriptor, view) :]
        except BlockingIOError:  # Some runners hand their commands non-blocking pipes.
            time.sleep(0.001)


def _line(text: str, descriptor: int = 1) -> None:
    _write(descriptor, text.encode("utf-8", "surrogateescape") + b"\n")


def _signal(name: str) -> signal.Signals | None:
    """Return the signal, or None where the OS has none of that name."""
    return signal.Signals.__members__.get("SIG" + signal_name(name))


def _fact(fact: str, variable: str = "") -> str:
    if fact == "cwd":
        return "CWD " + os.getcwd()
    if fact == "env":
        value = os.environ.get(variable)
        return f"{variable} UNSET" if value is None else f"{variable}={value}"
    if fact == "has":
        return f"{variable} {'SET' if variable in os.environ else 'UNSET'}"
    if fact == "tty":
        names = ("stdin", "stdout", "stderr")
        return "TTY " + " ".join(f"{n}={_yes(_is_terminal(fd))}" for fd, n in enumerate(names))
    if fact == "size":
        return "SIZE {1}x{0}".format(*os.get_terminal_size(1)) if _is_terminal(1) else "SIZE NONE"
    if fact == "signals":
        return "DEAF " + (" ".join(_deaf_signals()) or "NONE")
    return "DESCRIPTORS " + (" ".join(map(str, _inherited_descriptors())) or "NONE")


def _yes(truth: bool) -> str:
    return "yes" if truth else "no"


def _is_terminal(descriptor: int) -> bool:
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        # There, isatty is also true of NUL.
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return os.isatty(descriptor)


def _deaf_signals() -> list[str]:
    """Name those of the signals that end a command which are ignored or blocked."""
    blocked: set[int] = set()
    if sys.platform != "win32":
        blocked.update(signal.pthread_sigmask(signal.SIG_BLOCK, ()))
    return [
        name
        for name in ("HUP", "INT", "QUIT", "TERM")
        if (number := _signal(name))
        and (number in blocked or signal.getsignal(number) == signal.SIG_IGN)
    ]


def _inherited_descriptors() -> list[int]:
    found = []
    for descriptor in range(3, 256):
        try:
            # Python opens its own files as not inheritable.
            if os.get_inheritable(descriptor) and not _is_urandom(descriptor):
                found.append(descriptor)
        except OSError:
            continue
    return found


def _is_urandom(descriptor: int) -> bool:
    """Some builds of Node.js leave it open in every child, and it gives access to nothing."""
    device = "/dev/urandom"
    return os.path.exists(device) and os.path.samestat(os.fstat(descriptor), os.stat(device))


class Probe:
    def __init__(self, state: str) -> None:
        self.state = None if state == "-" else state
        self.scale, lifetime = 1.0, float(LIFETIME_BY_HAND)
        if self.state:
            with open(os.path.join(self.state, "settings"), encoding="ascii") as file:
                self.scale, lifetime = map(float, file.read().split())
        self.deadline = time.monotonic() + lifetime
        self.witnesses: list[str] = []
        self.changed_signals: list[int] = []
        self.listeners: list[int] = []

    def perform(self, words: Sequence[str]) -> NoReturn:
        """Run a program as this process's whole life."""
        try:
            _thread.start_new_thread(self._watch, ())
            self._calls(parse(words))
        except OSError as error:
            try:
                _line(f"probe: {error}", 2)
            finally:
                os._exit(1)
        os._exit(0)

    def _calls(self, calls: Sequence[Call]) -> None:
        for verb, arguments, body in calls:
            getattr(self, "do_" + verb)(*arguments, *([body] if verb in BLOCKS else []))

    def _watch(self) -> None:
        """Answer pings and end when nobody watches any more, even while a verb is blocked."""
        while True:
            time.sleep(TICK)
            if self.state and not (
                os.path.exists(os.path.join(self.state, "settings"))
                and is_locked(os.path.join(self.state, os.pardir, os.pardir, "alive"))
            ):
                os._exit(125)
            spent = time.monotonic() > self.deadline
            for witness in self.witnesses:
                try:
                    if spent:
                        self.do_touch(witness + ".spent")
                    os.unlink(witness + ".ping")
                except OSError:  # No ping is waiting.
                    continue
            if spent:
                os._exit(125)

    def do_as(self, name: str) -> None:
        if self.state:
            witness = os.path.join(self.state, f"{name}~{os.urandom(6).hex()}")
            if not try_lock(os.open(witness + ".lock", os.O_RDWR | os.O_CREAT, 0o666)):
                raise OSError(f"cannot lock {witness}.lock")
            self.witnesses.append(witness)
            _publish(witness + ".up", f"{time.monotonic()} {os.getpid()}")

    def do_await(self, name: str) -> None:
        while self.state and not any(
            entry.startswith(name + "~") and entry.endswith(".up")
            for entry in os.listdir(self.state)
        ):
            time.sleep(0.01)

    def do_until(self, path: str) -> None:
        while not os.path.exists(path):
            time.sleep(0.01)

    def do_out(self, text: str) -> None:
        _line(text.upper())

    def do_err(self, text: str) -> None:
        _line(text.upper(), 2)

    def do_bytes(self, digits: str) -> None:
        _write(1, bytes.fromhex(digits))

    def do_errbytes(self, digits: str) -> None:
        _write(2, bytes.fromhex(digits))

    def do_fill(self, digits: str, count: str) -> None:
        unit = bytes.fromhex(digits)
        self._pour(1, unit, len(unit) * int(count))

    def do_flood(self, stream: str, size: str) -> None:
        if total := byte_count(size):
            self._pour(STREAMS[stream], b"x" * 63 + b"\n", total - 1)
            _write(STREAMS[stream], b"\n")

    def _pour(self, descriptor: int, unit: bytes, total: int) -> None:
        block = unit * max(1, 65536 // len(unit))
        while total > 0:
            _write(descriptor, block[:total])
            total -= len(block)

    def do_mute(self) -> None:
        null = os.open(os.devnull, os.O_RDWR)
        for descriptor in (0, 1, 2):
            os.dup2(null, descriptor)

    def do_read(self) -> None:
        line = b""
        while not line.endswith(b"\n") and (byte := os.read(0, 1)):
            line += byte
        text = line.decode("utf-8", "replace").rstrip("\r\n")
        _line(f"READ {text.upper()}" if line else "EOF")

    def do_drain(self) -> None:
        _line(f"BYTES {sum(map(len, iter(lambda: os.read(0, 65536), b'')))}")

    def do_count(self, text: str) -> None:
        _line(f"BYTES {len(os.fsencode(text))}")

    def do_show(self, *fact: str) -> None:
        _line(_fact(*fact))

    def do_chdir(self, path: str) -> None:
        os.chdir(path)

    def do_touch(self, path: str) -> None:
        os.close(os.open(path, os.O_WRONLY | os.O_CREAT, 0o666))

    def do_sleep(self, seconds: str) -> None:
        time.sleep(float(seconds) * self.scale)

    def do_hold(self) -> None:
        while True:
            time.sleep(1)

    def do_serve(self) -> None:
        import socket

        listener = socket.create_server(("127.0.0.1", 0))
        self.listeners.append(listener.fileno())

        def accept() -> None:
            while True:
                try:
                    listener.accept()[0].close()
                except OSError:  # The visitor left first.
                    time.sleep(TICK)

        _thread.start_new_thread(accept, ())
        port = listener.getsockname()[1]
        if self.witnesses:
            _publish(self.witnesses[-1] + ".port", str(port))
        elif not self.state:
            _line(f"PORT {port}")

    def _handle(self, name: str, handler: signal.Handlers | Callable[..., None]) -> None:
        if number := _signal(name):
            signal.signal(number, handler)
            self.changed_signals.append(number)

    def do_ignore(self, name: str) -> None:
        self._handle(name, signal.SIG_IGN)

    def do_obey(self, name: str) -> None:
        self._handle(name, lambda *_: os._exit(0))

    def do_trap(self, name: str, path: str) -> None:
        def mark(number: int, _frame: object) -> None:
            self.do_touch(path)
            os._exit(128 + number)

        self._handle(name, mark)

    def do_exit(self, code: str) -> None:
        os._exit(int(code))

    def do_die(self, name: str) -> None:
        if sys.platform == "win32":
            os._exit(137)  # Windows has exit codes alone.
        else:
            os.kill(os.getpid(), signal.Signals["SIG" + signal_name(name)])

    def do_repeat(self, count: str, body: list[str]) -> None:
        calls = parse(body)
        for _ in range(int(count)):
            self._calls(calls)

    def do_spawn(self, body: list[str]) -> None:
        self._child(body, "spawn")

    def do_group(self, body: list[str]) -> None:
        self._child(body, "group")

    def do_detach(self, body: list[str]) -> None:
        self._child(body, "detach")

    def _child(self, body: list[str], verb: str) -> None:
        if sys.platform == "win32":
            import subprocess

            flags = {
                "spawn": 0,
                "group": subprocess.CREATE_NEW_PROCESS_GROUP,
                "detach": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.DETACHED_PROCESS,
            }
            argv = [sys.executable, "-I", "-S", __file__, self.state or "-", *body]
            subprocess.Popen(argv, stdin=0, stdout=1, stderr=2, creationflags=flags[verb])
        else:
            import warnings

            # Python warns of a fork beside threads; ours hold no lock that the child needs.
            warnings.simplefilter("ignore", DeprecationWarning)
            if os.fork():
                return
            if verb == "detach":
                os.setsid()
            elif verb == "group":
                os.setpgid(0, 0)
            for number in self.changed_signals:
                signal.signal(number, signal.SIG_DFL)
            for listener in self.listeners:
                os.dup2(os.open(os.devnull, os.O_RDONLY), listener)
            self.witnesses, self.changed_signals, self.listeners = [], [], []
            self.perform(body)


def main(arguments: Sequence[str]) -> int:
    state, *words = arguments
    if sys.platform == "win32":
        import msvcrt

        for descriptor in (0, 1, 2):
            msvcrt.setmode(descriptor, os.O_BINARY)
    else:
        # Undo what Python sets up, to end as an ordinary program does.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        parse(words)
        probe = Probe(state)
    except (BadWords, OSError) as error:
        _line(f"probe: {error}", 2)
        return 2
    return probe.perform(words)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
