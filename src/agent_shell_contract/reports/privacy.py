"""Keeps the host's environment values, home folder, user name and host name out of reports.

A value is found by its skeleton: its letters and digits, in any case and whatever stands between
them. So no way of quoting or wrapping has to be known. What `asc` itself publishes, in its code and
its fixtures, is no secret; that keeps ordinary words readable without a list of them.
"""

import contextlib
import functools
import getpass
import json
import os
import platform
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import Self

from agent_shell_contract import bundled
from agent_shell_contract.records.results import Report

_SHORTEST = 6
#: From this length on, a value is found inside a longer word too.
_DISTINCT = 8
#: So many letters and digits in a row are a piece of a value, such as a cut leaves.
_PIECE = 12
_SECRET_NAME = re.compile(
    r"(?i)secret|passw|passphrase|credential|cookie|authorization|_pwd$"
    r"|(key|token|pass|auth)(?![a-z])"
)
_PLACEHOLDER = re.compile(r"(\$\{\{ (?:probe|workspace|path|home|user|host|hidden|env\.\w+) \}\})")
# Escapes, whose letters and digits are not the value's, and the characters that they stand for.
_ESCAPE = re.compile(
    r"(?i)\\(?:x[\da-f]{2}|u[\da-f]{4}|[0-7]{3}|[abefnrtv])|%[\da-f]{2}|\x1b\[[0-?]{,20}[a-z]"
    r"|[^\x00-\x7f]"
)
_NAME = re.compile(r"[\w.+-]+")
_LETTER = re.compile(r"[^\W_]")
_BETWEEN = re.compile(r"[\W_]+")
_HOME = "${{ home }}"


@dataclass(frozen=True)
class _Value:
    placeholder: str
    #: Whether it is private even if it is an ordinary word, so long as it is not in a sentence.
    sensitive: bool = False


#: The start and the end of a value in a text.
_Span = tuple[int, int, _Value]


class Privacy:
    def __init__(
        self,
        *,
        environment: Mapping[str, str] | None = None,
        options: Mapping[str, str] | None = None,
        home: str = "",
        user: str = "",
        host: str = "",
        public: Collection[str] = (),
    ) -> None:
        """`public` has values that are not private merely because a variable holds them."""
        self._verbatim: dict[str, _Value] = {}
        self._skeletons: dict[str, _Value] = {}
        self._pieces: dict[str, _Value] = {}
        self._named: list[tuple[str, str, _Value]] = []
        if len(home := home.rstrip("/\\")) > len("C:"):
            self._add(home, _Value(_HOME))
        for text, label in ((user, "user"), (host, "host"), (host.partition(".")[0], "host")):
            for form in (text, text.lower(), text.upper()):
                self._add(form, _Value("${{ " + label + " }}", sensitive=True))
        for key, text in (options or {}).items():
            if _SECRET_NAME.search(key):
                self._add_variable(key, text, "${{ hidden }}", ())
        for name, text in sorted((environment or {}).items()):
            self._add_variable(name, text, "${{ env." + re.sub(r"\W", "_", name) + " }}", public)

    @classmethod
    def of_run(cls, report: Report, ids: Iterable[str] = ()) -> Self:
        """For this host. CI often names the adapter, the shell or a fixture in a variable."""
        adapter = report.adapter
        names = [adapter.name, *adapter.runner.split(), report.platform.shell, *ids]
        if report.arguments[:1] == ("--adapter",):
            names.append(report.arguments[1])
        return cls.of_host([*names, *(result.id for result in report.results)], adapter.options)

    @classmethod
    def of_host(cls, public: Iterable[str] = (), options: Mapping[str, str] | None = None) -> Self:
        user, home = "", os.path.expanduser("~")
        with contextlib.suppress(KeyError, OSError, ImportError):  # A uid may have no name.
            user = getpass.getuser()
        return cls(
            environment=os.environ,
            options=options,
            home=home if os.path.isabs(home) else "",
            user=user,
            host=platform.node(),
            public=set(public),
        )

    def text(self, text: str) -> str:
        """Put placeholders for what is private, in text that came from the runner or the host."""
        parts = _PLACEHOLDER.split(text)
        parts[::2] = [part and self._redacted(part) for part in parts[::2]]
        return "".join(parts)

    def heading(self, report: Report) -> Report:
        """Redact what a report says of how the run was started. Its evidence is clean already."""
        adapter = report.adapter

        def named(text: str) -> str:
            # An agent's container is often named after the product, and so is its user.
            name, space, rest = text.partition(" ")
            return name + space + self.text(rest) if _NAME.fullmatch(name) else self.text(text)

        return replace(
            report,
            adapter=replace(
                adapter,
                name=named(adapter.name),
                version=named(adapter.version),
                runner=named(adapter.runner),
                mode=adapter.mode and self.text(adapter.mode),
                product=adapter.product and self.text(adapter.product),
                options={key: self.text(value) for key, value in adapter.options.items()},
            ),
            platform=replace(report.platform, shell=self.text(report.platform.shell)),
            arguments=tuple(
                (named if a == adapter.name else self.text)(a) for a in report.arguments
            ),
            baseline_problems=tuple(map(self.text, report.baseline_problems)),
        )

    def report(self, report: Report) -> Report:
        """Redact the heading, and the paths that results hold outside their evidence."""
        results = tuple(
            replace(
                result,
                file=result.file if result.bundled else self.text(result.file),
                message=result.message if result.runs else self.text(result.message),
            )
            for result in report.results
        )
        return replace(self.heading(report), results=results)

    def _add_variable(
        self, name: str, text: str, placeholder: str, public: Collection[str]
    ) -> None:
        if not (text := text.strip()):
            return
        value = _Value(placeholder, sensitive=len(text) > 3 and bool(_SECRET_NAME.search(name)))
        self._named.append((name, text, value))
        version = re.fullmatch(r"\d+(\.\d+){1,2}", text)
        if not value.sensitive and (len(text) < _SHORTEST or version or text in public):
            return
        self._add(text, value)
        # A real path shares its parts with innocent text.
        if os.path.isabs(text) and any(map(os.path.exists, text.split(os.pathsep))):
            return
        part, words = _Value(placeholder), text.split()
        # So does a sentence, such as a commit's message, but for words that are more than letters.
        if len(words) > 3 and not value.sensitive:
            words = [w for w in words if len(w) >= 2 * _PIECE or not _skeleton(w).isalpha()]
        for word in re.split(r"""[\s/:@=,;&?"']+""", " ".join(words)):
            if len(_skeleton(word)) >= _SHORTEST and word not in public:
                self._add(word, part)
        for word in [text] if value.sensitive else words:
            for skeleton in map(_skeleton, _views(word)):
                self._pieces.update(dict.fromkeys(_pieces(skeleton), part))

    def _add(self, text: str, value: _Value) -> None:
        # The skeleton lacks the punctuation at a value's ends, and some values have little else.
        for form in filter(None, (text, json.dumps(text)[1:-1])):
            self._verbatim.setdefault(form, value)
        for skeleton in map(_skeleton, _views(text)):
            if len(skeleton) >= _SHORTEST:
                self._skeletons.setdefault(skeleton, value)

    def _redacted(self, text: str) -> str:
        spans = list(self._assignments(text))
        for view in _views(text):
            spans += (span for span in self._occurrences(view) if _is_private(view, *span))
        kept, done = [], 0
        for start, end, value in sorted(spans, key=lambda span: (span[0], -span[1])):
            if start >= done:
                kept += [text[done:start], value.placeholder]
            done = max(done, end)
        return "".join([*kept, text[done:]])

    def _assignments(self, text: str) -> Iterator[_Span]:
        """Find any value beside its name, as `env`, `export -p`, JSON or PowerShell lists it."""
        for name, content, value in self._named:
            if name in text and content in text:
                key = rf"""(?:(?<!\w)|(?<=\\n)){re.escape(name)}\\?["']?(?:=|: ?|  +)\\?["']?"""
                for found in re.finditer(rf"{key}({re.escape(content)})(?![^\W_])", text):
                    yield *found.span(1), value

    def _occurrences(self, view: str) -> Iterator[_Span]:
        yield from _find(self._verbatim, view)
        skeleton = _skeleton(view)
        spans, at = list(_find(self._skeletons, skeleton)), 0
        for value, run in groupby(map(self._pieces.get, _pieces(skeleton))):
            start, at = at, at + len(list(run))
            if value:
                spans.append((start, at - 1 + _PIECE, value))
        places = [letter.start() for letter in _LETTER.finditer(view)] if spans else []
        for start, end, value in spans:
            yield places[start], places[end - 1] + 1, value


