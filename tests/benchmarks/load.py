"""Show that verdicts hold on a bad machine: `python tests/benchmarks/load.py [PART...]`.

Under busy loops, and with `asc` stopped at random moments, no reference may fail, few verdicts may
be an `error`, and no faulty runner may pass. Exits 1 otherwise.
"""

import argparse
import contextlib
import random
import signal
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from faults import matrix
from support.command import ASC, results
from support.machines import busy_loops, slow_shell

from agent_shell_contract import loader

MOST_ERRORS = 0.02
MEAN_SECONDS_BETWEEN_PAUSES = 60
PAUSE_SECONDS = (0.1, 1, 4, 10, 30)
# As from a terminal of its own, or all runs together would get the share of one busy loop.
EACH_RUN = {"own_session": True, "timeout": None}
PARTS = ("pwsh", "persistent", "faults", "slow", "fresh")


@contextlib.contextmanager
def pauses(seed):
    """Now and then stop every `asc` that this script has started, as Ctrl-Z would."""
    chance, done, made = random.Random(seed), threading.Event(), []

    def send(processes, number):
        for process in processes:
            with contextlib.suppress(psutil.Error):
                process.send_signal(number)

    def is_asc(process):
        with contextlib.suppress(psutil.Error):
            return process.cmdline()[: len(ASC)] == ASC

    def pause_now_and_then():
        while not done.wait(chance.uniform(0, 2 * MEAN_SECONDS_BETWEEN_PAUSES)):
            running = list(filter(is_asc, psutil.Process().children()))
            send(running, signal.SIGSTOP)
            made.append(chance.choice(PAUSE_SECONDS))
            done.wait(made[-1])
            send(running, signal.SIGCONT)

    thread = threading.Thread(target=pause_now_and_then)
    thread.start()
    try:
        yield made
    finally:
        done.set()
        thread.join()


def reference(*arguments):
    """Yield each verdict: its status, whether that is wrong, and what to say of it."""
    for result in results(*arguments, **EACH_RUN).values():
        if (status := result["status"]) not in ("skip", "unsupported"):
            yield status, status == "fail", f"{status} {result['id']}: {result['message']}"


def faults(third):
    for outcome in matrix.run_pairs(matrix.pairs()[third::3], **EACH_RUN):
        yield outcome.status, outcome.status == "pass", str(outcome)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)} (all)")
    parser.add_argument("--loops", type=int, default=40, help="busy loops (40)")
    parser.add_argument("--seed", type=int, default=0, help="chooses the pauses and the third (0)")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}")
    third = arguments.seed % 3
    some = [f"--fixture={name}" for name in loader.bundled_ids()[third::3]]
    total, wrong = Counter(), 0
    with (
        tempfile.TemporaryDirectory() as folder,
        busy_loops(arguments.loops),
        pauses(arguments.seed) as paused,
        ThreadPoolExecutor(len(PARTS)) as pool,
    ):
        parts = {
            "fresh": reference("--adapter", "subprocess-reference"),
            "persistent": reference("--adapter", "pty-reference"),
            "slow": reference("--shell", slow_shell(folder, 1)),
            "pwsh": reference("--shell", "pwsh", *some),
            "faults": faults(third),
        }

        def timed(name):
            began = time.monotonic()
            return name, list(parts[name]), time.monotonic() - began

        for future in as_completed([pool.submit(timed, n) for n in arguments.parts or PARTS]):
            name, verdicts, took = future.result()
            counts = Counter(status for status, _, _ in verdicts)
            print(f"{name}: {dict(counts)} in {took:.0f} s; pauses so far {paused}", flush=True)
            for status, is_wrong, text in verdicts:
                if is_wrong or status == "error":
                    print(f"  {text}", flush=True)
            total += counts
            wrong += sum(is_wrong for _, is_wrong, _ in verdicts)
    errors = total["error"] / total.total()
    print(f"{total.total()} verdicts: {wrong} wrong, {errors:.1%} error")
    return int(wrong > 0 or errors >= MOST_ERRORS)


if __name__ == "__main__":
    sys.exit(main())
