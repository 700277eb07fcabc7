"""What a failed fixture gave the runner beside its commands, as facts for any format."""

from agent_shell_contract.records.results import Result
from agent_shell_contract.reports.text import one_line

_LONGEST_LABEL = 40


def fixture_facts(result: Result) -> list[tuple[str, str]]:
    """Its settings, and then its files. Those with the same text are named together."""
    facts = [(one_line(key, _LONGEST_LABEL), text) for key, text in result.given.items()]
    if folders := [path for path in result.files if path.endswith("/")]:
        facts.append(("folders", ", ".join(folders)))
    alike: dict[str, list[str]] = {}
    for path, text in result.files.items():
        if path not in folders:
            alike.setdefault(text, []).append(path)
    for text, paths in alike.items():
        content = "".join(f"\n| {line}" for line in text.removesuffix("\n").split("\n"))
        facts.append(("file", ", ".join(paths) + (content if text else " (empty)")))
    return facts
