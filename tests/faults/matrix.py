"""Reads matrix.yaml, and runs each fixture on the faults that it must catch.

matrix.py [ID_OR_GLOB…] [-- MORE ARGUMENTS FOR asc run]    run the pairs of these fixtures
matrix.py -- --adapter-option image=asc-debian             run those that need an engine
matrix.py --list                                           list the faulty runners
matrix.py --try ID FAULT…      see whether a fixture catches these, and at which step
"""

import ast
import difflib
import importlib
import re
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from ruamel.yaml import YAML

FOLDER = Path(__file__).resolve().parent
MATRIX = FOLDER / "matrix.yaml"
FIXTURES = FOLDER.parents[1] / "fixtures"
# A failure pays its deadline, so these runs mostly wait.
RUNS_AT_ONCE = 16
_ITEM = re.compile(r"(\S+) at step ([1-9]\d*)")


@dataclass(frozen=True)
class Pair:
    fixture: str
    #: As `--adapter` takes it.
    fault: str
    #: The step that must fail, counted from 1.
    step: int | None = None


@dataclass(frozen=True)
class Outcome:
    pair: Pair
    status: str
    message: str
    seconds: float
    #: The step that failed, if one did.
    step: int | None = None
    #: What the failure showed, if the fixture's `fix` is not about that.
    seen: str = ""

    @property
    def caught(self):
        return self.status == "fail" and self.step == self.pair.step and not self.seen

    def __str__(self):
        pair = self.pair
        due = f" (due at step {pair.step})" if pair.step and not self.caught else ""
        due += f" (its fix needs this step, and `saw: {self.seen}`)" if self.seen else ""
        subject = f"{pair.fixture} on {pair.fault}{due}"
        return f"{self.status} {self.seconds:.0f} s, {subject}: {self.message}"


def read(path=MATRIX):
    return YAML(typ="safe").load(path.read_text(encoding="utf-8")) or {}


def known_faults():
    """Return each fault's docstring. Nothing is imported, since some need another OS."""
    return {
        f"faults.{path.stem}:{node.name}": ast.get_docstring(node)
        for path in FOLDER.glob("*.py")
        if path.stem != "matrix"
        for node in ast.parse(path.read_text(encoding="utf-8")).body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    }


def complaints(entries, fixture_ids, faults):
    """Say where the matrix, the fixtures and the faults disagree."""
    found = [
        f"{id} has no entry: name a fault that it catches, or a runner on which it failed"
        for id in fixture_ids
        if not entries.get(id)
    ]
    used = set()
    for id, items in entries.items():
        if id not in fixture_ids:
            found.append(f"{id} is not a bundled fixture: remove or rename the entry")
        if items and not isinstance(items, list):
            found.append(f"{id} takes a list: begin each item with '- '")
            continue
        for item in items or ():
            if isinstance(item, str):
                used.add(fault := item.partition(" ")[0])
                if fault not in faults:
                    found.append(f"{id}: there is no fault {fault}; write faults.MODULE:Class")
                elif not _ITEM.fullmatch(item):
                    found.append(f"{id}: write '{fault} at step N', with the step that must fail")
            elif not _is_sighting(item):
                found.append(f'{id}: write a real runner as {{runner: NAME, version: "1.2.3"}}')
    found += [f"{fault} is caught by no fixture" for fault in sorted(set(faults) - used)]
    return [f"{MATRIX.name}: {text}" for text in found]


def _is_sighting(item):
    return (
        isinstance(item, dict)
        and item.keys() == {"runner", "version"}
        and all(isinstance(text, str) and text.strip() for text in item.values())
    )


def _pair(fixture, item):
    fault, step = _ITEM.fullmatch(item).groups()
    return Pair(fixture, fault, int(step))


def pairs(*globs, windows=False, containers=False):
    """Return the pairs to run: those that need Windows, or an engine, or else all the others."""
    return [
        _pair(id, item)
        for id, items in read().items()
        if id.startswith("windows-") == windows
        and any(fnmatchcase(id, glob) for glob in globs or ["*"])
        for item in items or ()
        if isinstance(item, str) and item.startswith("faults.containers:") == containers
    ]


