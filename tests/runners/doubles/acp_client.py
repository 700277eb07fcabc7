"""An ACP client that gives replies which acpx does not. It runs no command.

Its arguments are its agent's. SCRIPT, a JSON object, maps a method to the answer to it, and
`initialize` to that request's params.
"""

import json
import os
import subprocess
import sys

script = {
    "initialize": {
        "clientInfo": {"name": "double", "version": "9.9.9"},
        "clientCapabilities": {"terminal": True},
    },
    "terminal/create": {"result": {"terminalId": "t"}},
    "terminal/wait_for_exit": {"result": {"exitCode": 0}},
    "terminal/output": {"result": {"output": "", "truncated": False}},
    **json.loads(os.environ["SCRIPT"]),
}
if log := os.environ.get("LOG"):  # It tells of the last session alone.
    open(log, "w").close()
agent = subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def send(message):
    agent.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
    agent.stdin.flush()


def call(method, params):
    send({"id": method, "method": method, "params": params})
    waiting = None
    while "method" in (request := json.loads(agent.stdout.readline())):
        if log:
            with open(log, "a", encoding="utf-8") as file:
                print(json.dumps({**request, "xdg": os.environ.get("XDG_CONFIG_HOME")}), file=file)
        answer = script.get(request["method"], {"result": {}})
        if answer == "crash":
            sys.exit("out of memory")
        if "after_kill" in answer:
            waiting = {"id": request["id"], **answer["after_kill"]}
            continue
        send({"id": request["id"], **answer})
        if waiting and request["method"] == "terminal/kill":
            send(waiting)
    return request


call("initialize", script["initialize"])
assert call("session/set_mode", {})["error"]["code"] == -32601
session = call("session/new", {"cwd": os.getcwd(), "mcpServers": []})["result"]
assert call("session/prompt", session)["result"] == {"stopReason": "end_turn"}
