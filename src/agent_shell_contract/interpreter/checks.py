"""The `check` step: looks at processes, ports and files from outside the runner."""

import os
from collections.abc import Iterator
from pathlib import Path

from agent_shell_contract.interpreter.context import Context
from agent_shell_contract.interpreter.findings import Failed, Inconclusive, Mismatch, NoVerdict
from agent_shell_contract.interpreter.matchers import match_text
from agent_shell_contract.phrases import listed
from agent_shell_contract.processes import ports
from agent_shell_contract.records.fixture import Check, TextMatcher
from agent_shell_contract.workspace import Witness

_MAX_FILE_BYTES = 32 << 20
_MOST_NAMED = 3
_FOREIGN = "is held by a process that is not this runner's"


class _Unproven(Mismatch):
    """What was seen says nothing about the runner."""


def check(context: Context, step: Check) -> None:
    timeout, hold = context.clock.scaled(step.timeout), context.clock.scaled(step.hold_for)
    unmet: list[Mismatch] = []
    for _ in context.clock.polls(timeout):
        if not (unmet := list(_observe(context, step, timeout))):
            break
    conclude(unmet, f"within {timeout:g} s")
    context.watched(hold)
    for _ in context.clock.polls(hold) if hold else ():
        conclude(list(_observe(context, step, timeout)), f"for {hold:g} s")


def conclude(unmet: list[Mismatch], when: str) -> None:
    if unproven := [mismatch for mismatch in unmet if isinstance(mismatch, _Unproven)]:
        raise Inconclusive(*unproven)
    if unmet:
        raise Failed(*(Mismatch(f"{m.expected} {when}", m.saw) for m in unmet))


def _observe(context: Context, step: Check, timeout: float) -> Iterator[Mismatch]:
    named_ports = {name: state for name, state in step.ports.items() if isinstance(name, str)}
    for states, look in ((step.processes, _process), (named_ports, _port)):
        for name, state in states.items():
            witnesses = context.workspace.witnesses.named(name)
            if not witnesses:
                yield _Unproven(f"{name} {state}", f"{name} never came up")
            for witness in witnesses:
                unmet = list(look(witness, state, timeout))
                # Asked second: a probe leaves this mark before it ends.
                if witness.ran_out:
                    unmet = [_Unproven(f"{name} {state}", f"{name} ran out of time by itself")]
                yield from unmet
    for port, state in step.ports.items():
        if isinstance(port, int):
            yield from _numbered_port(context, port, state)
    if step.leftovers:
        yield from _leftovers(context)
    for path, wanted in step.files.items():
        yield from _file(context, path, wanted)


def _process(witness: Witness, state: str, timeout: float) -> Iterator[Mismatch]:
    name = witness.name
    if state == "gone" and witness.lives:
        yield Mismatch(f"{name} gone", f"{name} alive (pid {witness.pid})")
    elif state == "alive" and not witness.answers(timeout):
        yield Mismatch(f"{name} alive", f"{name} {'not answering' if witness.lives else 'gone'}")


def _port(witness: Witness, state: str, timeout: float) -> Iterator[Mismatch]:
    subject = f"{witness.name}'s port"
    expected = f"{subject} {state}"
    if witness.port is None and (witness.lives or state == "closed"):
        yield _Unproven(expected, f"{witness.name} never listened")
    elif witness.accepts(timeout):
        if state == "closed":
            yield Mismatch(expected, f"{subject} {witness.port} open (pid {witness.pid})")
    elif witness.lives:
        yield _Unproven(expected, f"{subject} out of reach; the runner must share asc's loopback")
    elif state == "open":
        yield Mismatch(expected, f"{subject} closed")


def refuse_taken_port(port: int) -> None:
    """A command's server cannot have a port that another holds, so its state would show nothing."""
    if ports.is_taken(port):
        raise NoVerdict(f"port {port} {_FOREIGN}; stop that, or give the fixture another port")


def _numbered_port(context: Context, port: int, state: str) -> Iterator[Mismatch]:
    holder = context.leftovers.listener(port)
    # Asked again, since the command's own server may have come up between the two looks.
    if not holder and ports.is_taken(port) and not (holder := context.leftovers.listener(port)):
        yield _Unproven(f"port {port} {state}", f"port {port} {_FOREIGN}")
    elif holder and state == "closed":
        yield Mismatch(f"port {port} closed", f"port {port} open (pid {holder})")
    elif not holder and state == "open":
        yield Mismatch(f"port {port} open", f"port {port} closed")


def _leftovers(context: Context) -> Iterator[Mismatch]:
    # Twice, since one look misses a process that hands over to its child just then.
    if found := context.leftovers.survivors() or context.leftovers.survivors():
        names = [f"{each.name} (pid {each.pid})" for each in found[:_MOST_NAMED]]
        more = [f"{len(found) - _MOST_NAMED} more"] * (len(found) > _MOST_NAMED)
        yield Mismatch("no leftovers", f"{listed(names + more, 'and')} alive")
    elif context.leftovers.out_of_sight:
        raise NoVerdict(
            "cannot tell what is left over: a trial command did not show that the runner's "
            "commands descend from it, as they do not in a container or on another machine"
        )


def _file(context: Context, name: str, wanted: TextMatcher | bool) -> Iterator[Mismatch]:
    path, subject = context.workspace.path / name, f"file {name}"
    if isinstance(wanted, bool):
        if os.path.lexists(path) != wanted:
            words = (f"no {subject}", f"{subject} there")
            yield Mismatch(words[wanted], words[not wanted])
    elif name.endswith("/"):
        if not path.is_dir():
            yield Mismatch(f"folder {name} there", f"no folder {name}")
        else:
            yield from match_text(context, f"the files in {name}", wanted, _listing(path))
    elif not os.path.isfile(path):  # Reading a named pipe could block for ever.
        yield Mismatch(f"{subject} there", f"no {subject}")
    else:
        with path.open("rb") as file:
            data = file.read(_MAX_FILE_BYTES + 1)
        if len(data) > _MAX_FILE_BYTES:
            raise NoVerdict(f"{subject} is over {_MAX_FILE_BYTES >> 20} MB, too large to match")
        yield from match_text(context, subject, wanted, data.decode("utf-8", "replace"))


def _listing(folder: Path) -> str:
    """Name all that is beneath it, but for folders: a line each, in order."""
    paths = (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return "\n".join(sorted(path.relative_to(folder).as_posix() for path in paths))
