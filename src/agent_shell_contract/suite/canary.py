"""Tells a runner that can run nothing from one that fails a fixture, to say so just once."""

import threading
from dataclasses import replace
from pathlib import Path

from agent_shell_contract.errors import UsageError
from agent_shell_contract.fixture import Check, Command, Expect, Fixture, Run
from agent_shell_contract.host.pool import Slot
from agent_shell_contract.interpreter.attempts import Attempt, Conditions, attempt
from agent_shell_contract.interpreter.plan import Plan, Target, make_plan
from agent_shell_contract.results import Status

_UNANSWERED_IN_A_ROW = 3
_ANY_ANSWER = Expect(any_of=(Expect(), Expect(timed_out=True), Expect(refused=True)))
_CANARY = Fixture(
    id="canary",
    title="The runner can run the probe",
    path=Path(),
    steps=(
        Run(command=Command({"default": "${{ probe }} as canary"}), expect=_ANY_ANSWER),
        Check(processes={"canary": "gone"}),
    ),
)


class AlwaysBreaks(Exception):
    """The adapter breaks down on the simplest command too, so going on would show nothing."""


class Canary:
    """Flies only after something went wrong, so a sound runner never pays for it."""

    def __init__(self, target: Target, conditions: Conditions) -> None:
        plan = make_plan(_CANARY, target)
        assert isinstance(plan, Plan)
        self._plan = plan
        self._conditions = replace(conditions, keep=False)
        self._lock = threading.Lock()
        self._probe_flight: Attempt | None = None
        self._unanswered = 0
        self._broken: AlwaysBreaks | None = None

    def after_attempt(self, made: Attempt, slot: Slot) -> None:
        """Raise a UsageError if the attempt went wrong because no probe can run."""
        if made.status is Status.PASS or made.unanswered or not made.used_probe:
            return
        with self._lock:
            flight = self._probe_flight = self._probe_flight or self._fly(slot)
        output = flight.steps[0].output if flight.steps else None
        # A timeout may be the machine's fault.
        if flight.inconclusive and not (output and output.timed_out):
            said = "it refused" if output is None else f"exit code {output.exit_code}"
            text = " ".join((output.stdout + output.stderr).split())[:300] if output else ""
            raise UsageError(
                f"the runner cannot run asc's probe ({said}{text and ': ' + text}). It must be "
                "allowed to start Python and to write in asc's temporary folder; check its "
                "sandbox, its command policy and its shell"
            )

    def after_verdict(self, made: Attempt, slot: Slot) -> None:
        """Raise AlwaysBreaks after several breakdowns that no fixture can have caused."""
        if not made.unanswered:
            self._unanswered = 0
            return
        with self._lock:
            self._unanswered += 1
            if self._unanswered >= _UNANSWERED_IN_A_ROW and not self._broken:
                self._unanswered = 0
                if (flight := self._fly(slot)).unanswered:
                    self._broken = AlwaysBreaks(
                        f"the adapter breaks even on a trivial command: {flight.message}"
                    )
        if self._broken:
            raise self._broken

    def _fly(self, slot: Slot) -> Attempt:
        return attempt(self._plan, slot, self._conditions, 1)
