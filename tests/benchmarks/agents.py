"""Measure whole runs on five real agents: `python tests/benchmarks/agents.py [PART...]`.

    release   time each beside the last release, and beside its floor
    reuse     see that each verdict is the same with --no-reuse

Exits 1 on a missed target. With --reports FOLDER the JSON reports are left there.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from speed import ROOT, echoes, folder_of, slowest_of, usage_of

RELEASE = "d90bd73"
AGENTS = ("claude-code", "codex", "copilot-cli", "gemini-cli", "qwen-code")
TARGET = 0.4
#: The keys of a fixture that shapes the launch, ends the runner or measures it.
NEEDS_A_LAUNCH = re.compile(
    r"\b(host_env|host_terminal|max_growth|leftovers|terminate_after|close):"
)
ECHOES = 5


def run(agent, report, *arguments, checkout=ROOT):
    """Return the seconds, and the seconds of CPU."""
    script = checkout / "tests" / "scripts" / "real_runner.py"
    python = ["env", f"PYTHONPATH={checkout / 'src'}", sys.executable, script]
    usage_of([*python, "--install", f"agent/{agent}"])
    seconds, usage = usage_of([*python, f"agent/{agent}", "--json", report, *arguments], (0, 1))
    return seconds, usage.ru_utime + usage.ru_stime


def statuses(report):
    return {each["id"]: each["status"] for each in json.loads(Path(report).read_bytes())["results"]}


def floor(agent):
    """No run is shorter than its slowest fixture, or than the launches that its fixtures demand."""
    ran = (name for name, status in statuses(f"{agent}.json").items() if status in ("pass", "fail"))
    texts = ((ROOT / "fixtures" / f"{name}.yaml").read_text(encoding="utf-8") for name in ran)
    launches = 1 + sum(bool(NEEDS_A_LAUNCH.search(text)) for text in texts)
    one = folder_of("one", [f"{{id: one, title: One, steps: [{{run: echo, repeat: {ECHOES}}}]}}"])
    _, together = run(agent, "short.json", one)
    _, apart = run(agent, "short.json", echoes(ECHOES), "--no-reuse", "--jobs=1")
    each = (apart - together) / (ECHOES - 1)
    run(agent, "alone.json", "--fixture", slowest_of(f"{agent}.json")["id"])
    alone = slowest_of("alone.json")
    figures = f"{launches} launches of {each:.2f} s; {alone['id']} alone {alone['seconds']:.0f} s"
    return max(launches * each / os.cpu_count(), alone["seconds"]), figures


def release():
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True)
    (earlier := Path(RELEASE).resolve()).mkdir(exist_ok=True)
    subprocess.run(["tar", "-x"], cwd=earlier, input=archive.stdout, check=True)
    subprocess.run([sys.executable, "-m", "compileall", "-q", earlier / "src", ROOT / "src"])
    pairs = []
    for agent in AGENTS:
        then, cpu_then = run(agent, f"{agent}-{RELEASE}.json", checkout=earlier)
        now, cpu = run(agent, f"{agent}.json")
        pairs.append((now, then))
        print(f"{agent}: {now / then:.2f}; {now:.0f} s, CPU {cpu:.0f} s; ", end="")
        print(f"{RELEASE} {then:.0f} s, CPU {cpu_then:.0f} s")
    ratio = sum(now for now, _ in pairs) / sum(then for _, then in pairs)
    print(f"all five / {RELEASE}: {ratio:.3f} (at most {TARGET:g}, and none above 1)")
    for agent, (now, _) in zip(AGENTS, pairs, strict=True):
        least, figures = floor(agent)
        print(f"{agent} / its floor: {now / least:.1f}; {least:.0f} s: {figures}")
    return ratio <= TARGET and all(now <= then for now, then in pairs)


def reuse():
    agree = True
    for agent in AGENTS:
        if not Path(f"{agent}.json").exists():
            run(agent, f"{agent}.json")
        seconds, _ = run(agent, f"{agent}-no-reuse.json", "--no-reuse")
        shared, apart = statuses(f"{agent}.json"), statuses(f"{agent}-no-reuse.json")
        differ = [name for name in apart if shared[name] != apart[name]]
        print(f"{agent} --no-reuse: {seconds:.0f} s; {len(differ)} of {len(apart)} differ", *differ)
        agree &= not differ
    return agree


def main():
    parts = {"release": release, "reuse": reuse}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--reports", metavar="FOLDER")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - parts.keys():
        parser.error(f"no part {min(unknown)}; choose from {', '.join(parts)}")
    sys.stdout.reconfigure(line_buffering=True)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(arguments.reports or folder)
        met = [parts[name]() for name in arguments.parts or parts]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
