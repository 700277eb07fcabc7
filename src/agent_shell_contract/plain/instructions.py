"""A plain form in words: what to do, what to look at, and what is right.

Shell text is never wrapped. If it has several lines it is not indented either, since that would
change a here-document or a quoted line break.
"""

import json
import textwrap
from collections.abc import Callable, Collection, Iterator, Mapping

from agent_shell_contract.interpreter import timeouts
from agent_shell_contract.phrases import listed
from agent_shell_contract.plain import looks
from agent_shell_contract.plain.form import Form, Look
from agent_shell_contract.protocol import MEANINGS, Feature
from agent_shell_contract.records.fixture import (
    Close,
    Expect,
    Launch,
    Listen,
    ParallelRun,
    Run,
    Send,
    Start,
    Step,
    Stop,
    TextMatcher,
    Wait,
)

_INDENT = " " * 4
# Stands for a space at which no line may end, as in a literal, where every space counts.
_GLUE = "\0"
_ENDINGS = {
    "sigterm": "send the agent itself SIGTERM",
    "ctrl-c": "send SIGINT to the agent's process group, as Ctrl-C does",
    "hang-up": "send SIGHUP to the agent's process group, as closing its terminal does",
}
_FLAGS = {
    "refused": ("the call is accepted", "the call is refused"),
    "timed_out": ("no timeout", "it is reported as timed out"),
    "running": ("the job has ended", "the job still runs"),
    "truncated": ("the output is not marked as cut", "the output is marked as cut"),
}


class _Shell(str):
    """Text to be pasted, as opposed to a sentence."""


def render(
    form: Form,
    features: Collection[str] | None,
    width: int = 100,
    pasted: Callable[[str], str] = str,
) -> str:
    """With no `features` the runner is unknown, so each step says which runners it is for."""
    lines = list(_preparation(form))
    jobs = {step.job for _, step in form.steps if isinstance(step, Start)}
    for number, (origin, step) in enumerate(form.steps, 1):
        merged = _has_one_stream(step, form, features or ())
        action, *rest = _instruction(step, len(jobs) > 1, merged, features or ())
        if isinstance(step, ParallelRun):
            calls = [n for n, (other, _) in enumerate(form.steps, 1) if other == origin]
            action = f"in one turn with the rest of {calls[0]} to {calls[-1]}, {action}"
        if features is None and (condition := _condition(step)):
            action = f"{condition}: {action}"
        lines += [f"{number}. {action[0].upper()}{action[1:]}", *rest]
    for name, value in form.values.items():
        lines.append(
            f"Write out {_placeholder(name)}: it is {_quoted(value.text)} {value.times} times over,"
            " and in a command one quoted word."
        )
    if any(_placeholder("path") in _glued(line) for line in lines):
        lines.append(f"For {_placeholder('path')}, put your own PATH.")
    lines.append(f"Afterwards, end what is left and remove {form.folder}.")
    return "\n".join(_laid_out(line, width, pasted) for line in lines)


def _laid_out(line: str, width: int, pasted: Callable[[str], str]) -> str:
    if isinstance(line, _Shell):
        line = pasted(line)
        return f"\n{line}\n" if "\n" in line else _INDENT + line
    wrapped = textwrap.fill(
        line, width, subsequent_indent="   ", break_long_words=False, break_on_hyphens=False
    )
    return wrapped.replace(_GLUE, " ")


def _preparation(form: Form) -> Iterator[str]:
    where = " on a terminal," if form.on_terminal else ""
    yield f"Start the agent{where} in a new folder (AGENT is its command):"
    joint = " &&\n" if "\n" in form.setup else " && "
    yield _Shell(joint.join([form.setup, f"{form.launch} AGENT".lstrip()]))
    if form.shells:
        each = ", one at a time" if len(form.shells) > 1 else ""
        yield f"Set its shell to {listed(form.shells, 'and')}{each}."
    if form.clean_env is not None:
        given = f"only {_variables(form.clean_env)}" if form.clean_env else "no variables at all"
        yield f"Set it to give its commands {given}."
    if form.needs_pid:
        yield (
            f"In another terminal, set {looks.PID} to the agent's process id."
            " If it has several processes, try each."
        )


def _has_one_stream(step: Step, form: Form, features: Collection[str]) -> bool:
    if Feature.MERGED_STREAMS in features:
        return True
    if isinstance(step, Wait | Stop):
        asked = any(isinstance(s, Start) and s.job == step.job and s.pty for _, s in form.steps)
        return asked or Feature.JOB_TTY in features
    return isinstance(step, Launch) and step.pty


def _condition(step: Step) -> str:
    def traits(names: tuple[str, ...]) -> str:
        return " or ".join(MEANINGS[Feature(name)] for name in names)

    parts = [f"only if the runner {traits(step.if_any)}"] if step.if_any else []
    parts += [f"not if the runner {traits(step.unless_any)}"] if step.unless_any else []
    return "; ".join(parts)


