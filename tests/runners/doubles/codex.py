"""Stands in for `codex`, to give replies that the real one does not. It runs no command.

SCRIPT, a JSON object, maps a method to the messages that are sent in answer to it.
"""

import json
import os
import sys
from pathlib import Path

if sys.argv[1:] == ["--version"]:
    print("codex-cli 9.9.9")
    sys.exit()
script = json.loads(os.environ["SCRIPT"])
for line in sys.stdin:
    request = json.loads(line)
    if log := os.environ.get("LOG"):
        home = Path(os.environ["CODEX_HOME"])
        seen = {**request, "home": str(home), "settings": (home / "config.toml").read_text("utf-8")}
        with open(log, "a", encoding="utf-8") as file:
            print(json.dumps(seen), file=file)
    if "exit 7" in line:  # The adapter's trial of a release that it does not know.
        failed = {"exitCode": 7, "stdout": "", "stderr": ""}
        print(json.dumps({"id": request["id"], "result": failed}), flush=True)
    elif "id" in request:
        for message in script.get(request["method"], [{"result": {}}]):
            if message == "crash":
                sys.exit("thread 'main' panicked")
            print(json.dumps({"id": request["id"], **message}), flush=True)
