"""Finds out, by a command that leaves nothing, whether commands descend from the adapter."""

from collections.abc import Callable, Collection

import psutil

from agent_shell_contract.dialects import dialect_of, invocation
from agent_shell_contract.observation.interface import RunTrial
from agent_shell_contract.observation.sampling import sampled
from agent_shell_contract.workspace import Witnesses, Workspace, sweep

_SHOW_LIMITS = "/bin/sh -c 'ulimit -a'"
_PROBE_LIFETIME = 600
_LOOK_SECONDS = 0.02

_Processes = Callable[[], Collection[psutil.Process]]


def shows_mark(run: RunTrial, mark: int) -> bool:
    return str(mark) in run(_SHOW_LIMITS)


def finds_probe(run: RunTrial, workspace: Workspace, shell: str, processes: _Processes) -> bool:
    """Run a probe that waits until it has been looked for. Unlike the mark, it works on any OS."""
    # Apart from the fixture's own, so that it is no sign that those can run.
    witnesses = Witnesses(workspace.witnesses.folder.with_name("trial"))
    witnesses.prepare(1, _PROBE_LIFETIME)
    looked = witnesses.folder / "looked"
    answers: list[bool] = []

    def look() -> None:
        if not answers and witnesses.all():
            answers.append(holds_a_probe(processes(), witnesses))
            looked.touch()

    argv = [*workspace.probe_argv[:-1], str(witnesses.folder), "as", "trial", "until", str(looked)]
    try:
        with sampled(look, _LOOK_SECONDS):
            run(invocation(dialect_of(shell), argv))
    finally:
        sweep.sweep(witnesses)
    return any(answers)


def holds_a_probe(processes: Collection[psutil.Process], witnesses: Witnesses) -> bool:
    return any(process in processes for _, process in sweep.living(witnesses, processes))
