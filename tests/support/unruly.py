"""An adapter program that breaks the protocol on request, as no real one does on demand.

Options: `fault` is how, and `at` is in which request. With `only_with` it happens only in a session
whose folder has that file. Otherwise it runs commands with the shell, plainly.
"""

import json
import os
import signal
import subprocess
import sys
import time


def say(message):
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def misbehave(fault, request, result):
    """Do the fault in place of answering."""
    match fault:
        case "hang":
            time.sleep(600)
        case "exit":
            sys.exit("the runner blew up")
        case "kill-group":
            os.killpg(0, signal.SIGTERM)
        case "twice":
            say({"id": request["id"], "result": result})
            say({"id": request["id"], "result": result})
        case "wrong-id":
            say({"id": request["id"] + 100, "result": result})
        case "wrong-type":
            say({"id": request["id"], "result": {**result, "exit_code": "0", "features": 1}})
        case "missing-field":
            say({"id": request["id"], "result": {}})
        case "unflushed":
            sys.stdout.reconfigure(write_through=False)
            print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}))
        case "nonsense":
            print("Welcome to \x1b[31mrunner\x1b[0m!", flush=True)
        case "not-utf8":
            os.write(1, b"\xff\xfe\n")
        case "flood":
            while True:
                os.write(1, b"x" * 65536)
        case "trickle":
            reply = json.dumps(
                {"id": request["id"], "result": {**result, "stdout": "x" * 3_000_000}}
            )
            print(reply[:-100], end="", flush=True)
            time.sleep(6)
            print(reply[-100:], flush=True)
        case "chatter":
            while True:
                say({"method": "log", "params": {}})
        case "close-output":
            os.close(1)
            time.sleep(600)
        case "refuse" | "changed" | "internal":
            code = {"refuse": 1, "changed": 2, "internal": -32603}[fault]
            say({"id": request["id"], "error": {"code": code, "message": "no can do"}})
        case "crash":
            error = {"code": 1, "message": "out of memory", "data": {"crashed": True}}
            say({"id": request["id"], "error": error})
        case "noisy-stderr":
            os.write(2, b"noise\n" * 500_000)
            say({"id": request["id"], "result": result})
        case "runs-nothing":
            denied = {"stdout": "", "stderr": "read-only file system", "exit_code": 1}
            say({"id": request["id"], "result": {**PLAIN, **denied}})


def is_due(options, session):
    return "only_with" not in options or os.path.exists(f"{session['cwd']}/{options['only_with']}")


PLAIN = {"stdout": "", "stderr": "", "exit_code": 0, "timed_out": False, "truncated": False}


def main():
    session = None
    for line in sys.stdin:
        request = json.loads(line)
        method, params, result = request["method"], request["params"], {}
        if method == "hello":
            options = params["options"]
            features = options.get("features", "shell").split()
            result = {"name": "unruly", "version": "1", "runner": "none 1", "features": features}
            result.update(json.loads(options.get("hello", "{}")))
        elif method == "open":
            session = params
            result = json.loads(options.get("open", "{}"))
        elif method == "run":
            result = PLAIN
        elif method == "start":
            result = {"job": "1"}
        elif method in ("poll", "stop"):
            result = {**PLAIN, "running": False}
        if log := options.get("log"):
            with open(log, "a", encoding="utf-8") as file:
                print(json.dumps({"pid": os.getpid(), **request}), file=file)
        if method == options.get("at") and is_due(options, session):
            misbehave(options["fault"], request, result)
            continue
        if method == "run":
            argv = [session["shell"], "-c", params["command"]]
            done = subprocess.run(
                argv, cwd=session["cwd"], stdin=subprocess.DEVNULL, capture_output=True, text=True
            )
            streams = {"stdout": done.stdout, "stderr": done.stderr}
            result = {**PLAIN, **streams, "exit_code": done.returncode}
        say({"id": request["id"], "result": result})
    if options.get("fault") == "never-exit":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        time.sleep(600)


if __name__ == "__main__":
    main()
