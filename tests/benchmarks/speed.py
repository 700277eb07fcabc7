"""Measure `asc` beside its peers, as ratios: `python tests/benchmarks/speed.py [NAME...]`.

The checkout and the peers are installed into one temporary environment, so that all start alike.
The commands of a comparison take turns, and the median of each counts. Exits 1 on a missed target.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SCHEMA = ROOT / "schema" / "fixture.schema.json"
ECHO = """\
id: echo-{0}
title: Echo
steps:
  - run: echo hello {0}
    expect:
      stdout: hello {0}
"""
SPAWN_LOOP = """
import subprocess
for number in range(200):
    subprocess.run(["bash", "-c", f"echo hello {number}"], capture_output=True, check=True)
"""


def usage_of(command, exit_codes=(0,)):
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in exit_codes:
        sys.exit(f"{command[:3]} exited {process.returncode}")
    return time.perf_counter() - began, usage


def measure(command):
    """Return the seconds, and the megabytes of the largest process."""
    seconds, usage = usage_of(command)
    return seconds, usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10)


def slowest_of(report):
    return max(json.loads(Path(report).read_bytes())["results"], key=lambda r: r["seconds"])


def side_by_side(*commands, rounds):
    samples = [[measure(command) for command in commands] for _ in range(rounds)]
    return [
        tuple(map(statistics.median, zip(*one, strict=True))) for one in zip(*samples, strict=True)
    ]


def folder_of(name, texts, suffix=".yaml"):
    folder = Path(name)
    folder.mkdir(exist_ok=True)
    for number, text in enumerate(texts):
        (folder / f"{number}{suffix}").write_text(text, encoding="utf-8")
    return folder


def echoes(count):
    return folder_of(f"echo-{count}", map(ECHO.format, range(count)))


def short():
    cases = folder_of("prysk", (f"  $ echo hello {n}\n  hello {n}\n" for n in range(200)), ".t")
    peers = ["prysk", "--shell=/bin/bash", cases], ["python", "-c", SPAWN_LOOP]
    (ours, _), (prysk, _), (floor, _) = side_by_side(["asc", "run", echoes(200)], *peers, rounds=9)
    figures = f"asc {ours:.2f} s, prysk {prysk:.2f} s, spawn loop {floor:.2f} s"
    yield "200 echo fixtures / prysk", figures, ours / prysk, 0.75


def suite():
    serial = ["asc", "run", "--jobs", "1", "--json", "serial.json"]
    (one, _), *default = side_by_side(serial, *[["asc", "run"]] * 3, rounds=1)
    many = statistics.median(seconds for seconds, _ in default)
    slowest = slowest_of("serial.json")
    figures = (
        f"{many:.1f} s, --jobs 1 {one:.1f} s ({one / many:.1f} times faster); "
        f"slowest fixture {slowest['seconds']:.1f} s ({slowest['id']})"
    )
    yield "whole suite / --jobs 1", figures, many / one, 1 / 8


def validate():
    bundled = [path.read_text(encoding="utf-8") for path in sorted(ROOT.glob("fixtures/*.yaml"))]
    for count in (1, 60, 1000):
        texts = (bundled[n % len(bundled)].replace("\nid: ", f"\nid: n{n}-") for n in range(count))
        files = sorted(folder_of(f"valid-{count}", texts).iterdir())
        peer = ["check-jsonschema", "--schemafile", SCHEMA, *files]
        rounds = 3 if count > 100 else 9
        (ours, _), (theirs, _) = side_by_side(["asc", "validate", *files], peer, rounds=rounds)
        figures = f"asc {ours:.2f} s, check-jsonschema {theirs:.2f} s"
        yield f"validate {count} / check-jsonschema", figures, ours / theirs, 1


def scale():
    few, many = side_by_side(["asc", "run", echoes(200)], ["asc", "run", echoes(2000)], rounds=3)
    yield "2,000 / 200, time", f"{many[0]:.2f} s, {few[0]:.2f} s", many[0] / few[0], 11
    yield "2,000 / 200, memory", f"{many[1]} MB, {few[1]} MB", many[1] / few[1], 2


def flood():
    step = "{run: '${{ probe }} flood out 1G', timeout: 600}"
    folder = folder_of("flood", [f"id: flood\ntitle: Flood\nsteps: [{step}]\n"])
    _, megabytes = measure(["asc", "run", folder])
    yield "1 GB of output / 150 MB", f"largest process {megabytes} MB", megabytes / 150, 1


BENCHMARKS = {each.__name__: each for each in (short, suite, validate, scale, flood)}


def main(names):
    if unknown := set(names) - BENCHMARKS.keys():
        sys.exit(f"no benchmark {min(unknown)}; choose from {', '.join(BENCHMARKS)}")
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        subprocess.run([sys.executable, "-m", "venv", "venv"], check=True)
        os.environ["PATH"] = os.pathsep.join([f"{folder}/venv/bin", *os.get_exec_path()])
        subprocess.run(["pip", "install", "-q", ROOT, "prysk", "check-jsonschema"], check=True)
        for name in names or BENCHMARKS:
            for what, figures, ratio, target in BENCHMARKS[name]():
                missed |= ratio > target
                verdict = "MISSED" if ratio > target else "met"
                print(f"{what}: {ratio:.3f} (at most {target:g}: {verdict}); {figures}", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
