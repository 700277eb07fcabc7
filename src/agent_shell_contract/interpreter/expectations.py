"""Holds a runner's answer against a step's `expect`."""

from collections.abc import Iterator, Mapping

from agent_shell_contract.interpreter.context import Context, TimedReply
from agent_shell_contract.interpreter.exit_codes import is_excused
from agent_shell_contract.interpreter.findings import Mismatch
from agent_shell_contract.interpreter.matchers import match_text, tidy
from agent_shell_contract.protocol import CommandResult, Feature, JobState, Refused
from agent_shell_contract.records.fixture import Expect

# Each flag in words, when false and when true.
_FLAGS = {
    "timed_out": ("no timeout", "a timeout"),
    "truncated": ("output not marked as cut", "output marked as cut"),
    "running": ("the job ended", "the job running"),
}
_STREAMS = ("stdout", "stderr", "output")
# What is expected unless `expect` says otherwise.
_IMPLIED = {"refused": False, "timed_out": False}


def judge(
    context: Context, expect: Expect, answer: TimedReply, implied: Mapping[str, bool] = _IMPLIED
) -> list[Mismatch]:
    """Return what is unmet. Each branch of `any_of` inherits what is still implied."""
    implied = {key: value for key, value in implied.items() if getattr(expect, key) is None}
    own = list(_unmet(context, expect, answer, {} if expect.any_of else implied))
    branches = []
    for branch in expect.any_of:
        if not (unmet := judge(context, branch, answer, implied)):
            return own
        branches.append(unmet)
    if branches:
        # What every branch lacks is the whole story, and is told once.
        if shared := [m for m in branches[0] if all(m in unmet for unmet in branches)]:
            return own + shared
        wanted = dict.fromkeys(" and ".join(m.expected for m in unmet) for unmet in branches)
        saw = dict.fromkeys(m.saw for unmet in branches for m in unmet)
        own.append(Mismatch(", or ".join(wanted), "; ".join(saw)))
    return own


def _unmet(
    context: Context, expect: Expect, answer: TimedReply, implied: Mapping[str, bool]
) -> Iterator[Mismatch]:
    reply = answer.reply
    refused = implied.get("refused", expect.refused)
    if expect.within is not None and answer.seconds > (
        limit := context.clock.allowance(expect.within)
    ):
        yield Mismatch(f"an answer within {limit:g} s", f"one after {answer.seconds:.1f} s")
    if expect.not_before:
        context.watched(least := context.clock.scaled(expect.not_before))
        seconds = answer.seconds if answer.lasted is None else answer.lasted
        if seconds < least:
            event = "answer" if answer.lasted is None else "end of the job"
            yield Mismatch(f"no {event} before {least:g} s", f"one after {seconds:.1f} s")
    if isinstance(reply, Refused):
        asked = (expect.exit_code, expect.signal, *(getattr(expect, s) for s in _STREAMS))
        flagged = any(getattr(expect, flag) for flag in _FLAGS)
        if refused is False or flagged or any(item is not None for item in asked):
            yield Mismatch("a result", f"a refusal: {context.evidence.quote(str(reply))}")
        elif expect.refusal:
            yield from match_text(context, "refusal", expect.refusal, str(reply))
        return
    if refused:
        yield Mismatch("a refusal", _ending(reply))
    for flag, words in _FLAGS.items():
        wanted, seen = implied.get(flag, getattr(expect, flag)), getattr(reply, flag, None)
        if wanted is not None and seen is not None and wanted != seen:
            yield Mismatch(words[wanted], f"{words[seen]} after {answer.seconds:.1f} s")
    if (unmet := _unmet_exit(expect, reply)) and not is_excused(expect, reply, context.excuse):
        yield Mismatch(unmet, _ending(reply))
    for name in _STREAMS:
        if matcher := getattr(expect, name):
            merged = Feature.MERGED_STREAMS in context.features
            # A terminal is one stream too.
            shared = merged or answer.on_terminal
            if merged:
                text = reply.stdout
            elif shared or name == "output":
                text = _both(reply, matcher.raw)
            else:
                text = getattr(reply, name)
            subject = "merged output" if shared and name == "stderr" else name
            yield from match_text(context, subject, matcher, text, shared and name != "output")


def _both(reply: CommandResult | JobState, raw: bool) -> str:
    if raw or not reply.stderr or not tidy(reply.stdout):
        return reply.stdout + reply.stderr
    return reply.stdout.removesuffix("\n") + "\n" + reply.stderr


def _unmet_exit(expect: Expect, reply: CommandResult | JobState) -> str | None:
    if expect.signal and expect.signal != reply.signal:
        return f"death by {expect.signal}"
    match expect.exit_code:
        case "nonzero" if not (reply.exit_code or reply.signal):
            return "a non-zero exit code"
        case "none" if reply.exit_code is not None:
            return "no exit code"
        case tuple(codes) if reply.exit_code not in codes:
            return "exit code " + " or ".join(map(str, codes))
    return None


def _ending(reply: CommandResult | JobState) -> str:
    code = "no exit code" if reply.exit_code is None else f"exit code {reply.exit_code}"
    return f"{code} ({reply.signal})" if reply.signal else code
