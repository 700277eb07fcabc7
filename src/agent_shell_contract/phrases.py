"""The phrases that diagnostics are made of."""

import difflib
from collections.abc import Collection, Iterable, Mapping

_LONGEST_SHOWN = 60

# A choice → what other tools call it.
Synonyms = Mapping[str, Collection[str]]


def shown(text: str) -> str:
    """Show an author's text in a message, cut to a readable length."""
    return "'" + (text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "...") + "'"


def clipped(text: str, limit: int, dropped: int = 0) -> str:
    """Keep both ends of a long text, whose middle has lost `dropped` characters already."""
    if len(text) <= limit and not dropped:
        return text
    half = min(limit, len(text)) // 2
    left_out = len(text) + dropped - 2 * half
    return f"{text[:half]}[… {left_out} characters left out …]{text[-half:]}"


def listed(words: Iterable[str], last: str = "or") -> str:
    *others, final = words
    return f"{', '.join(others)} {last} {final}" if others else final


def closest(word: str, choices: Iterable[str], synonyms: Synonyms | None = None) -> str | None:
    """Return the choice that the author most likely meant by `word`, if any is near."""
    by_folded = {choice.lower(): choice for choice in choices}
    folded = word.strip().lower()[:100]
    ours = [name for name, others in (synonyms or {}).items() if folded.replace("-", "_") in others]
    for candidate in (folded, *ours):
        if candidate in by_folded:
            return by_folded[candidate]
    # difflib sees little likeness in a short word with two letters swapped.
    swapped = [choice for choice in by_folded if sorted(choice) == sorted(folded)]
    near = swapped or difflib.get_close_matches(folded, by_folded, n=1, cutoff=0.7)
    return by_folded[near[0]] if near else None


def suggestion(
    word: str, choices: Iterable[str], otherwise: str = "", synonyms: Synonyms | None = None
) -> str:
    """Say "did you mean", or else `otherwise`, or else what the choices are."""
    choices = list(choices)
    if meant := closest(word, choices, synonyms):
        return f"did you mean '{meant}'?"
    return otherwise or f"use {listed(choices)}"


def in_quotes(text: str) -> str:
    """Say how to write `text` so that YAML reads it as typed."""
    if len(text) > 2 * _LONGEST_SHOWN or not text.isprintable():
        return "write |- after the key, and the text indented on the lines below"
    if '"' in text or "\\" in text:
        return "write it in quotes: '" + text.replace("'", "''") + "'"
    return f'write it in quotes: "{text}"'
