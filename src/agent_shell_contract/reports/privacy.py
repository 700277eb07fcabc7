"""Keeps the host's environment values, home folder, user name and host name out of reports.

A distinctive value is replaced wherever it stands. One that is also an ordinary word (`true`,
`root`) is replaced only where the text around it says what it is, as in `USER=root`.
"""

import contextlib
import functools
import getpass
import os
import platform
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Self

from agent_shell_contract.reports.redaction import (
    END,
    START,
    AtCut,
    Pieces,
    Redactor,
    Rule,
    spellings,
)
from agent_shell_contract.results import Report, Result, StepRecord

_SECRET_NAME = re.compile(
    r"(?i)secret|passw|passphrase|credential|cookie|authorization|_pwd$"
    r"|(key|token|pass|auth)(?![a-z])"
)
_ORDINARY_VALUE = re.compile(
    r"""(?x)
    .{0,5} | [a-z]{,14} | [A-Z][a-z]{,13} | [A-Z]{,8}           # a word
    | \d{,10} | v?\d+(\.\d+){1,2}([-+.]?[a-z]+\.?\d*)?          # a number, a version
    | 127\.0\.0\.1 | 0\.0\.0\.0 | https://github\.com
    | (/usr(/local)?)?/s?bin(/[\w.-]+)? | /dev/\w+ | /usr/local | /var/tmp
    | (?i:[a-z]:\\(windows(\\system32(\\[\w.]+)?)?|program\ files))
    """
)
_SWITCH = re.compile(r"(?i).{0,3}|true|false|none|null|auto|always|never|enabled|disabled")
_HARMLESS_NAME = re.compile(r"SHELL|TERM|COLORTERM|LANG|LC_[A-Z]+")
# Names of users and hosts that say nothing of anyone, and words that evidence is made of.
_GENERIC = re.compile(
    r"""(?ix)
    .{0,2} | root | runner | runneradmin | user | admin | administrator | guest | nobody | default
    | test | tests | tester | build | builder | dev | app | node | python | ubuntu | debian | linux
    | mac | macos | windows | docker | localhost | host | home | server | sandbox | agent | asc
    | shell | bash | probe | workspace | parent | child | main | job | worker | work | tmp | code
    """
)
# The name or version of a product, as against a path or a sentence.
_NAME = re.compile(r"[\w.+-]+")
_LINE_START = r"""(?:(?<![^\n"])|(?<=\\n))"""
_LINE_END = r"""\r?\n|\\[rn]|"|\Z"""
# Before and after a generic name, where it does name the user or the host.
_AS_USER = (
    (START, r"@(?:\w|\Z)"),
    (r"(?:/home/|/Users/|\\Users\\+|-of-|/mail/)", END),
    (r"\b[ug]id=\d+\(|\bgroups=\d+\(", r"\)"),
    (r"[-r][-w][-xtT][.+@]? +\d+ +(?:\S+ +)?", " "),
    (_LINE_START, _LINE_END),
)
_AS_HOST = (
    ("@", r"(?![\w-])"),
    (r"\b(?:Linux|Darwin) ", r" \d"),
    (_LINE_START, _LINE_END),
)


