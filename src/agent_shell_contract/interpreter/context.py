"""What the steps of one attempt share."""

import os
from collections.abc import Callable, Mapping

from agent_shell_contract.dialects import invocation, quote
from agent_shell_contract.fixture import PLACEHOLDER, Check, Command, Run, Step, Wait
from agent_shell_contract.host.worker import Worker
from agent_shell_contract.interpreter.clock import Clock
from agent_shell_contract.interpreter.findings import Evidence
from agent_shell_contract.interpreter.plan import Plan
from agent_shell_contract.protocol import CommandResult, JobState
from agent_shell_contract.workspace import Workspace


class Context:
    worker: Worker

    def __init__(
        self, plan: Plan, workspace: Workspace, clock: Clock, scrub: Callable[[str], str]
    ) -> None:
        self.plan = plan
        self.workspace = workspace
        self.clock = clock
        self.features = plan.target.hello.features
        self.evidence = Evidence(lambda text: scrub(self._fold(text)))
        #: The fixture's name for a job → the runner's handle, and whether it is on a terminal.
        self.jobs: dict[str, tuple[str, bool]] = {}
        #: The runner's last answer in the present step.
        self.reply: CommandResult | JobState | None = None
        self.session_open = False
        #: Whether the worker is of no use to another attempt.
        self.worker_spent = False

    def expand(self, text: str, escape: Callable[[str], str] = str) -> str:
        return PLACEHOLDER.sub(lambda found: escape(self._value(found[1])), text)

    def expand_all(self, variables: Mapping[str, str]) -> dict[str, str]:
        return {name: self.expand(value) for name, value in variables.items()}

    def shell_text(self, command: Command) -> str:
        dialect = self.plan.dialect

        def word(name: str) -> str:
            if name == "probe":
                return invocation(dialect, self._probe())
            return quote(dialect, self._value(name))

        return PLACEHOLDER.sub(lambda found: word(found[1]), self.template(command))

    def template(self, command: Command) -> str:
        return command.choose(self.plan.dialect, self.plan.target.system) or ""

    def _value(self, name: str) -> str:
        match name:
            case "probe":
                return " ".join(self._probe())
            case "workspace":
                return str(self.workspace.path)
            case "path":
                return os.environ.get("PATH", os.defpath)
        value = self.plan.fixture.values[name]
        return value.text * value.times

    def _probe(self) -> list[str]:
        lifetime = sum(self._longest(step) for _, step in self.plan.steps) + self.clock.scaled(60)
        self.workspace.witnesses.prepare(self.clock.scale, lifetime)
        return self.workspace.probe_argv

    def _longest(self, step: Step) -> float:
        """Bound how long a step can take before it ends one way or another."""
        if isinstance(step, Run):
            return self.clock.hang_limit(self.clock.timeout(step.due)) * step.repeat
        seconds = step.timeout if isinstance(step, Wait | Check) else 10
        if isinstance(step, Check):
            seconds += step.hold_for
        return self.clock.hang_limit(self.clock.scaled(seconds))

    def _fold(self, text: str) -> str:
        """Put the placeholders back, so that evidence reads the same on every machine."""
        if self.workspace.witnesses.prepared:
            argv = self.workspace.probe_argv
            for form in (invocation(self.plan.dialect, argv), " ".join(argv)):
                text = text.replace(form, "${{ probe }}")
        return text.replace(str(self.workspace.path), "${{ workspace }}")
