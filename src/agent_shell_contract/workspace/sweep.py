"""Ends an attempt's probes after the verdict, and nothing else."""

import contextlib
import time
from collections.abc import Collection

import psutil

from agent_shell_contract.launch.files import remove_tree
from agent_shell_contract.processes.unreadable import unless_unreadable
from agent_shell_contract.workspace.witnesses import Witness, Witnesses

_EXIT_SECONDS = 1


def living(
    witnesses: Witnesses, among: Collection[psutil.Process]
) -> list[tuple[Witness, psutil.Process | None]]:
    """List the probes that are still alive. One in a sandbox is known by the lock that it holds."""
    found = []
    with contextlib.suppress(OSError):  # A command removed the state.
        for witness in witnesses.all():
            if witness.lives:
                holders = (process for process in among if _holds_lock(process, witness))
                found.append((witness, _process_of(witness, witnesses) or next(holders, None)))
    return found


def sweep(witnesses: Witnesses) -> bool:
    """End the probes, and say whether any witness had come up."""
    if not witnesses.prepared:
        return False
    seen = []
    with contextlib.suppress(OSError):  # A command removed the state, which ends the probes too.
        # Probes that can still run end by themselves now: those in a sandbox, and nameless ones.
        (witnesses.folder / "settings").unlink()
        seen = witnesses.all()
        alive = [witness for witness in seen if witness.lives]
        for witness in alive:
            _kill(witness, witnesses)
        deadline = time.monotonic() + _EXIT_SECONDS
        while any(witness.lives for witness in alive) and time.monotonic() < deadline:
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


def _holds_lock(process: psutil.Process, witness: Witness) -> bool:
    with unless_unreadable():
        return any(file.path == witness.stem + ".lock" for file in process.open_files())
    return False


def _kill(witness: Witness, witnesses: Witnesses) -> None:
    if process := _process_of(witness, witnesses):
        with unless_unreadable():
            process.kill()
