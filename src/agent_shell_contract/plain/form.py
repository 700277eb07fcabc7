"""The plain form of a fixture: its steps with no probe, and looks in place of its checks."""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from agent_shell_contract.dialects import Dialect
from agent_shell_contract.interpreter import exit_codes, timeouts
from agent_shell_contract.interpreter.clock import Clock
from agent_shell_contract.os2shell import VirtualOS
from agent_shell_contract.plain import looks, setup, verbs
from agent_shell_contract.plain.commands import without_probes
from agent_shell_contract.plain.quoting import NoPlainForm
from agent_shell_contract.protocol import SENTINEL, Feature
from agent_shell_contract.records.fixture import (
    Check,
    Command,
    Expect,
    Fixture,
    Growth,
    Launch,
    ParallelRun,
    Run,
    Send,
    Step,
    Stop,
    TextMatcher,
    Value,
    Wait,
)
from agent_shell_contract.shell_text import PLACEHOLDER, Placeholder, Script

FIRST_NUMBER = 4711
#: A longer value keeps its placeholder, and a longer regular expression is more than a reader
#: can check by eye.
_LONGEST_VALUE, _LONGEST_PATTERN = 200, 100
#: As long as a runner gets to close what it no longer needs.
_SETTLE_SECONDS = 5


@dataclass(frozen=True, kw_only=True)
class Look(Step):
    """A command for the reader's own terminal, and what it must print."""

    kind = "look"

    command: str
    #: None if it takes a reader to judge, or if there is nothing to judge.
    prints: TextMatcher | None = None
    #: What that output shows, or else what the reader is to see.
    meaning: str = ""
    timeout: float = 0
    hold_for: float = 0


@dataclass(frozen=True)
class Form:
    """All times are in seconds as they are to be used. Only `values` are left as placeholders."""

    #: With the number of the fixture's step that each comes from.
    steps: tuple[tuple[int, Step], ...]
    folder: str
    #: Makes the folder and enters it.
    setup: str
    #: What goes before the command that starts the agent.
    launch: str = ""
    shells: tuple[str, ...] = ()
    clean_env: Mapping[str, str] | None = None
    on_terminal: bool = False
    #: Whether a look takes the id of the runner's process.
    needs_pid: bool = False
    values: Mapping[str, Value] = field(default_factory=dict)


@dataclass(frozen=True)
class Setting:
    """The runner and the machine that a form is for."""

    clock: Clock
    dialect: Dialect
    system: VirtualOS
    folder: str
    features: frozenset[str] = frozenset()
    #: For processes and ports.
    numbers: Iterator[int] = field(default_factory=lambda: itertools.count(FIRST_NUMBER))


def derive(fixture: Fixture, steps: Sequence[tuple[int, Step]], setting: Setting) -> Form:
    """Raise `NoPlainForm` if plain shell cannot do what these steps do."""
    return _Derivation(fixture, steps, setting).form()


