"""The nine kinds of step. Each returns if it passed, and raises if not."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from agent_shell_contract.host.worker import NoAnswer
from agent_shell_contract.interpreter import growth, timeouts
from agent_shell_contract.interpreter.checks import check, conclude
from agent_shell_contract.interpreter.context import Announced, Context, StartedJob, TimedReply
from agent_shell_contract.interpreter.exit_codes import EXITS_ZERO
from agent_shell_contract.interpreter.expectations import judge
from agent_shell_contract.interpreter.findings import Failed, Inconclusive, NoVerdict
from agent_shell_contract.observation import Unobservable
from agent_shell_contract.protocol import (
    CommandResult,
    Feature,
    JobState,
    Refused,
    RunRequest,
    StartRequest,
)
from agent_shell_contract.records.fixture import (
    ENDINGS,
    Check,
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
    Wait,
)
from agent_shell_contract.records.mismatches import Kind, Mismatch

_START_SECONDS = 10
_HAS_ENDED = Expect(running=False)
# So that a program which acts on the signal alone does not lose its pipes as it does so.
_CLIENT_SECONDS = 2


def run(context: Context, step: Run) -> None:
    clock, request = context.clock, _run_request(context, step)
    if step.container_lost:
        context.observer.remove_containers()
        context.container_lost = True
    if step.terminate_after is not None:
        _terminate_during(context, step, request, clock.allowance(step.terminate_after))
        return
    with growth.limited(context, step.max_growth):
        for turn in range(1, step.repeat + 1):
            if unmet := _run_once(context, step, request):
                if step.repeat > 1:
                    unmet = [replace(m, call=turn, calls=step.repeat) for m in unmet]
                raise Failed(*unmet)


def _run_once(context: Context, step: Run, request: RunRequest) -> list[Mismatch]:
    clock, sent = context.clock, time.monotonic()
    context.allow(context.due(step))
    hang_limit = context.hang_limit(step)
    answer = _ask(context, lambda: context.worker.run(request, hang_limit), sent, step.pty)
    if step.cancel_after or (isinstance(answer.reply, CommandResult) and answer.reply.timed_out):
        _note_kill(context, min(request.timeout, request.cancel_after or request.timeout))
    # A probe that came up as the kill was under way may have slipped past a correct runner.
    in_time = min(request.timeout, request.cancel_after or request.timeout) + clock.allowance(0)
    if not (isinstance(answer.reply, Refused) and answer.seconds < in_time):
        _await_witnesses(context, step, sent, in_time)
    return judge(context, _expectation(context, step), answer)


def together(context: Context, step: ParallelRun) -> None:
    """The first of the calls makes them all. Each then has its own answer judged."""
    context.awaiting = context.awaiting or _ask_together(context, step.among)
    answer = context.awaiting.pop(0)
    context.heard(answer.reply)
    if unmet := judge(context, _expectation(context, step), answer):
        raise Failed(*unmet)


def _ask_together(context: Context, runs: Sequence[Run]) -> list[TimedReply]:
    requests, sent = [_run_request(context, run) for run in runs], time.monotonic()
    context.allow(min(map(context.due, runs)))
    hang_limit = sum(map(context.hang_limit, runs)) - context.clock.hang_limit() * (len(runs) - 1)
    try:
        replies = context.worker.run_together(requests, hang_limit)
    except Refused as refusal:
        return [TimedReply(refusal, time.monotonic() - sent)] * len(runs)
    seconds = time.monotonic() - sent
    for run in runs:
        _await_witnesses(context, run, sent, round(seconds + context.clock.allowance(0.1), 1))
    return [TimedReply(reply, seconds, run.pty) for reply, run in zip(replies, runs, strict=True)]


def _terminate_during(context: Context, step: Run, request: RunRequest, delay: float) -> None:
    if context.worker.runner_pid is None and Feature.PROCESS in context.features:
        raise NoAnswer("the adapter declares the feature 'process', but 'open' gave no 'pid'")
    sent = time.monotonic()
    context.session_open, context.worker_spent = False, True
    context.worker.run_and_abandon(request)
    context.clock.sleep(delay)
    _await_witnesses(context, step, sent, delay)
    missed_adapter = context.observer.signal_host(ENDINGS[step.terminate_by])
    if missed_adapter and Feature.PROCESS in context.features:
        # A terminal's signal ends a program's client too, and some programs wait for that.
        # So may the child of a launcher that has gone at once.
        context.clock.sleep(context.clock.unstretched.scaled(_CLIENT_SECONDS))
        context.observer.kill_adapter()
    _note_kill(context, delay)


def _note_kill(context: Context, seconds: float) -> None:
    context.cut_short = True
    if context.plan.checks_leftovers:
        # Nothing shows that the command got far by then, so a pass needs a machine that was fit.
        context.watched(seconds)


def start(context: Context, step: Start) -> None:
    with growth.limited(context, step.max_growth):
        for _ in range(step.repeat):
            _start_once(context, step)
            if step.repeat > 1:
                wait(context, Wait(job=step.job))


def _start_once(context: Context, step: Start) -> None:
    sent = time.monotonic()
    context.allow(context.clock.scaled(step.due))
    job = context.worker.start(_start_request(context, step), context.clock.hang_limit())
    context.jobs[step.job] = StartedJob(job, step.pty or Feature.JOB_TTY in context.features, sent)
    # No kill is on its way, so the time that the call itself took is not held against the probe.
    spent = time.monotonic() - sent
    _await_witnesses(context, step, sent, round(spent + context.clock.allowance(_START_SECONDS), 1))


def wait(context: Context, step: Wait) -> None:
    job, expect = _job(context, step.job), step.expect or _HAS_ENDED
    if expect.within and replace(expect, within=None, not_before=None) == Expect():
        expect = replace(expect, running=False)  # Or the first poll would meet it.
    timeout, hold = context.clock.allowance(step.timeout), context.clock.scaled(step.hold_for)
    answers, unmet = _polling(context, job, _hear if isinstance(step, Listen) else _poll), []
    for _ in context.clock.polls(timeout):
        before = context.reply
        if (answer := next(answers)).reply != before:
            unmet = judge(context, expect, answer)
        if not unmet:
            break
        if isinstance(answer.reply, Refused):
            raise Failed(*unmet)
    else:
        conclude(judge(context, expect, answer), within=timeout)
    context.watched(hold)
    for _ in context.clock.polls(hold) if hold else ():
        later = replace(next(answers), seconds=answer.seconds)
        conclude(judge(context, expect, later), hold_for=hold)


def _poll(context: Context, job: StartedJob) -> JobState:
    return context.worker.poll(job.handle, context.clock.hang_limit())


def _hear(context: Context, job: StartedJob) -> JobState:
    notices = context.worker.listen(job.handle, context.clock.hang_limit())
    text, code = "\n".join(each.text for each in notices), notices[0].exit_code if notices else None
    return Announced(not notices, text, "", code, notices=len(notices))


def _polling(
    context: Context, job: StartedJob, look: Callable[[Context, StartedJob], JobState]
) -> Iterator[TimedReply]:
    began, lasted = time.monotonic(), None
    while True:
        answer = _ask(context, lambda: look(context, job), began, job.on_terminal)
        if isinstance(answer.reply, JobState) and not answer.reply.running:
            lasted = lasted or time.monotonic() - job.began
            answer = replace(answer, lasted=lasted)
        yield answer


def send(context: Context, step: Send) -> None:
    job = _job(context, step.job)
    context.worker.send(job.handle, context.expand(step.text), context.clock.hang_limit())


def stop(context: Context, step: Stop) -> None:
    job, hang_limit = _job(context, step.job), context.clock.hang_limit()
    began, context.cut_short = time.monotonic(), True
    answer = _ask(
        context, lambda: context.worker.stop(job.handle, hang_limit), began, job.on_terminal
    )
    if unmet := judge(context, step.expect or Expect(), answer):
        raise Failed(*unmet)


def close(context: Context, step: Close | None = None) -> None:
    if not context.session_open:
        return
    context.session_open, context.cut_short = False, True
    if step and step.exit_within:
        _exit(context, context.clock.allowance(step.exit_within))
    else:
        # A mere function has no session of its own, and learns only of its host's exit.
        and_exit = bool(step and context.plan.target.hello.observe)
        context.worker_spent |= and_exit
        try:
            context.worker.close(context.clock.hang_limit(), and_exit)
        except Refused:
            if not context.container_lost:  # Else it has only reported the loss once more.
                raise
            context.worker_spent = True


def _exit(context: Context, seconds: float) -> None:
    runs, context.worker_spent = context.observer.watch_host(), True
    if not context.worker.close(context.clock.hang_limit(), and_exit=True):
        raise Unobservable(
            "asc cannot see whether the host would exit: 'close' did not answer with 'exits'"
        )
    if all(runs() for _ in context.clock.polls(seconds)):
        raise Failed(Mismatch(Kind.NO_EXIT, within=seconds))


PERFORM: Mapping[type[Step], Callable[[Context, Any], None]] = {
    Run: run,
    ParallelRun: together,
    Start: start,
    Wait: wait,
    Listen: wait,
    Send: send,
    Stop: stop,
    Check: check,
    Close: close,
}


def _start_request(context: Context, step: Launch) -> StartRequest:
    context.observer.note_command(command := context.shell_text(step.command))
    return StartRequest(
        command=command,
        cwd=None if step.cwd is None else str(context.workspace.path / context.expand(step.cwd)),
        env=context.expand_all(step.env) if step.env else None,
        pty=step.pty,
    )


def _run_request(context: Context, step: Run) -> RunRequest:
    clock = context.clock
    return RunRequest(
        **vars(_start_request(context, step)),
        timeout=clock.timeout(step.timeout),
        stdin=None if step.stdin is None else context.expand(step.stdin),
        cancel_after=None if step.cancel_after is None else clock.scaled(step.cancel_after),
        malformed=step.malformed,
    )


def _expectation(context: Context, step: Run) -> Expect:
    return timeouts.expectation(step, step.expect or EXITS_ZERO, context.clock, context.features)


def _ask(
    context: Context, call: Callable[[], CommandResult | JobState], since: float, on_terminal: bool
) -> TimedReply:
    context.heard(None)
    since += context.worker.now() - time.monotonic()  # The same moment, in the runner's time.
    try:
        reply: CommandResult | JobState | Refused = context.refused_at_open or call()
    except Refused as refusal:
        reply = refusal
    context.heard(reply)
    return TimedReply(reply, context.worker.now() - since, on_terminal)


def _job(context: Context, name: str) -> StartedJob:
    if name not in context.jobs:
        raise NoVerdict(f"no step that applies to this runner starts the job {name!r}")
    return context.jobs[name]


def _await_witnesses(context: Context, step: Launch, sent: float, seconds: float) -> None:
    """Make sure that each witness came up within `seconds` of the request being sent."""
    if not step.witness:
        return
    for _ in context.clock.polls(sent + seconds - time.monotonic()):
        came = {
            w.name for w in context.workspace.witnesses.all() if 0 <= w.came_up - sent < seconds
        }
        if not (missing := [name for name in step.witness if name not in came]):
            return
    raise Inconclusive(Mismatch(Kind.WITNESS, ", ".join(missing), within=seconds))
