import json

import pytest
from support import impostors, real
from support.command import asc, write_fixture

from agent_shell_contract.host.worker import NoAnswer, RunnerDown
from agent_shell_contract.protocol import CommandResult, Refused, RunRequest

# Takes each call's command for the result that it then gives the scripted model.
PARROT = """
import base64, http.client, json, os, sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import urlsplit

login = base64.b64encode(f"opencode:{os.environ['OPENCODE_SERVER_PASSWORD']}".encode()).decode()
NOTE = "\\n\\n<shell_metadata>\\nshell tool terminated command after exceeding timeout\\n"
FIRST = {"exit": "{}", "sleep 9": json.dumps({"content": NOTE + "</shell_metadata>"})}

def ask_the_model(content):
    with open(os.environ["OPENCODE_CONFIG"]) as settings:
        options = json.load(settings)["provider"]["asc"]["options"]
    url = urlsplit(options["baseURL"])
    model = http.client.HTTPConnection(url.netloc)
    body = {"messages": [{"role": "user", "content": content}], "tools": [{"name": "bash"}]}
    key = {"x-api-key": options["apiKey"]}
    model.request("POST", url.path + "/messages", json.dumps(body), key)
    return json.load(model.getresponse())["content"]

def turn(prompt):
    commands = {call["id"]: call["input"]["command"] for call in ask_the_model(prompt)}
    results = {id: json.loads(FIRST.get(text, text)) for id, text in commands.items()}
    if "crash" in results.values():
        sys.exit("out of memory")
    if "moved" in results.values():
        return 404
    ask_the_model([{"tool_use_id": id, **each} for id, each in results.items() if each is not None])
    return 200

class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        assert self.headers["Authorization"] == "Basic " + login
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.send_response(turn(body.decode()) if "/message" in self.path else 200)
        self.end_headers()
        self.wfile.write(json.dumps({"id": os.urandom(8).hex(), "version": "99.0.0"}).encode())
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


def told(text, is_error=False):
    return {"content": text, "is_error": is_error}


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (told(" a\n\n"), CommandResult(" a\n\n", "", None)),
        (told("a" + ABORTED), CommandResult("a", "", None)),
        (told("Tool execution aborted", is_error=True), CommandResult("", "", None)),
        (told("(no output)"), CommandResult("", "", None)),
        (told(CUT + "a"), CommandResult("a", "", None, truncated=True)),
        (told("a\n" + TIMEOUT), CommandResult("a\n", "", None, timed_out=True)),
        (told("(no output)" + TIMEOUT), CommandResult("", "", None, timed_out=True)),
    ],
)
def test_only_opencodes_decoration_is_parsed_off_what_the_model_is_told(opencode, given, expected):
    result = impostors.replay(opencode, given)
    assert (result, result.raw) == (expected, given["content"])


def test_an_error_of_the_tool_is_a_refusal(opencode):
    with pytest.raises(Refused, match=r"^Unknown: ChildProcess\.kill$"):
        impostors.replay(opencode, told("Unknown: ChildProcess.kill", is_error=True))


@pytest.mark.parametrize(
    ("given", "named"),
    [
        (told("a\n\n<shell_metadata>\nExit code 7\n</shell_metadata>"), "a note is not understood"),
        (None, "/message, the model got no result"),
        ("moved", "/message, the answer is 404"),
        (told("The tool was called with invalid arguments: cmd", is_error=True), "cmd"),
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


def test_a_release_that_words_a_timeout_otherwise_is_refused(tmp_path):
    other = impostors.program(tmp_path, PARROT.replace("shell_metadata", "bash_metadata"))
    sample = write_fixture(tmp_path, "steps: [run: anything]")
    done = asc("run", sample, "--adapter", "opencode", f"--adapter-option=executable={other}")
    assert done.returncode == 2
    assert "the note of a timeout was not found (version seen 99.0.0" in done.stderr


def test_a_missing_program_exits_2_with_the_install_command(tmp_path):
    sample = write_fixture(tmp_path, "steps: [run: anything]")
    done = asc("run", sample, "--adapter", "opencode", env={"PATH": tmp_path})
    assert done.returncode == 2
    assert "npm install -g opencode-ai" in done.stderr


def test_calls_made_at_once_are_one_turn_and_none_may_go_missing(opencode):
    a, b, lost = (RunRequest(json.dumps(each), 10) for each in (told("a"), told("b"), None))
    found = opencode.run_together([a, b], impostors.TIMEOUT)
    assert found == [CommandResult("a", "", None), CommandResult("b", "", None)]
    with pytest.raises(NoAnswer, match="got no result"):
        opencode.run_together([lost, b], impostors.TIMEOUT)


@pytest.mark.real_runner
def test_the_real_runner_gets_its_known_verdicts():
    expected = {
        "cancel-keeps-output": "pass",
        "exit-code-exact": "fail",
        "output-after-kill": "pass",
        "output-dev-stdout": "fail",
    }
    report = real.report("opencode", "--jobs=1", *(f"--fixture={id}" for id in expected))
    assert report["adapter"]["runner"] == "opencode 1.19.5"
    assert report["adapter"]["layer"] == "model"
    assert {result["id"]: result["status"] for result in report["results"]} == expected
