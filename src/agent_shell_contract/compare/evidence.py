"""What a scoreboard keeps of a failure: the more failures, the less of each."""

from agent_shell_contract.compare.matrix import Matrix
from agent_shell_contract.phrases import clipped
from agent_shell_contract.records.results import Result
from agent_shell_contract.reports import wording

# Up to so many failures, so many characters of each text. With few steps between them, one more
# failure seldom changes how the others read.
_LIMITS = ((60, 2400), (300, 400))
_LEAST = 200
_STREAMS = ("stdout", "stderr")


def limit(matrix: Matrix) -> int:
    failures = sum(len(row.failures) for row in matrix.rows)
    return next((characters for most, characters in _LIMITS if failures <= most), _LEAST)


def facts(result: Result, characters: int) -> list[wording.Fact]:
    """The step that failed: what it sent, what was expected, and what came back."""
    found = wording.mismatch(result)
    if step := wording.failed_step(result):
        sent, answer = [("step", wording.step_name(step))], []
        exchange = wording.exchange(step)
        # The raw answer holds the streams too.
        has_raw = any(label == "raw" for label, _ in exchange)
        for label, text in exchange:
            if label in ("result", "raw") or (label in _STREAMS and not has_raw):
                answer.append((label, text))
            elif label not in _STREAMS:
                sent.append((label, text))
        found = [*sent, *found, *answer]
    if characters == _LEAST:
        # What was expected and seen says these too.
        repeated = ("survived", "with") if step and step.kind == "check" else ("survived",)
        found = [fact for fact in found if fact[0] not in repeated]
    # The raw answer is what a maintainer judges by.
    return [
        (label, clipped(text.rstrip("\n"), characters * (2 if label == "raw" else 1)))
        for label, text in found
    ]