class _Derivation:
    def __init__(
        self, fixture: Fixture, steps: Sequence[tuple[int, Step]], setting: Setting
    ) -> None:
        self._fixture, self._steps, self._setting = fixture, steps, setting
        self._clock = setting.clock
        checks = [step for _, step in steps if isinstance(step, Check)]
        watched = {str(name) for check in checks for name in (*check.processes, *check.ports)}
        self._counts_leftovers = any(check.leftovers for check in checks)
        self._measures = any(isinstance(step, Launch) and step.max_growth for _, step in steps)
        self._witnesses = verbs.Markers(setting.numbers, watched)
        self._values: dict[str, Value] = {}
        scripts = [self._script(step) for _, step in steps if isinstance(step, Launch)]
        self._commands = "\n".join(script.text for script in scripts)
        self._reads = any(list(call.given_to("read")) for each in scripts for call in each.calls)
        loses_path = fixture.clean_env is not None or re.search(
            r"\bPATH=(?!.*PATH)", self._commands
        )
        codes = [code for _, step in steps for code in _exit_codes(getattr(step, "expect", None))]
        self._style = verbs.Style(
            sh="/bin/sh" if loses_path else "sh",
            has_setsid=setting.system is VirtualOS.LINUX,
            factor=self._clock.factor,
            exact_traps=any(code > 128 for code in codes),
        )

    def form(self) -> Form:
        fixture, folder = self._fixture, self._setting.folder
        steps = _regrouped([(n, s) for n, step in self._steps for s in self._translated(step)])
        if self._counts_leftovers:
            steps = ((0, Look(command=looks.note_processes(folder))), *steps)
        clean_env = None if fixture.clean_env is None else self._texts(fixture.clean_env)
        # The set-up writes out its own long values.
        values = dict(self._values)
        files = [replace(file, text=self._text(file.text)) for file in fixture.files]
        variables = {SENTINEL: "1"} if SENTINEL in self._commands else {}
        host_env = {name: text and self._text(text) for name, text in fixture.host_env.items()}
        return Form(
            steps=steps,
            folder=folder,
            setup=setup.folder_with(files, folder, fixture.values),
            launch=setup.launch({**variables, **host_env}, fixture.inherits),
            shells=tuple(map(self._text, fixture.shell.get(self._setting.system, ()))),
            clean_env=clean_env,
            on_terminal=bool(fixture.host_terminal or fixture.inherits.terminal),
            needs_pid=self._measures,
            values=values,
        )

    def _translated(self, step: Step) -> Iterator[Step]:
        clock = self._clock
        if self._fixture.image or (isinstance(step, Check) and step.containers):
            raise NoPlainForm("it asks the container engine")
        if isinstance(step, Check):
            yield from self._looks(step)
            return
        if isinstance(step, Launch) and step.max_growth:
            yield from self._measured(step, step.max_growth)
            return
        if isinstance(step, Launch):
            step = self._launched(step)
        elif isinstance(step, Send):
            step = replace(step, text=self._input(step.text))
        elif isinstance(step, Wait):
            times = clock.allowance(step.timeout), clock.scaled(step.hold_for)
            step = replace(step, timeout=times[0], hold_for=times[1])
        if isinstance(step, Wait | Stop) and step.expect:
            step = replace(step, expect=self._expectation(step.expect, step))
        yield step

    def _measured(self, step: Launch, limit: Growth) -> Iterator[Step]:
        """Descriptors alone can be counted by hand, and only where there is a /proc."""
        most, linux = limit.descriptors, self._setting.system is VirtualOS.LINUX
        if most is None or limit != Growth(descriptors=most) or not linux:
            raise NoPlainForm("it measures the runner's own process")
        before, after = looks.descriptors(most, self._setting.folder)
        note = Look(if_any=step.if_any, unless_any=step.unless_any, command=before)
        yield note
        yield self._launched(replace(step, max_growth=None))
        yield replace(
            note,
            command=after,
            prints=looks.LEVEL,
            meaning=f"the agent has at most {most} more files open than before",
            timeout=self._clock.scaled(_SETTLE_SECONDS),
        )

    def _launched(self, step: Launch) -> Launch:
        if isinstance(step, Run) and step.container_lost:
            raise NoPlainForm("it removes the runner's container")
        if isinstance(step, Run) and step.malformed:
            raise NoPlainForm("it takes a tool call that no shell command can stand for")
        command = without_probes(
            self._script(step),
            lambda words: verbs.translate(words, self._style, self._witnesses),
            self._in_shell,
        )
        if not command.replace("\n", "").isprintable() or not command.strip():
            raise NoPlainForm("a command has characters that cannot be shown or pasted")
        plain = replace(
            step,
            command=Command({"default": command}),
            cwd=step.cwd and self._text(step.cwd),
            env=step.env and self._texts(step.env),
            witness=(),
        )
        if not (isinstance(plain, Run) and isinstance(step, Run)):
            return plain
        clock, features = self._clock, self._setting.features
        expect = timeouts.expectation(step, step.expect or exit_codes.EXITS_ZERO, clock, features)
        return replace(
            plain,
            timeout=clock.timeout(step.timeout),
            stdin=step.stdin and self._input(step.stdin),
            cancel_after=step.cancel_after and clock.scaled(step.cancel_after),
            terminate_after=step.terminate_after and clock.allowance(step.terminate_after),
            expect=self._expectation(expect, step),
        )

    def _script(self, step: Launch) -> Script:
        if script := step.command.script(self._setting.dialect, self._setting.system):
            return script
        raise NoPlainForm(f"a step has no command for {self._setting.dialect}")

    def _content(self, name: str) -> str | None:
        """What a placeholder stands for, or None if the reader is to write that out."""
        if name == "probe":
            raise NoPlainForm("the probe is named outside a command")
        if name == "workspace":
            return self._setting.folder
        if not (value := self._fixture.values.get(name)):
            return None
        if not _is_short(value):
            self._values[name] = value
            return None
        if PLACEHOLDER.search(content := value.text * value.times):
            raise NoPlainForm("a value looks like a placeholder")
        return content

    def _in_shell(self, placeholder: Placeholder) -> str:
        if (content := self._content(placeholder.name)) is not None:
            return placeholder.as_text(content)
        if placeholder.quotes:
            raise NoPlainForm("a long value stands inside quotes")
        return f"${{{{ {placeholder.name} }}}}{placeholder.tail}"

    def _text(self, text: str, in_pattern: bool = False) -> str:
        def expanded(found: re.Match[str]) -> str:
            if (content := self._content(found[1])) is None:
                return found[0]
            return re.escape(content).replace(r"\-", "-") if in_pattern else content

        return PLACEHOLDER.sub(expanded, text)

    def _texts(self, variables: Mapping[str, str]) -> dict[str, str]:
        return {name: self._text(text) for name, text in variables.items()}

    def _input(self, text: str) -> str:
        """The probe's `read` prints in upper case, which `tr` can do for ASCII alone."""
        if self._reads:
            text = re.sub(r"[^\0-\x7f]", lambda found: found[0].upper(), text)
        return self._text(text)

    def _expectation(self, expect: Expect, step: Step) -> Expect:
        if trait := exit_codes.excuse(step, self._setting.features):
            codes = expect.exit_code
            if trait is Feature.NO_EXIT_CODE and codes != "none":
                expect = replace(expect, exit_code=None, signal=None)
            elif expect.signal or (isinstance(codes, tuple) and any(codes)):
                fails = not (isinstance(codes, tuple) and 0 in codes)
                expect = replace(expect, exit_code="nonzero" if fails else None, signal=None)
        return replace(
            expect,
            within=expect.within and self._clock.allowance(expect.within),
            not_before=expect.not_before and self._clock.scaled(expect.not_before),
            stdout=expect.stdout and self._matcher(expect.stdout),
            stderr=expect.stderr and self._matcher(expect.stderr),
            output=expect.output and self._matcher(expect.output),
            refusal=expect.refusal and self._matcher(expect.refusal),
            any_of=tuple(self._expectation(branch, step) for branch in expect.any_of),
        )

    def _matcher(self, matcher: TextMatcher) -> TextMatcher:
        contains, pattern = tuple(map(self._text, matcher.contains)), matcher.matches
        if pattern and len(pattern) > _LONGEST_PATTERN:
            raise NoPlainForm("its regular expression is too long to check by eye")
        if pattern:
            # Only Windows has the other slash.
            pattern = self._text(pattern.replace(r"[\\/]", "/"), in_pattern=True)
            if re.fullmatch(r"(?:[^\\.^$*+?{}\[\]|()]|\\\W)*", pattern):
                contains, pattern = (*contains, re.sub(r"\\(.)", r"\1", pattern)), None
        return replace(
            matcher,
            equals=matcher.equals and self._text(matcher.equals),
            contains=contains,
            lacks=tuple(map(self._text, matcher.lacks)),
            matches=pattern,
        )

    def _looks(self, step: Check) -> Iterator[Look]:
        soft = Feature.SOFT_TIMEOUT in self._setting.features
        fires = any(isinstance(s, Run) and timeouts.may_fire(s.expect) for _, s in self._steps)
        deaf = [step.processes.get(name) for name in self._witnesses.deaf]
        if soft and fires and "gone" in deaf:
            raise NoPlainForm("a child started with & ignores the Ctrl-C that stops a command here")
        if (self._counts_leftovers or self._measures) and "./" in step.files:
            raise NoPlainForm("the reader's own notes would be among the files that it counts")
        if self._fixture.host_terminal in step.files:
            raise NoPlainForm("it reads the runner's own terminal")
        for command, prints, meaning in looks.of(step, self._witnesses, self._setting.folder):
            yield Look(
                if_any=step.if_any,
                unless_any=step.unless_any,
                command=command,
                prints=prints and self._matcher(prints),
                meaning=meaning,
                timeout=self._clock.scaled(step.timeout),
                hold_for=self._clock.scaled(step.hold_for),
            )


def _regrouped(steps: Sequence[tuple[int, Step]]) -> tuple[tuple[int, Step], ...]:
    """Let each call of a `together` know the others in their plain form."""
    calls = [(number, step) for number, step in steps if isinstance(step, ParallelRun)]
    return tuple(
        (number, replace(step, among=tuple(call for n, call in calls if n == number)))
        if isinstance(step, ParallelRun)
        else (number, step)
        for number, step in steps
    )


def _is_short(value: Value) -> bool:
    return len(value.text) * value.times <= _LONGEST_VALUE


def _exit_codes(expect: Expect | None) -> Iterator[int]:
    if expect:
        yield from expect.exit_code if isinstance(expect.exit_code, tuple) else ()
        for branch in expect.any_of:
            yield from _exit_codes(branch)
