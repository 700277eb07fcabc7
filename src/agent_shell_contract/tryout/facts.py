"""What every format says about a command that was tried, as plain text."""

from collections.abc import Sequence

from agent_shell_contract.protocol import Feature
from agent_shell_contract.records.results import MOST_SURVIVORS
from agent_shell_contract.reports import wording
from agent_shell_contract.reports.wording import Fact
from agent_shell_contract.tryout.records import Ending, Request, Tryout


def asked(request: Request) -> list[Fact]:
    folder = request.folder or "an empty temporary one"
    return [("command", request.command), ("folder", folder)]


def seen(tryout: Tryout) -> list[Fact]:
    """The same labels for every runner, with empty text where there is nothing to say."""
    setting, notes = tryout.setting, list(tryout.notes)
    if setting and tryout.ending is Ending.TIMED_OUT:
        notes += [wording.SOFT_TIMEOUT] * (Feature.SOFT_TIMEOUT in setting.adapter.features)
    return [
        ("runner", setting.adapter.runner if setting else ""),
        ("result", result(tryout)),
        ("took", took(tryout)),
        ("told", _told(tryout)),
        ("left", _left(tryout)),
        ("note", "\n".join(notes)),
    ]


def result(tryout: Tryout) -> str:
    said = wording.ending(tryout.output) if tryout.output else ()
    return ", ".join(dict.fromkeys([tryout.ending, *said]))


def took(tryout: Tryout) -> str:
    if tryout.seconds is None:
        return ""
    return f"{tryout.seconds:.1f} s (timeout {tryout.timeout:g} s)"


def count(tryout: Tryout) -> str:
    """Say how many processes it left."""
    if not tryout.leftovers:
        return "unknown" if tryout.leftovers is None else "nothing"
    number = len(tryout.leftovers)
    return "at least " * (number == MOST_SURVIVORS) + f"{number} process{'es' * (number > 1)}"


def verdict(tryout: Tryout) -> str:
    """Say `timed out, and left 1 process`."""
    if tryout.leftovers is None:
        known = tryout.ending is not Ending.UNKNOWN
        return f"{tryout.ending}, and what it left is unknown" if known else tryout.ending
    return f"{tryout.ending}, and left {count(tryout)}"


def clean_up(tryouts: Sequence[Tryout]) -> str:
    if unended := [str(pid) for tryout in tryouts for pid in tryout.unended]:
        return f"asc could not end pid {', '.join(unended)}; end that yourself."
    return "asc has ended what was left." * any(tryout.leftovers for tryout in tryouts)


def _told(tryout: Tryout) -> str:
    if not (output := tryout.output):
        return tryout.refusal or ""
    streams = (text.rstrip("\r\n") for text in (output.stdout, output.stderr))
    text = output.raw or "\n".join(filter(None, streams))
    return text.replace("\r\n", "\n").rstrip("\n") or "(no output)"


def _left(tryout: Tryout) -> str:
    if tryout.leftovers:
        return "\n".join(map(wording.survivor, tryout.leftovers))
    return "" if tryout.seconds is None else count(tryout)
