"""Show that verdicts hold on a crowded machine: `python tests/benchmarks/load.py`.

Under busy loops, the suite must pass on the reference again and again, also with a shell that
takes a second to start, and every faulty runner must still be caught. Exits 1 otherwise.
"""

import argparse
import contextlib
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from faults import matrix
from support.command import results

# It ends by itself if this script is killed.
BUSY = """
import os
parent = os.getppid()
while os.getppid() == parent:
    sum(range(1_000_000))
"""


@contextlib.contextmanager
def busy_loops(count):
    with contextlib.ExitStack() as stack:
        for _ in range(count):
            # A session each, since the kernel shares the CPU out by session.
            loop = subprocess.Popen([sys.executable, "-c", BUSY], start_new_session=True)
            stack.enter_context(loop)
            stack.callback(loop.kill)
        yield


def slow_shell(folder):
    path = Path(folder, "bash")
    path.write_text('#!/bin/sh\n/bin/sleep 1\nexec /bin/bash "$@"\n', encoding="utf-8")
    path.chmod(0o755)
    return path


def suite(label, *arguments):
    began = time.monotonic()
    found = results(*arguments).values()
    wrong = [result for result in found if result["status"] in ("fail", "error")]
    passed = sum(result["status"] == "pass" for result in found)
    retried = sum(result["attempts"] > 1 for result in found)
    took = time.monotonic() - began
    print(
        f"{label}: {passed} pass, {len(wrong)} wrong, {retried} retried, {took:.0f} s", flush=True
    )
    for result in wrong:
        print(f"  {result['status']} {result['id']}: {result['message']}", flush=True)
    return len(wrong)


def faults(label, *arguments):
    outcomes = matrix.run_pairs(matrix.pairs(), *arguments)
    missed = [outcome for outcome in outcomes if outcome.status != "fail"]
    print(f"{label}: {len(outcomes) - len(missed)} of {len(outcomes)} caught", flush=True)
    for outcome in missed:
        print(f"  {outcome}", flush=True)
    return len(missed)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--loops", type=int, default=8, help="busy loops (8)")
    parser.add_argument("--runs", type=int, default=20, help="runs of the suite (20)")
    parser.add_argument("--slow-runs", type=int, default=3, help="runs with the slow shell (3)")
    parser.add_argument("--no-faults", action="store_true", help="leave out the fault matrix")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, busy_loops(arguments.loops):
        slow = ("--shell", slow_shell(folder))
        wrong = sum(suite(f"run {n + 1}") for n in range(arguments.runs))
        wrong += sum(suite(f"slow shell {n + 1}", *slow) for n in range(arguments.slow_runs))
        if not arguments.no_faults:
            wrong += faults("faults")
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main())