def _views(text: str) -> list[str]:
    """The text as it is, and with blanks for its escapes: `\\t` may also begin `\\tom`."""
    return list(dict.fromkeys([text, _ESCAPE.sub(lambda found: " " * len(found[0]), text)]))


def _skeleton(text: str) -> str:
    # That is the one letter whose lower case is longer than itself.
    return _BETWEEN.sub("", text).replace("İ", "I").lower()


def _pieces(skeleton: str) -> Iterator[str]:
    return (skeleton[at : at + _PIECE] for at in range(len(skeleton) - _PIECE + 1))


def _find(values: Mapping[str, _Value], text: str) -> Iterator[_Span]:
    for needle in filter(text.__contains__, values):
        end = 0
        while (start := text.find(needle, end)) >= 0:
            end = start + len(needle)
            yield start, end, values[needle]


def _is_private(view: str, start: int, end: int, value: _Value) -> bool:
    found = view[start:end]
    near = len(found) + 3
    before, after = view[max(0, start - near) : start], view[end : end + near]
    short = len(found) < _PIECE and len(_skeleton(found)) < _DISTINCT
    if short and (before[-1:].isalnum() or after[:1].isalnum()):
        return False
    if value.placeholder == _HOME or (len(found) > 2 and not _is_published(found)):
        return True
    # Neither the owner and group of `ls -l`, nor the host and version of `uname`, make a sentence.
    around = before.removesuffix(f"{found} ") + "\0" + after.removeprefix(f" {found}")
    return value.sensitive and not re.search(r"(?i)[a-z][ /._-]\0(?! \d\.)|\0[ /._-][a-z]", around)


@functools.lru_cache(maxsize=1024)
def _is_published(text: str) -> bool:
    words = re.sub(r"[\s/\\.:_-]+", " ", text).strip().lower()
    # A piece may begin or end within a word.
    return (words if len(words) >= _PIECE else f" {words} ") in _published_words()


@functools.cache
def _published_words() -> str:
    files = [*Path(bundled.__file__).parent.rglob("*.py"), *bundled.FIXTURES.glob("*.yaml")]
    blanks = bytes(byte if bytes([byte]).isalnum() else ord(" ") for byte in range(256))
    text = b" ".join(map(Path.read_bytes, files)).translate(blanks).lower()
    return b" ".join(text.split()).decode()
