"""The phrases that diagnostics are made of."""

from collections.abc import Iterable

_LONGEST_SHOWN = 60

# What other tools call a thing → what it may be called here.
_SYNONYMS = {
    word: ours.split()
    for words, ours in {
        "darwin mac osx": "macos",
        "win win32": "windows",
        "ubuntu": "linux",
        "powershell ps": "pwsh",
        "posix unix": "sh",
        "command cmd exec script shell sh": "run",
        "background spawn": "start",
        "kill": "stop",
        "assert expected": "expect",
        "code exit status rc returncode": "exit_code",
        "regex regexp pattern": "matches",
        "includes": "contains",
        "not_contains excludes": "lacks",
        "description": "why title",
        "name": "title id",
        "os": "platforms",
        "environment": "env",
        "dir directory workdir working_directory": "cwd",
        "input": "stdin send",
        "when": "if",
        "content contents": "text equals",
        "dead killed ended exited stopped": "gone",
        "running": "alive",
        "listening": "open",
        "null": "none",
    }.items()
    for word in words.split()
}


def shown(text: str) -> str:
    """Show an author's text in a message, cut to a readable length."""
    return "'" + (text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "...") + "'"


def listed(words: Iterable[str], last: str = "or") -> str:
    *others, final = words
    return f"{', '.join(others)} {last} {final}" if others else final


def closest(word: str, choices: Iterable[str]) -> str | None:
    """Return the choice that the author most likely meant by `word`, if any is near."""
    import difflib

    by_folded = {choice.lower(): choice for choice in choices}
    folded = word.strip().lower()[:100]
    for candidate in (folded, *_SYNONYMS.get(folded.replace("-", "_"), ())):
        if candidate in by_folded:
            return by_folded[candidate]
    # difflib sees little likeness in a short word with two letters swapped.
    swapped = [choice for choice in by_folded if sorted(choice) == sorted(folded)]
    near = swapped or difflib.get_close_matches(folded, by_folded, n=1, cutoff=0.7)
    return by_folded[near[0]] if near else None


def suggestion(word: str, choices: Iterable[str], otherwise: str = "") -> str:
    """Say "did you mean", or else `otherwise`, or else what the choices are."""
    choices = list(choices)
    if meant := closest(word, choices):
        return f"did you mean '{meant}'?"
    return otherwise or f"use {listed(choices)}"


def in_quotes(text: str) -> str:
    """Say how to write `text` so that YAML reads it as typed."""
    if len(text) > 2 * _LONGEST_SHOWN or not text.isprintable():
        return "write |- after the key, and the text indented on the lines below"
    if '"' in text or "\\" in text:
        return "write it in quotes: '" + text.replace("'", "''") + "'"
    return f'write it in quotes: "{text}"'
