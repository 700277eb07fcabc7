"""Bring reports/, docs/runners/ and the README's summary up to date: `scoreboard.py [NAME...]`.

Each runner named, by default every one, is installed if need be and given the fixtures for which
it has no current verdict: all of them, if an earlier engine made its row. Run it on a calm machine.
It can be stopped with Ctrl-C, and the same command then goes on from there.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from published import pages, rows
from scripts import isolation

from agent_shell_contract.reports import json_report, wording

REAL_RUNNER = [sys.executable, str(Path(__file__).with_name("real_runner.py"))]
BY_A_SIGNAL = 128


def update(row, wanted):
    """Run those fixtures, and keep what comes of it. Return the run's exit code."""
    print(f"{row.name}: running {len(wanted)} fixtures", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "report.json")
        command = [*REAL_RUNNER, *row.arguments, f"--json={path}"]
        command += [f"--fixture={id}" for id in wanted]
        # The run gets a Ctrl-C too, and then writes the verdicts that it has.
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as run, isolation.outliving(run):
            code = run.wait()
            if path.exists():
                row.add(report := json_report.read(path))
                print(f"    {wording.counts(report.results)}")
                for result in report.results:
                    if result.status == "error":
                        print(f"    no verdict on {result.id}: {result.message}")
    return code


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME")
    how = parser.add_mutually_exclusive_group()
    how.add_argument("--anew", action="store_true", help="first set all their verdicts aside")
    how.add_argument(
        "--keep-lagging", action="store_true", help="keep an earlier engine's verdicts"
    )
    how.add_argument("--list", action="store_true", help="only say what is out of date")
    how.add_argument("--no-run", action="store_true", help="only drop what is out of date")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(known := rows.names()):
        parser.error(f"{min(unknown)} has no row; choose from {', '.join(known)}")
    chosen = list(map(rows.Row, arguments.names or known))
    for row in chosen if arguments.anew else ():
        row.start_anew()
    for row in () if arguments.list or arguments.no_run else chosen:
        if not arguments.keep_lagging:
            row.catch_up()
        if (wanted := row.wanted()) and (code := update(row, wanted)) > BY_A_SIGNAL:
            return code
    if not arguments.list:
        for name in known:
            rows.Row(name).tidy()
        pages.write()
    left = {row.name: len(wanted) for row in chosen if (wanted := row.wanted())}
    for name, count in left.items():
        print(f"{name} has no current verdict on {count} fixtures")
    lagging = [row.name for row in chosen if row.lags()]
    for name in lagging:
        print(f"{name} was made with an earlier engine")
    if not (left or lagging):
        print("nothing is out of date")
    return int(bool(left) and not arguments.no_run)


if __name__ == "__main__":
    sys.exit(main())
