"""Make reports/ anew from real runs: `python tests/scripts/scoreboard.py [NAME...]`.

Each named runner, by default every one, is installed if need be and given the whole suite, one
runner at a time. Then the scoreboard and the README's table are made from all reports in reports/.
With --no-run, only those are made. In a report, INSTALLED stands for the folder of a runner, and
TEMPORARY for that of the run.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

from agent_shell_contract.catalog import BUILT_IN
from agent_shell_contract.protocol import Layer
from agent_shell_contract.reports import json_report
from agent_shell_contract.reports.markdown_text import prose, table
from agent_shell_contract.results import Status
from agent_shell_contract.suite import registry

ROOT = Path(__file__).resolve().parents[2]
REPORTS = ROOT / "reports"
README = ROOT / "README.md"
TABLE = re.compile(r"(?<=<!-- scoreboard -->\n).*?(?=<!-- /scoreboard -->)", re.DOTALL)
# The folders in which real_runner.py keeps a runner, and the one that it makes for a run.
INSTALLED = re.compile(r"[^\s\"'=]*/(?:runners/[^/\s\"']+|asc-runner-\w+)(?=/)")
RUN_FOLDER = re.compile(r"/tmp/asc-\w+(?=/)")


def path_of(name):
    return REPORTS / f"{name.replace('/', '-')}.json"


def run(name):
    path = path_of(name)
    script = Path(__file__).with_name("real_runner.py")
    command = [sys.executable, script, name, "--json", "-"]
    done = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8")
    if done.returncode not in (0, 1) or json.loads(done.stdout)["partial"]:
        sys.exit(f"{name} did not finish, so {path.name} is unchanged")
    path.write_text(without_paths(done.stdout), encoding="utf-8")


def without_paths(text):
    return RUN_FOLDER.sub("TEMPORARY", INSTALLED.sub("INSTALLED", text.replace("${{ home }}", "")))


def layer_of(report):
    """A report of the first release names none."""
    return report.adapter.layer or BUILT_IN[report.adapter.name].layer


def headline():
    rows = []
    reports = map(json_report.read, sorted(REPORTS.glob("*.json")))
    for report in sorted(reports, key=lambda each: list(Layer).index(layer_of(each))):
        failed = [result for result in report.results if result.status is Status.FAIL]
        counts = (
            report.summary[Status.PASS],
            sum(result.level == "must" for result in failed),
            sum(result.level == "should" for result in failed),
            sum(bool(result.follows) for result in failed),
            report.summary[Status.UNSUPPORTED],
            report.summary[Status.SKIP],
            report.summary[Status.ERROR],
        )
        names = f"`{report.adapter.name}`", prose(report.adapter.runner), layer_of(report)
        rows.append((*names, *map(str, counts)))
    counted = ("pass", "fail (must)", "fail (should)", "of these, follow-on", "unsupported", "skip")
    return table(("adapter", "runner", "layer", *counted, "error"), rows) + "\n"


def main(words):
    REPORTS.mkdir(exist_ok=True)
    for name in [] if words == ["--no-run"] else words or registry.runners():
        run(name)
    compare = [sys.executable, "-m", "agent_shell_contract", "compare"]
    names = sorted(path.name for path in REPORTS.glob("*.json"))
    pages = ["--markdown", "scoreboard.md", "--html", "scoreboard.html"]
    subprocess.run([*compare, *names, *pages], cwd=REPORTS, stdout=subprocess.DEVNULL, check=True)
    readme = TABLE.sub(lambda _: headline(), README.read_text(encoding="utf-8"))
    README.write_text(readme, encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
