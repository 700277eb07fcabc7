"""The probe's verbs as plain shell.

A probe is a program of its own, so it becomes `sh -c SCRIPT` unless one command does it all. A
witness is known by a number in its command line, as in `sleep 4711`, which `pgrep` can find.
"""

import itertools
import re
import shlex
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from agent_shell_contract import probe
from agent_shell_contract.plain.quoting import NoPlainForm, inner_word, is_bare, printf_format, word

_Call = tuple[str, list[str], list[str]]

_LINE = '$(printf %63s | tr " " x)'
_UPPER = "tr a-z A-Z"
_READ = rf'IFS= read -r l || [ "$l" ] && printf "READ %s\n" "$l" | {_UPPER} || echo EOF'
_FACTS = {
    "cwd": 'printf "CWD "; pwd -P',
    "env": r'printf "%s\n" "@${@+=}${@- UNSET}"',
    "has": '[ "${@+1}" ] && echo @ SET || echo @ UNSET',
    "tty": "printf TTY; n=0; for s in stdin stdout stderr; do"
    ' [ -t $n ] && printf " $s=yes" || printf " $s=no"; n=$((n+1)); done; echo',
    "size": "[ -t 1 ] && { s=$(stty size <&3); echo SIZE ${s#* }x${s% *}; } 3>&1 || echo SIZE NONE",
}
# A shell can neither tell these, nor start a process group without a terminal.
_PYTHON_FACTS = {
    "signals": "from signal import *; print('DEAF', *[s.name[3:] for s in"
    " (SIGHUP, SIGINT, SIGQUIT, SIGTERM)"
    " if getsignal(s) == SIG_IGN or s in pthread_sigmask(SIG_BLOCK, [])] or ['NONE'])",
    "descriptors": "import os; print('DESCRIPTORS',"
    " *[n for n in range(3, 256) if os.path.exists(f'/dev/fd/{n}')"
    " and not os.path.samefile(f'/dev/fd/{n}', '/dev/urandom')] or ['NONE'])",
}
_APART = 'python3 -c "import os, sys; os.{}(); os.execvp(sys.argv[1], sys.argv[1:])"'
_SLOW = {"await", "until", "read", "drain", "sleep", "flood", "fill", "repeat"}
# What is a program too, and so still works after `nohup` or `exec`.
_SIMPLE = re.compile(r"(?:echo|printf|sleep|touch|setsid|python3) (?:[^\"$;&|<>]|\"[^\"$]*\")*")
_SIGNAL_NUMBERS = {"HUP": 1, "INT": 2, "QUIT": 3, "ABRT": 6, "SEGV": 11, "PIPE": 13, "TERM": 15}
# The longest list of words that `seq` is asked for.
_MOST_WORDS = 500_000
# Each level of quotes doubles the backslashes.
_LONGEST_CHILD = 4000


@dataclass
class Markers:
    """How to find the processes of one fixture, by the names that its probes take."""

    numbers: Iterator[int]
    #: The names that a check asks about. The others need no number.
    watched: Collection[str]
    #: For `pgrep -fx`. None for a process that has no command line of its own.
    patterns: dict[str, list[str | None]] = field(default_factory=dict)
    ports: dict[str, int] = field(default_factory=dict)
    #: Those started with `&`, which makes them ignore SIGINT as a probe's child does not.
    deaf: set[str] = field(default_factory=set)


@dataclass(frozen=True)
class Style:
    """What the translation of a probe depends on."""

    #: How to call a POSIX shell. By its path, if the fixture takes PATH away.
    sh: str = "sh"
    has_setsid: bool = True
    #: What the probe's sleeps are multiplied by.
    factor: float = 1
    #: Whether each signal needs a trap of its own, to end with its own exit code.
    exact_traps: bool = False


@dataclass
class _Process:
    number: int | None = None
    #: Whether its script is that of `sh -c`, and not a subshell's.
    own_shell: bool = True
    in_background: bool = False
    #: Whether the number has to end the shell's own command line.
    named: bool = False
    folder: str = ""
    traps: bool = False
    changed_signals: list[str] = field(default_factory=list)


