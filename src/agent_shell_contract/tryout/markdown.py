"""The bug report of `asc try`, for a maintainer who may not have `asc`."""

from collections.abc import Iterator, Sequence

from agent_shell_contract.dialects import Dialect, quote
from agent_shell_contract.phrases import clipped
from agent_shell_contract.reports import wording
from agent_shell_contract.reports.markdown import BUDGET
from agent_shell_contract.reports.markdown_text import block, code, prose, table
from agent_shell_contract.reports.text import printable
from agent_shell_contract.tryout import facts
from agent_shell_contract.tryout.records import Request, Tryout

_CELL, _COMMAND = 160, 4000
_PLACEHOLDERS = (
    "`${{ workspace }}` is a temporary folder. `${{ home }}`, `${{ user }}`, `${{ host }}` and"
    " `${{ env.NAME }}` stand for private values."
)
_WITHOUT_ASC = (
    "Have the agent run that command in the project's folder, with the timeout that the table"
    " gives. Five seconds after it has answered, look for what the command started, from another"
    " terminal. The answer should come no later than the timeout, and after a timeout nothing"
    " should be left."
)


def render(request: Request, tryouts: Sequence[Tryout]) -> str:
    """`request` must be rid of what is private, as the tryouts are."""
    rows = [
        (code(t.name, _CELL), prose(facts.result(t), _CELL), facts.took(t), facts.count(t))
        for t in tryouts
    ]
    parts = [
        f"## Shell contract: {code(request.command, 80)}",
        block(clipped(request.command, _COMMAND), "sh"),
        f"It ran in {code(request.folder, 400) if request.folder else 'an empty folder'}.",
        table(("Adapter", "Result", "Took", "Left behind"), rows),
        *(part for t in tryouts for part in _section(request, t, BUDGET // 2 // len(tryouts))),
        "### Without asc",
        _WITHOUT_ASC,
        block("ps -A -o pid,ppid,etime,args\nlsof -nP -iTCP -sTCP:LISTEN", "sh"),
    ]
    if any("${{" in part for part in parts):
        parts.append(_PLACEHOLDERS)
    return "\n\n".join(parts) + "\n"


def _section(request: Request, tryout: Tryout, limit: int) -> Iterator[str]:
    yield f"### {code(tryout.name, _CELL)}: {facts.verdict(tryout)}"
    setting = wording.setting(tryout.setting) if tryout.setting else []
    known = dict([*(fact for fact in facts.seen(tryout) if fact[1]), *setting])
    yield block(clipped(printable("\n".join(wording.columns([*known.items()]))), limit))
    if tryout.setting:
        words = [*tryout.setting.arguments, "--timeout", f"{request.timeout:g}"]
        words += ["--cwd", request.folder] if request.folder else []
        again = " ".join(quote(Dialect.SH, word) for word in (request.command, *words))
        yield "To see it again:"
        yield block(clipped(f"asc try {again}", limit // 2), "sh")
