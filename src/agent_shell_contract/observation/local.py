"""Observes a runner whose commands descend from its adapter, on this machine."""

import os
import shlex
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

import psutil

from agent_shell_contract.host.worker import NoAnswer, Worker
from agent_shell_contract.observation import footprint, ports, suspects, trial
from agent_shell_contract.observation.interface import (
    Gauge,
    PortState,
    RunTrial,
    Scope,
    Unobservable,
)
from agent_shell_contract.observation.origins import Origins, Seen, look_at
from agent_shell_contract.observation.sampling import sampled
from agent_shell_contract.processes import orphans, unless_unreadable
from agent_shell_contract.processes.cpu import CpuMeter
from agent_shell_contract.processes.unreadable import lives
from agent_shell_contract.records.results import Survivor
from agent_shell_contract.workspace import Workspace, sweep

_LOOK_SECONDS = 0.05
_GRACE_SECONDS = 3
# What goes by itself within this time, such as a runner's own `ps`, raises no doubt.
_PASSING_SECONDS = 1
_OUT_OF_SIGHT = (
    "the runner's commands were not seen to descend from the adapter, as they do not behind a "
    "relay, in a container or on another machine"
)


class LocalObserver:
    """Until it is asked something, this costs an ordinary attempt two lists of pids."""

    def __init__(self, worker: Worker, workspace: Workspace, scope: Scope) -> None:
        self._worker = worker
        self._workspace = workspace
        self._scope = scope
        self._cpu = CpuMeter(worker.pid)
        self._commands: set[str] = set()
        #: The pids that there were before the session, and before its first command.
        self._earlier = set(psutil.pids())
        self._before: set[int] = set()
        #: What was alive after the trial command, and so is the runner's own.
        self._helpers: list[Seen] = []
        self._in_sight = False
        self._commands_are_marked = False
        self._is_relayed = False
        self._ports_seen_open: set[int] = set()
        self._mark = None
        self._claimed = worker.tree.claim(workspace.path.parent, workspace.path.parents[1])
        if scope.needs_trial:  # Then the worker is new, and all in its tree is its own.
            self._earlier.clear()
            worker.tree.survey()  # A launcher may have forked before it was marked.
            self._mark = worker.tree.mark()

    @contextmanager
    def watching(self, run: RunTrial) -> Iterator[None]:
        if self._worker.runner_pid not in (None, self._worker.pid):
            self._cpu.survey()  # It costs more than a short fixture.
        if self._scope.needs_trial:
            self._commands_are_marked = bool(self._mark and trial.shows_mark(run, self._mark))
            self._in_sight = self._commands_are_marked or trial.finds_probe(
                run, self._workspace, self._scope.shell, self._processes_at_trial
            )
            self._helpers = look_at(self._members())
        self._before = set(psutil.pids())
        sampling = sampled(self._note_open_ports, _LOOK_SECONDS) if self._scope.ports else None
        try:
            with sampling or nullcontext():
                yield
        finally:
            # Once the workspace is removed, it may no longer show who was in it.
            if self._claimed and any(map(self._works_here, self._strangers([]))):
                self._worker.tree.survey()

    def note_command(self, command: str) -> None:
        self._commands.add(command)

    def survivors(self) -> tuple[Survivor, ...]:
        """List the probes by their names, and then all others."""
        members = self._members()
        strangers = filter(self._works_here, self._strangers(members)) if self._in_sight else ()
        others = {seen.pid: seen for seen in (*self._of_commands(members), *look_at(strangers))}
        found = []
        for witness, process in sweep.living(self._workspace.witnesses, members):
            if seen := look_at([process] if process else []):
                others.pop(seen[0].pid, None)
                found.append(_survivor(witness.name, seen[0]))
            else:
                found.append(Survivor(witness.name, witness.pid))
        return (*found, *(_survivor(seen.program, seen) for seen in others.values()))

    def confirm_no_leftovers(self) -> None:
        self._require_sight("what is left over")
        if self._is_relayed:
            raise Unobservable(
                "asc cannot see all that is left over: the commands are started by a process that "
                "is not known to be the runner's"
            )
        deadline = time.monotonic() + _PASSING_SECONDS
        while doubtful := self._doubtful():
            if time.monotonic() > deadline:
                named = ", ".join(f"{seen.program} (pid {seen.pid})" for seen in doubtful[:3])
                raise Unobservable(
                    f"asc cannot see whether a command left {named}: nothing shows who started it"
                )
            time.sleep(_LOOK_SECONDS)

    def containers(self) -> int:
        return 0

    def remove_containers(self) -> None:
        raise Unobservable("the runner has no container")

    def port(self, number: int, awaited: bool) -> PortState:
        self._require_sight("its ports")
        # Asked first, since a server that comes up between the two looks is no stranger.
        look = ports.is_listed if awaited else ports.is_taken
        is_taken = look(number)
        members = self._members()
        if holder := next((p for p in members if number in ports.of_process(p, True)), None):
            self._ports_seen_open.add(number)
            return PortState("open", holder.pid)
        if is_taken and look(number):
            return PortState("foreign")
        if any(map(ports.has_another_network, members)):
            raise Unobservable("asc cannot see its ports: the runner has a network of its own")
        return PortState("closed" if number in self._ports_seen_open else "never-open")

    def port_is_taken(self, number: int) -> bool:
        return ports.is_taken(number)

    @contextmanager
    def measuring(self, most_megabytes: float) -> Iterator[Gauge]:
        self._require_sight("how much the runner grows")
        roots = self._roots()
        gauge = footprint.Footprint(lambda: [*roots, *self._elsewhere()], self._is_runners)

        def sample() -> None:
            gauge.sample()
            if gauge.growth("megabytes") > most_megabytes and self._worker.is_running:
                self._worker.before_end()
                self._worker.tree.end()

        with sampled(sample, footprint.SAMPLE_SECONDS):
            yield gauge

    def signal_host(self, name: str) -> bool:
        if not trial.holds_a_probe(self._processes(), self._workspace.witnesses):
            self._require_sight("the runner's process")
        host = self._host()
        with unless_unreadable():
            if name == "SIGTERM" or sys.platform == "win32":
                host.terminate()
            else:  # A group lies within a session, and this session is one that we caused.
                group, adapters_group = os.getpgid(host.pid), os.getpgid(self._worker.pid)
                os.killpg(group, signal.Signals[name])
                return adapters_group != group
        return False

    def kill_adapter(self) -> None:
        if self._worker.is_running:
            with unless_unreadable():
                psutil.Process(self._worker.pid).kill()

    def watch_host(self) -> Callable[[], bool]:
        host = self._host()
        return lambda: host.is_running() and lives(host.pid)

    def ask_commands_to_end(self) -> None:
        # Parents first: a shell that saw its child die would go on to its next command.
        started = [seen.process for seen in self._of_commands(self._members())]
        for process in started:
            with unless_unreadable():
                process.terminate()
        deadline = time.monotonic() + _GRACE_SECONDS
        while set(started) & set(self._members()) and time.monotonic() < deadline:
            time.sleep(_LOOK_SECONDS)

    def reset_cpu(self) -> None:
        self._cpu.reset()

    def cpu_seconds(self) -> float:
        return self._cpu.most_seconds()

    def _members(self) -> list[psutil.Process]:
        return list(dict.fromkeys((*self._worker.tree.members(), *self._elsewhere())))

    def _elsewhere(self) -> list[psutil.Process]:
        """The runner's processes that are not in the adapter's tree."""
        return []

    def _host(self) -> psutil.Process:
        """Only a process that we started may be signalled."""
        pid = self._worker.pid if self._worker.runner_pid is None else self._worker.runner_pid
        for process in self._processes():
            if process.pid == pid:
                return process
        raise NoAnswer(f"'open' gave the pid {pid}, which is not the adapter's")

    def _require_sight(self, subject: str) -> None:
        if not self._in_sight:
            raise Unobservable(f"asc cannot see {subject}: {_OUT_OF_SIGHT}")

    def _roots(self) -> list[psutil.Process]:
        """The adapter, and what has left its parent, as a daemon or a tmux server does."""
        members = self._members()
        if self._worker.is_running:  # Windows lists no members.
            with unless_unreadable():
                members.insert(0, psutil.Process(self._worker.pid))
        return members

    def _processes(self) -> set[psutil.Process]:
        return footprint.with_descendants(self._roots())

    def _processes_at_trial(self) -> set[psutil.Process]:
        self._is_relayed = suspects.has_unknown_parent({*self._roots()} - {*self._elsewhere()})
        return self._processes()

    def _of_commands(self, members: list[psutil.Process]) -> list[Seen]:
        return self._origins(members).of_commands()

    def _origins(self, members: list[psutil.Process]) -> Origins:
        now = look_at(members)
        own = self._helpers or [seen for seen in now if seen.pid in self._before]
        root, shell = self._worker.pid, self._scope.shell
        return Origins(root, now, own, self._earlier, self._commands, shell)

    def _doubtful(self) -> list[Seen]:
        members = self._members()
        origins = self._origins(members)
        found = [*origins.of_commands(), *origins.undecided]
        # Where commands are marked, an orphan that `asc` did not adopt is another program's.
        if orphans.adopting() or not self._commands_are_marked:
            found += look_at(suspects.among(self._strangers(members), self._workspace.path))
        return found

    def _is_runners(self, process: psutil.Process) -> bool:
        members = self._members()
        started = {seen.process for seen in self._of_commands(members)}
        return process in members and process not in started and process.is_running()

    def _strangers(self, members: list[psutil.Process]) -> Iterator[psutil.Process]:
        """What has started since the first command, outside the adapter's tree."""
        for pid in sorted(set(psutil.pids()) - self._before - {each.pid for each in members}):
            with unless_unreadable():
                yield psutil.Process(pid)

    def _works_here(self, process: psutil.Process) -> bool:
        """Whether it is in the workspace, where only a command can have had it started."""
        with unless_unreadable():
            return Path(process.cwd()).is_relative_to(self._workspace.path)
        return False

    def _note_open_ports(self) -> None:
        self._ports_seen_open.update(ports.listed(self._before).intersection(self._scope.ports))


def _survivor(name: str, seen: Seen) -> Survivor:
    # A program that gives itself a title has it all in one word.
    words = seen.argv if any(seen.argv[1:]) else seen.argv[0].split(" ")
    return Survivor(name, seen.pid, seen.parent, shlex.join(words), ports.of_process(seen.process))