class Privacy:
    def __init__(
        self,
        *,
        environment: Mapping[str, str] | None = None,
        home: str = "",
        user: str = "",
        host: str = "",
        secrets: Iterable[str] = (),
    ) -> None:
        self._environment = dict(environment or {})
        self._secrets = tuple(secrets)
        self._home, self._user, self._host = home.rstrip("/\\"), user, host

    @classmethod
    def of_host(cls) -> Self:
        user = ""
        with contextlib.suppress(KeyError, OSError, ImportError):  # A uid may have no name.
            user = getpass.getuser()
        home = os.path.expanduser("~")
        home = home if os.path.isabs(home) else ""
        return cls(environment=os.environ, home=home, user=user, host=platform.node())

    def text(self, text: str) -> str:
        """Replace what is private. Doing so twice changes nothing more."""
        return text and self._redactor.apply(text)

    def result(self, result: Result) -> Result:
        """Clean what came from this machine. What the fixture's author wrote about it stays."""
        return replace(
            result,
            message=self.text(result.message),
            file=result.file if result.bundled else self.text(result.file),
            steps=tuple(map(self._step, result.steps)),
            workspace=None,
        )

    def report(self, report: Report) -> Report:
        adapter = report.adapter
        # CI often names the adapter or a fixture in a variable, which does not make it private.
        words = [adapter.name, *adapter.runner.split(), *adapter.features]
        names = {*filter(_NAME.fullmatch, words), *(result.id for result in report.results)}
        environment = {
            key: value
            for key, value in self._environment.items()
            if value not in names or _is_secret(key, value)
        }
        options = [value for key, value in adapter.options.items() if _is_secret(key, value)]
        clean = Privacy(
            environment=environment,
            home=self._home,
            user=self._user,
            host=self._host,
            secrets=[*self._secrets, *options],
        )

        def name(text: str) -> str:
            return text if _NAME.fullmatch(text) else clean.text(text)

        def setting(text: str) -> str:
            return name(text) if text == adapter.name else clean.text(text)

        # An agent's container is often named after the product, and so is its user.
        product, space, rest = adapter.runner.partition(" ")
        return replace(
            report,
            adapter=replace(
                adapter,
                name=name(adapter.name),
                version=name(adapter.version),
                runner=name(product) + space + clean.text(rest),
                options={key: setting(value) for key, value in adapter.options.items()},
            ),
            platform=replace(report.platform, shell=clean.text(report.platform.shell)),
            arguments=tuple(map(setting, report.arguments)),
            stop_reason=clean.text(report.stop_reason),
            baseline_problems=tuple(map(clean.text, report.baseline_problems)),
            results=tuple(map(clean.result, report.results)),
        )

    def _step(self, step: StepRecord) -> StepRecord:
        output = step.output and replace(
            step.output, stdout=self.text(step.output.stdout), stderr=self.text(step.output.stderr)
        )
        return replace(
            step,
            command=step.command and self.text(step.command),
            expected=self.text(step.expected),
            saw=self.text(step.saw),
            output=output,
        )

    @functools.cached_property
    def _redactor(self) -> Redactor:
        rules = [
            *_home_rules(self._home),
            *_name_rules(self._user, "${{ user }}", _AS_USER),
            *_name_rules(self._host, "${{ host }}", _AS_HOST),
            *_name_rules(self._host.partition(".")[0], "${{ host }}", _AS_HOST),
        ]
        named = {self._home, self._user, self._host}
        for name, value in sorted(self._environment.items()):
            if value := value.strip():
                rules += _variable_rules(name, value, anywhere=value not in named)
        for secret in self._secrets:
            rules += _value_rules(secret, "${{ hidden }}", secret=True)
        return Redactor(rules)


def _is_secret(name: str, value: str) -> bool:
    return bool(_SECRET_NAME.search(name)) and not _SWITCH.fullmatch(value)


def _home_rules(home: str) -> Iterator[Rule]:
    if len(home) > len("C:"):
        # `/root` is also the end of other paths.
        before = START if home.count("/") == 1 else ""
        for spelling in spellings(home):
            yield Rule(spelling, "${{ home }}", before, END)


def _name_rules(name: str, placeholder: str, places: tuple[tuple[str, str], ...]) -> Iterator[Rule]:
    if name and _GENERIC.fullmatch(name):
        yield from (Rule(name, placeholder, before, after) for before, after in places)
    elif name:
        for spelling in (*spellings(name), name.lower()):
            yield Rule(spelling, placeholder, START, END)


def _variable_rules(name: str, value: str, *, anywhere: bool) -> Iterator[Rule]:
    placeholder = "${{ env." + re.sub(r"\W", "_", name) + " }}"
    secret = _is_secret(name, value)
    # As `env`, `export -p`, JSON, a Python dict or PowerShell's table shows it.
    assigned = rf"""{START}(?<!_){re.escape(name)}(?:\\?["']?(?:=|: ?)\\?["']?|  +)"""
    for spelling in spellings(value):
        yield Rule(spelling, placeholder, assigned, END, clue=name)
    if not anywhere or _HARMLESS_NAME.fullmatch(name):
        return
    if secret or not _ORDINARY_VALUE.fullmatch(value):
        yield from _value_rules(value, placeholder, secret=secret)
    elif len(value) > 5 and value.isalnum():
        yield Rule(value, placeholder, _LINE_START, _LINE_END)


def _value_rules(value: str, placeholder: str, *, secret: bool) -> Iterator[Rule]:
    short = len(value) < 8
    for spelling in spellings(value):
        yield Rule(spelling, placeholder, START if short else "", END if short else "")
    for password in re.findall(r"://[^/:@\s]*:([^/@\s]{6,})@", value):
        yield Rule(password, placeholder)
    # Paths and addresses share long pieces with innocent text.
    if secret and "://" not in value and not os.path.exists(value):
        yield Pieces(value, placeholder)
    else:
        for run in re.findall(r"[A-Za-z0-9]{16,}", value):
            if not run.isalpha():
                yield Pieces(run, placeholder)
    if secret or "/" not in value:
        yield AtCut(value, placeholder)