def translate(words: Sequence[str], style: Style, witnesses: Markers) -> str:
    """Return one simple command for the probe's arguments, each as it is written in the shell."""
    try:
        calls = probe.parse(words)
    except probe.BadWords:
        raise NoPlainForm("only a shell can tell what the probe is asked to do") from None
    texts = [arguments[0] for verb, arguments, _ in calls if verb == "out"]
    if len(texts) == len(calls) > 1 and not any(map(_upper, texts)):
        return rf"""{style.sh} -c 'printf "%s\n" "$@" | {_UPPER}' sh {" ".join(texts)}"""
    return _Script(style, witnesses).command(calls)


def _literal(written: str) -> str | None:
    """The text of a word, unless the shell would expand something in it."""
    unquoted = re.sub(r"""'[^']*'|"[^"$`]*\"""", "", written)
    return None if re.search(r"[$`*?~\[{\\]", unquoted) else shlex.split(written)[0]


def _upper(written: str) -> str:
    """The word in upper case, or nothing if that is left to `tr`.

    A runner may trip over just what stands in quotes, so that is changed only where `tr` could not.
    """
    beyond_tr = not written.isascii() and _literal(written) is not None
    return written.upper() if is_bare(written) or beyond_tr else ""


class _Script:
    """Writes the script of one probe. Each verb is the method of that name."""

    def __init__(self, style: Style, witnesses: Markers) -> None:
        self._style = style
        self._witnesses = witnesses
        self._arguments: list[str] = []
        self._process = _Process()
        #: The verbs of this process, which `as` and `serve` look ahead in.
        self._verbs: list[str] = []

    def command(self, calls: Sequence[_Call]) -> str:
        statements = self._statements(calls, self._process) or ["true"]
        only = statements[0].removeprefix("exec ") if len(statements) == 1 else ""
        if (named := self._process.named) and self._arguments:
            raise NoPlainForm("a process that it watches has no command line of its own")
        if _SIMPLE.fullmatch(only) and not named and self._style.sh == "sh":
            return only
        name = [str(self._process.number) if named else "sh"] if named or self._arguments else []
        script = word(_joined(statements))
        return " ".join([self._style.sh, "-c", script, *name, *self._arguments])

    def _statements(self, calls: Sequence[_Call], process: _Process) -> list[str]:
        self._process, self._verbs = process, [verb for verb, _, _ in calls]
        statements: list[str] = []
        for verb, arguments, body in self._merged(calls):
            if process.traps and verb in _SLOW:
                raise NoPlainForm("a shell runs a trap only once its present command has ended")
            extra = [probe.parse(body)] if verb in probe.BLOCKS else []
            statements.append(getattr(self, "do_" + verb)(*arguments, *extra))
            self._process, self._verbs = process, [verb for verb, _, _ in calls]
        return _without_repeats(list(filter(None, statements)))

    def _merged(self, calls: Sequence[_Call]) -> Iterator[_Call]:
        """Let one `trap` name all the signals that get the same treatment."""

        def treatment(call: _Call) -> object:
            verb, arguments, _ = call
            shared = verb in ("ignore", "obey") or (verb == "trap" and not self._style.exact_traps)
            return (verb, arguments[1:]) if shared else object()

        for _, group in itertools.groupby(calls, treatment):
            (verb, arguments, body), *others = group
            if others:
                signals = [arguments[0], *(other[1][0] for other in others)]
                arguments = [" ".join(signals), *arguments[1:]]
            yield verb, arguments, body

    def _argument(self, written: str) -> str:
        """Hand a word to the script as it is written: its quoting may be the fixture's subject."""
        if is_bare(written):
            return written
        if self._process.in_background:
            if (text := _literal(written)) is None:
                raise NoPlainForm("a child of the probe takes a word that the shell expands")
            return inner_word(text)
        self._arguments.append(written)
        count = len(self._arguments)
        return f'"${count}"' if count < 10 else f'"${{{count}}}"'

    def _path(self, written: str) -> str:
        relative = not (_literal(written) or "").startswith("/")
        return (self._process.folder if relative else "") + self._argument(written)

    def _number(self) -> int:
        self._process.number = self._process.number or next(self._witnesses.numbers)
        return self._process.number

    def do_as(self, name: str) -> str:
        if name not in self._witnesses.watched:
            return ""
        process, verbs = self._process, self._verbs
        slow = _SLOW.intersection(verbs[verbs.index("as") :])
        pattern = None
        if "serve" in verbs:
            self._witnesses.ports[name] = self._number()
            pattern = f"[^ ]+ -m http.server -b 127.0.0.1 {self._number()}"
        elif "hold" in verbs and not slow and not process.traps:
            pattern = f"sleep {self._number()}"
        elif not process.in_background:
            # Until it holds, if ever, it is the shell, whose last word is then the number.
            process.named = True
            pattern = f"({self._style.sh} -c .*|sleep) {self._number()}"
        self._witnesses.patterns.setdefault(name, []).append(pattern)
        if process.in_background:
            self._witnesses.deaf.add(name)
        return ""

    def do_await(self, _name: str) -> str:
        return self.do_sleep("0.5")

    def do_until(self, path: str) -> str:
        return f"until [ -e {self._path(path)} ]; do sleep 0.1; done"

    def do_out(self, text: str) -> str:
        if is_bare(text):
            return f"echo {text.upper()}"
        if upper := _upper(text):
            return rf'printf "%s\n" {self._argument(upper)}'
        return rf'printf "%s\n" {self._argument(text)} | {_UPPER}'

    def do_err(self, text: str) -> str:
        return f"{self.do_out(text)} >&2"

    def do_bytes(self, digits: str) -> str:
        return f'printf "{printf_format(bytes.fromhex(digits))}"'

    def do_errbytes(self, digits: str) -> str:
        return f"{self.do_bytes(digits)} >&2"

    def do_fill(self, digits: str, count: str) -> str:
        unit, times = bytes.fromhex(digits), int(count)
        if not times:
            return ""
        if unit == b"\0":
            return f"head -c {times} /dev/zero"
        if len(unit) == 1 and times > 1000:
            return rf'head -c {times} /dev/zero | tr "\0" "{printf_format(unit)[-4:]}"'
        if times > _MOST_WORDS:
            raise NoPlainForm("'fill' repeats its bytes too often for printf")
        return f'printf "{printf_format(unit)}%.0s" $(seq {times})'

    def do_flood(self, stream: str, size: str) -> str:
        if not (total := probe.byte_count(size)):
            return ""
        # `yes` complains of its closed pipe where SIGPIPE is ignored.
        lines = f"yes {_LINE} 2>/dev/null | head -c"
        to = " >&2" if probe.STREAMS[stream] == 2 else ""
        # The probe dies if nobody reads, which a child may well meet. Here only `head` would.
        dies = " || exit" if self._process.in_background else ""
        if total % 64:
            return f"{lines} {total - 1}{to}{dies}; echo{to}"
        return f"{lines} {total}{to}{dies}"

    def do_mute(self) -> str:
        return f"exec {'' if self._process.in_background else '</dev/null '}>/dev/null 2>&1"

    def do_read(self) -> str:
        return self._reading(_READ)

    def do_drain(self) -> str:
        return self._reading("echo BYTES $(wc -c)")

    def _reading(self, statement: str) -> str:
        if self._process.in_background:
            raise NoPlainForm("a child started with & has no input")
        return statement

    def do_count(self, text: str) -> str:
        return f"echo BYTES $(printf %s {self._argument(text)} | wc -c)"

    def do_show(self, fact: str, variable: str = "") -> str:
        if variable and not (variable.isascii() and variable.isidentifier()):
            raise NoPlainForm(f"a shell cannot read the variable {variable}")
        if fact in _PYTHON_FACTS:
            return f'python3 -c "{_PYTHON_FACTS[fact]}"'
        return _FACTS[fact].replace("@", variable)

    def do_chdir(self, path: str) -> str:
        if is_bare(path) and path.startswith("/") and "show" not in self._verbs:
            self._process.folder = path + "/"
            return ""
        path, self._process.folder = self._path(path), ""
        return f"cd {path} || exit"

    def do_touch(self, path: str) -> str:
        return f"touch {self._path(path)}"

    def do_sleep(self, seconds: str) -> str:
        return f"sleep {float(seconds) * self._style.factor:.10g}"

    def do_hold(self) -> str:
        if "serve" in self._verbs:
            return f"exec python3 -m http.server -b 127.0.0.1 {self._number()}"
        sleep = f"sleep {self._number()}"
        return f"{sleep} & wait" if self._process.traps else f"exec {sleep}"

    def do_serve(self) -> str:
        if self._verbs[self._verbs.index("serve") + 1 :] != ["hold"] or self._process.traps:
            raise NoPlainForm("a probe goes on working while it serves")
        return ""

    def _trap(self, action: str, signals: str) -> str:
        names = list(map(probe.signal_name, signals.split()))
        self._process.changed_signals += names
        self._process.traps |= bool(action)
        return f"trap {inner_word(action)} {' '.join(names)}"

    def do_ignore(self, signals: str) -> str:
        return self._trap("", signals)

    def do_obey(self, signals: str) -> str:
        return self._trap("kill $! 2>/dev/null; exit 0", signals)

    def do_trap(self, signals: str, path: str) -> str:
        number = _SIGNAL_NUMBERS.get(probe.signal_name(signals.split()[0]))
        if not number:
            raise NoPlainForm("the number of that signal depends on the system")
        return self._trap(
            f"{self.do_touch(path)}; kill $! 2>/dev/null; exit {128 + number}", signals
        )

    def do_exit(self, code: str) -> str:
        return f"exit {code}"

    def do_die(self, name: str) -> str:
        if not self._process.own_shell:
            raise NoPlainForm("a subshell does not know its own pid")
        return f"kill -{probe.signal_name(name)} $$"

    def do_repeat(self, count: str, body: Sequence[_Call]) -> str:
        if {"as", "hold", "serve", "chdir"}.intersection(verb for verb, _, _ in body):
            raise NoPlainForm("'repeat' holds a verb that changes the probe itself")
        statements = self._statements(body, self._process)
        if not (statements and int(count)):
            return ""
        return f"for i in $(seq {count}); do {_joined([*statements, 'done'])}"

    def do_spawn(self, body: Sequence[_Call]) -> str:
        return self._child(body, "")

    def do_group(self, body: Sequence[_Call]) -> str:
        return self._child(body, _APART.format("setpgrp"))

    def do_detach(self, body: Sequence[_Call]) -> str:
        return self._child(body, "setsid" if self._style.has_setsid else _APART.format("setsid"))

    def _child(self, body: Sequence[_Call], launcher: str) -> str:
        parent, muted = self._process, bool(body) and body[0][0] == "mute"
        if parent.traps:
            raise NoPlainForm("a trap would end the probe's child along with the probe")
        child = _Process(own_shell=bool(launcher), in_background=True, folder=parent.folder)
        statements = self._statements(body[muted:], child) or ["true"]
        if len(statements) == 1 and statements[0].startswith("exec "):
            command = statements[0].removeprefix("exec ")
        elif launcher:
            command = f"{self._style.sh} -c {inner_word(_joined(statements))}"
        else:
            command = f"({_joined(statements)})"
        if len(command := f"{launcher} {command}".lstrip()) > _LONGEST_CHILD:
            raise NoPlainForm("its children are nested too deeply to be quoted")
        if parent.changed_signals:
            run = command if command.startswith("(") else f"exec {command}"
            command = f"(trap - {' '.join(parent.changed_signals)}; {run})"
        return f"{command}{' >/dev/null 2>&1' if muted else ''} &"


def _without_repeats(statements: Sequence[str]) -> list[str]:
    counted = ((text, len(list(same))) for text, same in itertools.groupby(statements))
    return [
        text if count == 1 else f"for n in $(seq {count}); do {_joined([text, 'done'])}"
        for text, count in counted
    ]


def _joined(statements: Sequence[str]) -> str:
    *others, last = statements
    return "".join(text + (" " if text.endswith("&") else "; ") for text in others) + last
