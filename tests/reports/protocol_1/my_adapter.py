import json
import platform
import subprocess
import sys

def run(session, request):
    argv = [session["shell"], "-c", request["command"]]
    try:
        done = subprocess.run(argv, cwd=session["cwd"], timeout=request["timeout"],
                              stdin=subprocess.DEVNULL, capture_output=True)
        code, timed_out = done.returncode, False
    except subprocess.TimeoutExpired as expired:
        done, code, timed_out = expired, None, True
    out, err = ((data or b"").decode(errors="replace") for data in (done.stdout, done.stderr))
    return dict(stdout=out, stderr=err, exit_code=code, timed_out=timed_out, truncated=False)

for line in sys.stdin.buffer:
    message = json.loads(line)
    reply = {"result": {}}  # enough for `open` and `close`
    if message["method"] == "hello":
        runner = f"subprocess.run {platform.python_version()}"
        reply["result"] = dict(name="mine", version="1", runner=runner, features=["shell"])
    elif message["method"] == "open":
        session = message["params"]
    elif message["method"] == "run":
        try:
            reply["result"] = run(session, message["params"])
        except OSError as error:  # the runner raised
            reply = {"error": {"code": 1, "message": str(error)}}
    print(json.dumps({"jsonrpc": "2.0", "id": message["id"], **reply}), flush=True)
