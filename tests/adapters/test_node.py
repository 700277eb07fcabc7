"""protocol.mjs, which the author of an adapter in JavaScript copies."""

import json
import re
import shlex
import shutil
import subprocess
import time

import pytest
from support import impostors, needs
from support.command import ROOT, results, write_fixture

PROTOCOL = ROOT / "src/agent_shell_contract/adapters/node/protocol.mjs"
#: Its command says what it is to do. It writes to standard output, as a noisy library would.
SCRIPTED = """
import { writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { atOnce, Crashed, Refused, serve } from "./protocol.mjs";
let running = 0;
async function run({ command }, signal) {
  process.stdout.write("half a line");
  if (command === "crash") throw new Crashed("no");
  if (command === "refuse") throw new Refused("no");
  if (command === "slip") return null.length;
  if (command === "hang") {
    signal.addEventListener("abort", () => writeFileSync("aborted", ""));
    setInterval(() => {}, 1000);
    writeFileSync("running", "");
    await new Promise(() => {});
  }
  const stdout = String(++running);
  await sleep(Number(command), null, { signal }).catch(() => {});
  running--;
  return { stdout, stderr: "", exit_code: 0, timed_out: false, truncated: false };
}
await serve({
  hello: () => ({ name: "a", version: "1", runner: "a", features: ["shell"] }),
  open() {},
  run,
  run_together: ({ calls }) => atOnce(calls, run),
  close() { if (process.argv[2]) writeFileSync(process.argv[2], ""); },
});
"""


def adapter(folder, source=SCRIPTED):
    shutil.copy(PROTOCOL, folder)
    (folder / "adapter.mjs").write_text(source, encoding="utf-8")
    return [needs.program("node"), str(folder / "adapter.mjs")]


@pytest.fixture
def process(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(
        [*adapter(tmp_path), "closed"], cwd=tmp_path, encoding="utf-8", **pipes
    ) as started:
        yield started
        started.kill()


def send(process, method, **params):
    print(json.dumps({"id": 1, "method": method, "params": params}), file=process.stdin, flush=True)


def ask(process, method, **params):
    send(process, method, **params)
    reply = json.loads(process.stdout.readline())
    return reply.get("result", reply.get("error"))


def test_the_guide_s_example_passes_and_fails_as_its_code_deserves(tmp_path):
    [example] = re.findall(r"(?ms)^```js\n(.*?)^```", (ROOT / "ADAPTERS.md").read_text("utf-8"))
    command = shlex.join(adapter(tmp_path, example))
    expected = {"exit-code-exact": "pass", "output-exact": "pass", "timeout-process-tree": "fail"}
    found = results("--adapter-command", command, *(f"--fixture={id}" for id in expected))
    assert {id: result["status"] for id, result in found.items()} == expected


def test_neither_a_crash_nor_a_slip_passes_for_a_refusal(tmp_path):
    expected = {"crash": "fail", "refuse": "pass", "slip": "error"}
    for name in expected:
        write_fixture(tmp_path, f"steps: [{{run: {name}, expect: {{refused: true}}}}]", name)
    found = results(tmp_path, "--adapter-command", shlex.join(adapter(tmp_path)), cwd=tmp_path)
    assert {id: result["status"] for id, result in found.items()} == expected


def test_another_protocol_and_an_unknown_method_are_declined(process):
    declined = ask(process, "hello", protocol=2)
    assert declined["code"] == 2
    assert "the adapter speaks protocol 1, not 2" in declined["message"]
    assert [ask(process, method)["code"] for method in ("toString", "poll")] == [-32601] * 2


def test_calls_overlap_keep_their_order_and_all_end_before_a_refusal(process):
    slow, quick, refused = ({"command": command} for command in ("200", "0", "refuse"))
    assert ask(process, "run_together", calls=[refused, slow]) == {"code": 1, "message": "no"}
    found = ask(process, "run_together", calls=[slow, quick])["results"]
    assert [result["stdout"] for result in found] == ["1", "2"]


def test_cancel_after_fires_the_signal_and_the_end_of_input_closes_the_session(process, tmp_path):
    ask(process, "open")
    assert ask(process, "run", command="600000", cancel_after=0.05)["stdout"] == "1"
    process.communicate(timeout=impostors.TIMEOUT)
    assert (tmp_path / "closed").exists()


def test_the_end_of_input_interrupts_a_command_and_ends_the_adapter_even_if_it_hangs(
    process, tmp_path
):
    send(process, "run", command="hang")
    deadline = time.monotonic() + impostors.TIMEOUT
    while not (tmp_path / "running").exists() and time.monotonic() < deadline:
        time.sleep(0.02)
    process.communicate(timeout=impostors.TIMEOUT)
    assert process.returncode == 0
    assert (tmp_path / "aborted").exists()
