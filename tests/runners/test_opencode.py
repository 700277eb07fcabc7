import json

import pytest
from support import impostors, real
from support.command import asc, write_fixture

from agent_shell_contract.host.worker import NoAnswer, RunnerDown
from agent_shell_contract.protocol import CommandResult, Refused, RunRequest

# Asks the scripted model for a call, as opencode does, and takes the command for the tool's state.
PARROT = """
import base64, http.client, json, os, sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import urlsplit

metadata = {"exit": 0, "truncated": False}
states = [{"status": "completed", "output": "", "metadata": metadata}]
login = base64.b64encode(f"opencode:{os.environ['OPENCODE_SERVER_PASSWORD']}".encode()).decode()

def ask_the_model(prompt):
    with open(os.environ["OPENCODE_CONFIG"]) as settings:
        options = json.load(settings)["provider"]["asc"]["options"]
    url = urlsplit(options["baseURL"])
    model = http.client.HTTPConnection(url.netloc)
    body = {"stream": True, "messages": [prompt], "tools": [{"function": {"name": "bash"}}]}
    key = {"Authorization": "Bearer " + options["apiKey"]}
    model.request("POST", url.path + "/chat/completions", json.dumps(body), key)
    chunk = json.loads(model.getresponse().readline().removeprefix(b"data: "))
    calls = chunk["choices"][0]["delta"]["tool_calls"]
    return [json.loads(call["function"]["arguments"])["command"] for call in calls]

class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        global states
        assert self.headers["Authorization"] == "Basic " + login
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        reply = {"id": os.urandom(8).hex(), "version": "99.0.0"}
        if "/message" in self.path and self.command == "GET":
            reply = [{"parts": [{"type": "tool" if s else "text", "state": s} for s in states]}]
        elif "/message" in self.path and (commands := ask_the_model(json.loads(body))) != ["exit"]:
            states = list(map(json.loads, commands))
        if "crash" in states:
            sys.exit("out of memory")
        self.send_response(404 if "moved" in states and "/message" in self.path else 200)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())
    do_GET = do_POST

server = HTTPServer(("127.0.0.1", int(sys.argv[-1])), Handler)
print(f"listening on http://127.0.0.1:{server.server_port}", flush=True)
server.serve_forever()
"""
ABORTED = "\n\n<shell_metadata>\nUser aborted the command\n</shell_metadata>"
CUT = "...output truncated...\n\nFull output saved to: /f\n\n"
TIMEOUT = (
    "\n\n<shell_metadata>\nshell tool terminated command after exceeding timeout 2000 ms."
    "\n</shell_metadata>"
)


@pytest.fixture(scope="module")
def opencode(tmp_path_factory):
    home = tmp_path_factory.mktemp("opencode")
    with impostors.session("opencode", home, executable=impostors.program(home, PARROT)) as worker:
        yield worker


def reply(output, exit=0, truncated=False):
    return {
        "status": "completed",
        "output": output,
        "metadata": {"exit": exit, "truncated": truncated},
    }


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (reply(" a\n\n", 7), CommandResult(" a\n\n", "", 7)),
        (reply("a" + ABORTED, None), CommandResult("a", "", None)),
        (
            {"status": "error", "error": "Tool execution aborted", "metadata": {"output": "a"}},
            CommandResult("a", "", None),
        ),
        (reply("(no output)"), CommandResult("", "", 0)),
        (reply(CUT + "a" + TIMEOUT), CommandResult(CUT + "a" + TIMEOUT, "", 0)),
        (reply(CUT + "a", truncated=True), CommandResult("a", "", 0, truncated=True)),
        (reply("a\n" + TIMEOUT, None), CommandResult("a\n", "", None, timed_out=True)),
        (reply("(no output)" + TIMEOUT, None), CommandResult("", "", None, timed_out=True)),
    ],
)
def test_only_opencodes_decoration_is_parsed_off(opencode, given, expected):
    assert impostors.replay(opencode, given) == expected


def test_the_tools_whole_state_is_given_as_raw(opencode):
    assert json.loads(impostors.replay(opencode, reply("a", 7)).raw) == reply("a", 7)


def test_an_error_of_the_tool_is_a_refusal(opencode):
    with pytest.raises(Refused, match=r"^Unknown: ChildProcess\.kill$"):
        impostors.replay(opencode, {"status": "error", "error": "Unknown: ChildProcess.kill"})


@pytest.mark.parametrize(
    ("given", "named"),
    [
        ({"status": "completed", "output": "a"}, "/message, the field 'metadata'"),
        (reply("a", "7"), "/message, the field 'exit'"),
        (reply("a", None), "/message, the field 'exit'"),
        (None, "/message, no message has a part of the type 'tool'"),
        ("moved", "/message, the answer is 404"),
        ({"status": "error", "error": "The tool was called with invalid arguments: cmd"}, "cmd"),
    ],
)
def test_an_altered_reply_is_no_verdict(opencode, given, named):
    with pytest.raises(NoAnswer, match=f"opencode has changed: in .*{named}.*99.0.0.*1.19.5"):
        impostors.replay(opencode, given)


def test_a_crash_is_no_refusal_in_that_call_or_at_close(tmp_path):
    executable = impostors.program(tmp_path, PARROT)
    with impostors.session("opencode", tmp_path, executable=executable) as worker:
        with pytest.raises(RunnerDown, match=r"crashed during 'run'.*out of memory"):
            impostors.replay(worker, "crash")
        with pytest.raises(RunnerDown, match="crashed during 'close'"):
            worker.close(impostors.TIMEOUT)


def test_a_server_that_dies_before_it_listens_exits_2_with_its_last_words(tmp_path):
    broken = impostors.program(tmp_path, "raise SystemExit('no such command')")
    sample = write_fixture(tmp_path, "steps: [run: anything]")
    done = asc("run", sample, "--adapter", "opencode", f"--adapter-option=executable={broken}")
    assert done.returncode == 2
    assert "no such command" in done.stderr


def test_a_missing_program_exits_2_with_the_install_command(tmp_path):
    sample = write_fixture(tmp_path, "steps: [run: anything]")
    done = asc("run", sample, "--adapter", "opencode", env={"PATH": tmp_path})
    assert done.returncode == 2
    assert "npm install -g opencode-ai" in done.stderr


def test_calls_made_at_once_are_one_turn_and_none_may_go_missing(opencode):
    a, b, lost = (RunRequest(json.dumps(state), 10) for state in (reply("a"), reply("b", 3), None))
    found = opencode.run_together([a, b], impostors.TIMEOUT)
    assert found == [CommandResult("a", "", 0), CommandResult("b", "", 3)]
    with pytest.raises(NoAnswer, match="number 1, not 2"):
        opencode.run_together([lost, b], impostors.TIMEOUT)


@pytest.mark.real_runner
def test_the_real_runner_gets_its_known_verdicts():
    expected = {
        "cancel-keeps-output": "pass",
        "exit-code-exact": "pass",
        "output-after-kill": "pass",
        "output-dev-stdout": "fail",
    }
    report = real.report("opencode", "--jobs=1", *(f"--fixture={id}" for id in expected))
    assert report["adapter"]["runner"] == "opencode 1.19.5"
    assert {result["id"]: result["status"] for result in report["results"]} == expected