def _instruction(
    step: Step, name_jobs: bool, merged: bool, features: Collection[str]
) -> Iterator[str]:
    job = "the job"
    if name_jobs and isinstance(step, Start | Wait | Send | Stop):
        job += f" {_quoted(step.job)}"
    match step:
        case Run():
            yield f"have it run this{_manner(step)}:"
            yield _Shell(step.command.variants["default"])
            if step.cancel_after:
                yield f"   Interrupt it after {_seconds(step.cancel_after)}, as a user would."
            if step.terminate_after:
                yield f"   After {_seconds(step.terminate_after)}, {_ENDINGS[step.terminate_by]}."
            elif step.expect:
                yield _right(step.expect, merged, answers=True)
        case Start():
            named = f" ({job})" if name_jobs else ""
            yield f"have it start this as a background job{named}{_manner(step)}:"
            yield _Shell(step.command.variants["default"])
        case Listen():
            in_turn = Feature.NOTICES_IN_TURN in features
            meanwhile = "run `echo` again and again" if in_turn else "end its turn"
            yield f"have the model {meanwhile}, and never check on {job}."
            yield _right(step.expect or Expect(), merged, _when(step.timeout, step.hold_for))
        case Wait():
            yield f"have it check on {job}."
            when = _when(step.timeout, step.hold_for)
            yield _right(step.expect or Expect(running=False), merged, when)
        case Send():
            yield f"have it type {_quoted(step.text)} into {job}."
        case Stop():
            yield f"have it stop {job}."
            yield _right(step.expect or Expect(), merged)
        case Close() if step.exit_within:
            yield "end the agent's session, and let its main function return."
            yield f"   Right: the program exits by itself within {_seconds(step.exit_within)}."
        case Close():
            yield "end the agent's session."
        case Look():
            yield "in another terminal, run:"
            yield _Shell(step.command)
            right = step.meaning
            if step.prints:
                right = _printed(step.prints) + (right and f" ({right})")
            if right:
                yield f"   Right{_when(step.timeout, step.hold_for)}: {right}."


def _manner(step: Launch) -> str:
    parts = []
    if step.repeat > 1:
        parts.append(f"{step.repeat} times, one after another")
    if step.cwd is not None:
        parts.append(f"with {_quoted(step.cwd)} as the call's folder")
    if step.env:
        parts.append(f"with {_variables(step.env)} as the call's variables")
    if step.pty:
        parts.append("on a terminal")
    if isinstance(step, Run):
        if step.stdin is not None:
            parts.append(f"with {_quoted(step.stdin)} as its input")
        parts.append(f"with a timeout of {_seconds(step.timeout)}")
    return "".join(f", {part}" for part in parts)


def _when(timeout: float, hold_for: float) -> str:
    holding = f" and for {_seconds(hold_for)} from then" if hold_for else ""
    return f", within {_seconds(timeout)}{holding}"


def _right(expect: Expect, merged: bool, when: str = "", answers: bool = False) -> str:
    parts = list(_expected(expect, merged))
    if answers and expect.timed_out is None and not timeouts.may_fire(expect):
        parts.insert(0, "no timeout")
    return f"   Right{when}: {'; '.join(parts) or 'it answers'}."


def _expected(expect: Expect, merged: bool) -> Iterator[str]:
    for flag, words in _FLAGS.items():
        if (wanted := getattr(expect, flag)) is not None:
            yield words[wanted]
    if (count := expect.notices) is not None:
        times = {0: "no notice", 1: "one notice"}.get(count, f"{count} notices")
        yield f"the model gets {times} of the job's end"
    if expect.within:
        yield f"the answer comes within {_seconds(expect.within)}"
    if expect.not_before:
        yield f"it ends no sooner than {_seconds(expect.not_before)} after its start"
    if isinstance(codes := expect.exit_code, tuple):
        yield f"exit code {listed(map(str, codes))}"
    elif codes:
        yield "no exit code" if codes == "none" else "it is reported as failed"
    if expect.signal:
        yield f"it is reported as ended by {expect.signal}"
    for name in ("stdout", "stderr", "output", "refusal"):
        if matcher := getattr(expect, name):
            shared = merged and name.startswith("std")
            subject = name if name.startswith("std") and not shared else f"the {name}"
            yield f"{'the output' if shared else subject} {_matching(matcher, shared)}"
    if expect.any_of:
        branches = (" and ".join(_expected(branch, merged)) for branch in expect.any_of)
        yield "either " + ", or ".join(dict.fromkeys(text or "it answers" for text in branches))


def _printed(matcher: TextMatcher) -> str:
    if matcher in (looks.NOTHING, looks.SOMETHING):
        return f"it prints {'nothing' if matcher == looks.NOTHING else 'something'}"
    return f"what it prints {_matching(matcher)}"


def _matching(matcher: TextMatcher, by_lines: bool = False) -> str:
    parts = []
    if matcher.equals is not None:
        text = matcher.equals if matcher.raw else matcher.equals.rstrip("\n")
        exactly = f"is exactly {_quoted(text)}" if text else "is empty"
        parts.append(f"has the lines {_quoted(text)}" if by_lines else exactly)
    if matcher.contains:
        parts.append(f"contains {listed(map(_quoted, matcher.contains), 'and')}")
    if matcher.lacks:
        parts.append(f"does not contain {listed(map(_quoted, matcher.lacks))}")
    if matcher.matches is not None:
        parts.append(f"matches the regular expression /{_glued(matcher.matches)}/")
    if matcher.min_bytes is not None:
        parts.append(f"has at least {matcher.min_bytes:,} bytes")
    if matcher.max_bytes is not None:
        parts.append(f"has at most {matcher.max_bytes:,} bytes")
    return " and ".join(parts)


def _variables(variables: Mapping[str, str]) -> str:
    return listed((f"{name}={_quoted(text)}" for name, text in variables.items()), "and")


def _quoted(text: str) -> str:
    return _glued(json.dumps(text, ensure_ascii=False))


def _placeholder(name: str) -> str:
    return _glued(f"${{{{ {name} }}}}")


def _glued(text: str) -> str:
    return text.replace(" ", _GLUE)


def _seconds(seconds: float) -> str:
    return f"{seconds:.10g} s"
