"""The bug report of `asc try`, for a maintainer who may not have `asc`."""

from collections.abc import Iterator, Sequence

from agent_shell_contract.phrases import clipped
from agent_shell_contract.reports import commands, wording
from agent_shell_contract.reports.markdown import BUDGET
from agent_shell_contract.reports.markdown_text import block, code, prose, table
from agent_shell_contract.reports.privacy import Privacy
from agent_shell_contract.reports.text import printable
from agent_shell_contract.tryout import facts
from agent_shell_contract.tryout.records import Request, Tryout

_CELL, _COMMAND = 160, 4000
#: Stands in the place of an earlier report, until there is a new one.
UNFINISHED = "## Shell contract: no result\n\n`asc try` ended early, or is still running.\n"
_PARTIAL = "> `asc try` was interrupted, so this report may lack a runner or a result."
_WITHOUT_ASC = (
    "Have the agent run that command in the project's folder, with the timeout that the table"
    " gives. Five seconds after it has answered, look for what the command started, from another"
    " terminal. The answer should come no later than the timeout, and after a timeout nothing"
    " should be left."
)


def render(
    request: Request, tryouts: Sequence[Tryout], privacy: Privacy, *, partial: bool = False
) -> str:
    command, folder = privacy.parts(request.command), privacy.text(request.folder or "")
    limit = BUDGET // 2 // len(tryouts)
    rows = [
        (code(t.name, _CELL), prose(facts.result(t), _CELL), facts.took(t), facts.count(t))
        for t in tryouts
    ]
    parts = [
        f"## Shell contract: {code(commands.joined(command), 80)}",
        *[_PARTIAL] * partial,
        _whole(commands.script(command), _COMMAND),
        f"It ran in {code(folder, 400) if folder else 'an empty folder'}.",
        table(("Adapter", "Result", "Took", "Left behind"), rows),
        *(part for t in tryouts for part in _section(request, t, privacy, limit)),
        "### Without asc",
        _WITHOUT_ASC,
        block("ps -A -o pid,ppid,etime,args\nlsof -nP -iTCP -sTCP:LISTEN", "sh"),
    ]
    if any("${{" in part for part in parts):
        parts.append(wording.PRIVATE_VALUES)
    return "\n\n".join(parts) + "\n"


def _section(request: Request, tryout: Tryout, privacy: Privacy, limit: int) -> Iterator[str]:
    yield f"### {code(tryout.name, _CELL)}: {facts.verdict(tryout)}"
    setting = wording.setting(tryout.setting) if tryout.setting else []
    known = dict([*(fact for fact in facts.seen(tryout) if fact[1]), *setting])
    yield block(clipped(printable("\n".join(wording.columns([*known.items()]))), limit))
    if tryout.setting:
        yield "To see it again:"
        yield _whole(_again(request, tryout.setting.arguments, privacy), limit // 2)


def _again(request: Request, flags: Sequence[str], privacy: Privacy) -> str:
    rest = [*map(commands.split, flags), ["--timeout"], [f"{request.timeout:g}"]]
    rest += [["--cwd"], privacy.parts(request.folder)] if request.folder else []
    command = privacy.parts(request.command)
    words = [*rest, ["--"], command] if request.command.startswith("-") else [command, *rest]
    return f"asc try {commands.line(words)}"


def _whole(command: str, limit: int) -> str:
    """Half a command is worse than none, if someone pastes it."""
    return block(command if len(command) <= limit else "# Left out for length.", "sh")