def controls(chosen):
    """Put each fault's sound base in its place. These pass, so it is the fault that fails."""
    found = {}
    for pair in chosen:
        module, _, name = pair.fault.partition(":")
        for base in getattr(importlib.import_module(module), name).__mro__:
            # The references have tests of their own.
            if base.__module__.startswith("faults.sound.") and "references" not in base.__module__:
                found[Pair(pair.fixture, f"{base.__module__}:{base.__name__}")] = None
    return list(found)


def run_pairs(
    chosen, *arguments, at_once=RUNS_AT_ONCE, flags=lambda fault: ["--adapter", fault], **keywords
):
    """Run the pairs, with these further arguments for `asc run`, and return their outcomes."""
    from support.command import results

    by_fault = defaultdict(list)
    for pair in chosen:
        by_fault[pair.fault].append(pair)

    def run(fault):
        files = [FIXTURES / f"{pair.fixture}.yaml" for pair in by_fault[fault]]
        # A fault may run commands in the folder where `asc` was started. On Windows, asc's last
        # sample of the load may still be in it for a moment.
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=sys.platform == "win32") as folder:
            try:
                seen = results(*files, *flags(fault), *arguments, cwd=folder, **keywords)
            except AssertionError as no_report:  # It must not hide the other pairs' outcomes.
                return [Outcome(pair, "error", str(no_report), 0) for pair in by_fault[fault]]
        return [_outcome(pair, seen[pair.fixture]) for pair in by_fault[fault]]

    with ThreadPoolExecutor(at_once) as pool:
        # Backwards, since the faults that hang are in the last families.
        runs = list(pool.map(run, reversed(by_fault)))
    return [outcome for outcomes in reversed(runs) for outcome in outcomes]


def _outcome(pair, result):
    step = next((step["number"] for step in result["steps"] if step["status"] == "fail"), None)
    seen = result.get("seen", "")
    return Outcome(pair, result["status"], result["message"], result["seconds"], step, seen)


def try_faults(fixture, faults):
    """Say of each fault whether it would make a sound entry for the fixture."""
    known = known_faults()
    for fault in faults:
        if fault not in known:
            close = difflib.get_close_matches(fault, known, n=1, cutoff=0)
            print(f"there is no fault {fault}; did you mean {close[0]}?", file=sys.stderr)
            return 2
    sound = True
    for fault in faults:
        pair = Pair(fixture, fault)
        [outcome] = run_pairs([pair])
        unsound = [other for other in run_pairs(controls([pair])) if other.status != "pass"]
        caught = outcome.status == "fail" and outcome.step is not None
        print(outcome)
        if not caught:
            print("  not caught at any step")
        for other in unsound:
            print(f"  it does not pass without the fault: {other}")
        if caught and not unsound:
            print(f"If that is the step that the fixture is about, add to {MATRIX.name}:")
            print(f"  - {fault} at step {outcome.step}")
        else:
            sound = False
    return int(not sound)


def main(words):
    match words:
        case ["--list"]:
            print("\n".join(f"{name}  {text}" for name, text in sorted(known_faults().items())))
            return 0
        case ["--try", fixture, *faults] if faults:
            return try_faults(fixture, faults)
        case [first, *_] if first.startswith("-") and first != "--":
            print(__doc__)
            return 0 if first in ("-h", "--help") else 2
    split = words.index("--") if "--" in words else len(words)
    in_container = any("image=" in word for word in words[split:])
    if not (chosen := pairs(*words[:split], containers=in_container)):
        print(f"no entry of {MATRIX.name} with a fault to run matches", file=sys.stderr)
        return 2
    outcomes = run_pairs(chosen, *words[split + 1 :])
    missed = [outcome for outcome in outcomes if not outcome.caught]
    for outcome in sorted(outcomes, key=lambda outcome: outcome in missed):
        print(outcome)
    print(f"{len(outcomes) - len(missed)} of {len(outcomes)} pairs caught")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.path[0] = str(FOLDER.parent)
    sys.exit(main(sys.argv[1:]))
