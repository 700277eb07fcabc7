"""Run `asc` on Linux, with macOS imitated.

    macos.py ASC_ARGUMENT...

It has processes and a network of its own, whose first process takes the orphans as launchd does.
The rest of the imitation is tests/support/as_macos/sitecustomize.py.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))

from support import needs
from support.command import ASC, ROOT, environment

# As long as /private/var/folders/xx/…/T.
TMPDIR_BYTES = 56
LAUNCHD = """
import json, os, resource, subprocess, sys, time
import psutil
resource.setrlimit(resource.RLIMIT_NOFILE, (256, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
first = subprocess.Popen(sys.argv[2:], start_new_session=True)
while (ended := os.wait())[0] != first.pid:
    pass
time.sleep(0.1)
others = (p.info for p in psutil.process_iter(["cmdline"]) if p.pid != 1)
with open(sys.argv[1], "w") as file:
    json.dump([" ".join(info["cmdline"]) for info in others if info["cmdline"]], file)
sys.exit(os.waitstatus_to_exitcode(ended[1]))
"""


def run(*argv, capture_output=True):
    """The result's `left` has the command lines of all that outlived the program."""
    if sys.platform != "linux":
        needs.missing("needs Linux")
    from scripts.isolation import WITH_LOOPBACK, as_root  # Windows cannot import that.

    apart = [needs.program("unshare"), "--pid", "--kill-child", "--mount-proc", "--net"]
    apart += as_root()
    if subprocess.run([*apart, "true"], capture_output=True).returncode:
        needs.missing("needs namespaces for processes and the network")
    with tempfile.TemporaryDirectory(prefix="", dir="/tmp") as top:
        os.chmod(top, 0o755)
        real = Path(f"{top}/private/var/folders/xx/".ljust(TMPDIR_BYTES - 2, "x"), "T")
        real.mkdir(parents=True)
        Path(top, "var").symlink_to("private/var")
        env = environment(ASC_PORTABLE=1, TMPDIR=str(real).replace("/private", "") + "/")
        env["PYTHONPATH"] += f":{ROOT / 'tests' / 'support' / 'as_macos'}"
        python, left = (sys.executable, "-I", "-c"), Path(top, "left")
        words = [*apart, *WITH_LOOPBACK, *python, LAUNCHD, left, *map(str, argv)]
        done = subprocess.run(words, env=env, capture_output=capture_output, text=True)
        assert "Traceback" not in (done.stderr or ""), done.stderr
        done.left = json.loads(left.read_bytes())
    return done


if __name__ == "__main__":
    done = run(*ASC, *sys.argv[1:], capture_output=False)
    for line in done.left:
        print("still running:", line, file=sys.stderr)
    sys.exit(done.returncode)
