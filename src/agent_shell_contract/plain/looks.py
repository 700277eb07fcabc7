"""A check's observations, as commands for the reader's own terminal."""

from collections.abc import Iterator, Sequence

from agent_shell_contract.plain.quoting import NoPlainForm, word
from agent_shell_contract.plain.verbs import Markers
from agent_shell_contract.records.fixture import Check, TextMatcher

NOTHING, SOMETHING = TextMatcher(equals=""), TextMatcher(min_bytes=1)
LEVEL = TextMatcher(equals="level")
#: The reader sets this variable to the id of the runner's process.
PID = "AGENT_PID"
_PS, _NOTED = "ps -A -ww -o pid= -o args=", "/.processes"
# A filter by folder, parent or variable would miss just the process that got away.
_NO_LEFTOVERS = "none of these new processes comes from a command above; the agent's own may stay"


def note_processes(folder: str) -> str:
    """The command that comes first, if leftovers are to be looked for."""
    return f"{_PS} >{word(folder + _NOTED)}"


def descriptors(most: int, folder: str) -> tuple[str, str]:
    """The commands for before and after a step. With a wrong pid neither prints a verdict."""
    count, noted = f"files=$(ls /proc/${{{PID}:?}}/fd) &&", word(f"{folder}/.descriptors")
    grown = f'$(($(echo "$files" | wc -l) - $(cat {noted})))'
    return (
        f'{count} echo "$files" | wc -l >{noted}',
        f"{count} if [ {grown} -le {most} ]; then echo level; else echo grown; fi",
    )


def of(
    step: Check, witnesses: Markers, folder: str
) -> Iterator[tuple[str, TextMatcher | None, str]]:
    """Yield each command, what it must print, and what that means if it is not obvious."""
    if gone := [name for name, state in step.processes.items() if state == "gone"]:
        yield _pgrep(gone, witnesses), NOTHING, "a pid means that the process is still there"
    for name in step.processes:
        if name not in gone:
            yield _pgrep([name], witnesses), SOMETHING, "the process must still be there"
    if step.leftovers:
        yield f"{_PS} | grep -vxFf {word(folder + _NOTED)}", None, _NO_LEFTOVERS
    for key, state in step.ports.items():
        if isinstance(key, str) and key not in witnesses.ports:
            raise NoPlainForm(f"the port of {key} is not known")
        # A server that is not ours may have chosen IPv6.
        where = f"127.0.0.1/{witnesses.ports[key]}" if isinstance(key, str) else f"localhost/{key}"
        connect = f"bash -c ': </dev/tcp/{where}' 2>/dev/null"
        yield f"{connect} && echo open || echo closed", TextMatcher(equals=state), ""
    for name, wanted in step.files.items():
        path = word(f"{folder}/{name}".removesuffix("/").removesuffix("/."))
        if isinstance(wanted, bool):
            answer = TextMatcher(equals="there" if wanted else "missing")
            yield f"test -e {path} && echo there || echo missing", answer, ""
        elif name.endswith("/"):
            yield f"(cd {path} && find . ! -type d | cut -c3- | LC_ALL=C sort)", wanted, ""
        else:
            yield f"cat {path}", wanted, ""


def _pgrep(names: Sequence[str], witnesses: Markers) -> str:
    found = [pattern for name in names for pattern in witnesses.patterns.get(name, [None])]
    if None in found:
        raise NoPlainForm("a process that it watches has no command line of its own")
    patterns = list(filter(None, found))
    if len(patterns) > 1 and all(pattern.startswith("sleep ") for pattern in patterns):
        patterns = [f"sleep ({'|'.join(p.removeprefix('sleep ') for p in patterns)})"]
    return f"pgrep -fx {word('|'.join(patterns))}"
