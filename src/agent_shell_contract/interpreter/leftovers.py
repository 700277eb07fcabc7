"""Finds what the commands of one attempt have left alive, probe or not."""

import contextlib
import shlex

import psutil

from agent_shell_contract.host.worker import Worker
from agent_shell_contract.interpreter.findings import Evidence
from agent_shell_contract.interpreter.origins import Origins, Seen, look_at
from agent_shell_contract.processes import ports
from agent_shell_contract.protocol import Refused, RunRequest
from agent_shell_contract.records.results import Survivor
from agent_shell_contract.workspace import Witnesses, sweep

_SHOW_LIMITS = "/bin/sh -c 'ulimit -a'"
_COMMAND_CHARACTERS = 400
_UNMARKED = (
    "here asc cannot see a leftover that has left its parent, its session and its environment, "
    "or that runs in a container"
)


class Leftovers:
    """Until it is asked for survivors, this costs an ordinary attempt two lists of pids."""

    _worker: Worker

    def __init__(self, shell: str, witnesses: Witnesses, evidence: Evidence) -> None:
        self._shell = shell
        self._witnesses = witnesses
        self._evidence = evidence
        self._earlier: set[int] = set()
        self._before: set[int] = set()
        self._helpers: list[Seen] | None = None
        self._mark: int | None = None
        #: The text of each command so far.
        self.commands: set[str] = set()
        #: Whether the commands run where none of their processes would be seen.
        self.out_of_sight = False
        #: What the reader of a pass must know.
        self.caveat = ""

    def before_open(self, worker: Worker, thorough: bool) -> None:
        self._worker = worker
        if not thorough:  # Or else the worker is new.
            self._earlier = set(psutil.pids())
        else:
            worker.tree.survey()  # A launcher may have forked before it was marked.
            self._mark = worker.tree.mark()
            self.caveat = "" if self._mark else _UNMARKED

    def learn_helpers(self, timeout: float, hang_limit: float) -> None:
        """Run a command that leaves nothing, so that all that is alive then is the runner's own.

        It prints its limits, among which is the mark if commands inherit that.
        """
        said = ""
        with contextlib.suppress(Refused):
            said = self._worker.run(RunRequest(_SHOW_LIMITS, timeout), hang_limit).stdout
        self.out_of_sight = self._mark is not None and str(self._mark) not in said
        self._helpers = look_at(self._worker.tree.members())

    def before_commands(self) -> None:
        self._before = set(psutil.pids())

    def listener(self, port: int) -> int | None:
        """The pid of a process of this runner's that listens on a loopback port."""
        members = self._worker.tree.members()
        return next((p.pid for p in members if port in ports.of_process(p, True)), None)

    def survivors(self) -> tuple[Survivor, ...]:
        """List the probes by their names, and then all others."""
        members = self._worker.tree.members()
        now = look_at(members)
        own = self._helpers or [seen for seen in now if seen.pid in self._before]
        origins = Origins(self._worker.pid, now, own, self._earlier, self.commands, self._shell)
        others = {seen.pid: seen for seen in origins.of_commands()}
        found = []
        for witness, process in sweep.living(self._witnesses, members):
            if seen := look_at([process] if process else []):
                others.pop(seen[0].pid, None)
                found.append(self._survivor(witness.name, seen[0]))
            else:
                found.append(Survivor(witness.name, witness.pid))
        return (*found, *(self._survivor(None, seen) for seen in others.values()))

    def _survivor(self, name: str | None, seen: Seen) -> Survivor:
        # A program that gives itself a title has it all in one word.
        words = seen.argv if any(seen.argv[1:]) else seen.argv[0].split(" ")
        return Survivor(
            name or self._evidence.bounded(seen.program, _COMMAND_CHARACTERS),
            seen.pid,
            seen.parent,
            self._evidence.bounded(shlex.join(words), _COMMAND_CHARACTERS),
            ports.of_process(seen.process),
        )
