"""Ends an attempt's probes after the verdict, and nothing else."""

import contextlib
import time

import psutil

from agent_shell_contract.processes.unreadable import unless_unreadable
from agent_shell_contract.results import Survivor
from agent_shell_contract.workspace.folders import remove_tree
from agent_shell_contract.workspace.witnesses import Witness, Witnesses

_EXIT_SECONDS = 1


def survivors(witnesses: Witnesses) -> tuple[Survivor, ...]:
    """List the probes that are still alive."""
    found = []
    with contextlib.suppress(OSError):  # A command removed the state.
        for witness in witnesses.all():
            if witness.lives:
                process = _process_of(witness, witnesses)
                parent = _parent(process) if process else None
                found.append(Survivor(witness.name, witness.pid, parent))
    return tuple(found)


def sweep(witnesses: Witnesses) -> bool:
    """End the probes, and say whether any witness had come up."""
    if not witnesses.prepared:
        return False
    seen = []
    with contextlib.suppress(OSError):  # A command removed the state, which ends the probes too.
        # Probes that can still run end by themselves now: those in a sandbox, and nameless ones.
        (witnesses.folder / "settings").unlink()
        seen = witnesses.all()
        living = [witness for witness in seen if witness.lives]
        for witness in living:
            _kill(witness, witnesses)
        deadline = time.monotonic() + _EXIT_SECONDS
        while any(witness.lives for witness in living) and time.monotonic() < deadline:
            time.sleep(0.005)
    remove_tree(witnesses.folder)
    return bool(seen)


def _process_of(witness: Witness, witnesses: Witnesses) -> psutil.Process | None:
    """Find a witness's process. Its pid may be a sandbox's, or reused, so that is not enough."""
    with unless_unreadable():
        process = psutil.Process(witness.pid)
        if str(witnesses.folder) in process.cmdline() and witness.lives:
            return process
    return None


def _parent(process: psutil.Process) -> int | None:
    with unless_unreadable():
        return process.ppid()
    return None


def _kill(witness: Witness, witnesses: Witnesses) -> None:
    if process := _process_of(witness, witnesses):
        with unless_unreadable():
            process.kill()
