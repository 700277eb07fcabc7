"""Runs several commands at once, as a model does that asks for them in one turn.

Only the first call of each is made together. A model hears nothing until all of those have been
answered, and then attends to the commands that still run, the most urgent first.
"""

import contextlib
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

from agent_shell_contract.adapters.jobs import Deadline
from agent_shell_contract.adapters.profiles.session import ProfileSession, timeouts, tool_call
from agent_shell_contract.adapters.tools import Answer, Pending
from agent_shell_contract.protocol import CommandResult, Refused, RunRequest


def run_together(session: ProfileSession, requests: Sequence[RunRequest]) -> list[CommandResult]:
    runs = [_Run(session, request) for request in requests]
    sent = time.monotonic()
    pending = session.tools.send_together([run.call for run in runs])
    for run, answer in zip(runs, pending, strict=True):
        run.hear(answer, sent)
    for run in runs:
        run.read()
    for run in sorted(runs, key=lambda run: run.deadline.at):
        run.finish()
    return [run.result() for run in runs]


class _Run:
    """One of the commands. A refusal is kept until the others have been seen to their ends."""

    deadline: Deadline

    def __init__(self, session: ProfileSession, request: RunRequest) -> None:
        self._session, self._request = session, request
        self._command = session.command(request)
        self._more = {"stdin": request.stdin, **timeouts(session.profile, request.timeout)}
        self._values = {**self._command.values, **self._more, "n": next(session.numbers)}
        self.call = tool_call(session.profile.calls["run"][0], self._values)
        self._answer: Answer | None = None
        self._refusal: Refused | None = None
        self._timed_out = False

    def hear(self, pending: Pending, sent: float) -> None:
        """Wait for the answer, once the calls before this one have had theirs.

        Others may have kept it from starting. So it is charged for no longer than the product was
        asked to wait for it, or, with no such wait, for the time since those answers.
        """
        profile, timeout = self._session.profile, self._request.timeout
        is_timed = profile.timeout_is != "none"
        its_turn = time.monotonic()
        try:
            with self._keeping_refusal():
                self._answer = pending(None if is_timed else timeout)
        except TimeoutError:
            self._session.tools.cancel()
            self._timed_out = True
        now = time.monotonic()
        asked = timeouts(profile, timeout)["timeout_ms"] / 1000
        self._left = timeout - (min(now - sent, asked) if is_timed else now - its_turn)
        self.deadline = Deadline(replace(self._request, timeout=self._left))

    def read(self) -> None:
        if self._answer:
            with self._keeping_refusal():
                self._command.resume(self._answer, self._values, self._more)

    def finish(self) -> None:
        if self._refusal or not self._command.running:
            return
        with self._keeping_refusal():
            # Its deadline has passed while others were attended to, and it may have ended in time.
            if self._left > 0 >= self.deadline.left():
                self._command.poll()
            self._timed_out = self._command.see_out(self.deadline)

    def result(self) -> CommandResult:
        if self._refusal:
            raise self._refusal
        return self._command.result(self._timed_out)

    @contextlib.contextmanager
    def _keeping_refusal(self) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            self._refusal = refusal
