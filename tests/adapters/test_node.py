"""What pi.mjs and gemini_cli.mjs share: protocol.mjs and library.mjs."""

import json
import os
import shlex
import subprocess
import time

import pytest
from support import impostors, needs
from support.command import ROOT, asc, results, write_fixture

from agent_shell_contract.host import launcher
from agent_shell_contract.protocol import Refused, RunRequest
from agent_shell_contract.records.catalog import BUILT_IN

PI, TESTED = BUILT_IN["pi"].package.name, BUILT_IN["pi"].tested
NOISY_PI = """
import { writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
console.log("loading");
export const getShellConfig = () => ({ shell: "bash" });
export const createBashTool = (cwd) => ({
  async execute(id, { command }, signal) {
    process.stdout.write("half a line");
    writeFileSync(`${tmpdir()}/saved-output`, "");
    if (command === "hang") {
      signal.addEventListener("abort", () => writeFileSync(`${cwd}/aborted`, ""));
      setInterval(() => {}, 1000);
      writeFileSync(`${cwd}/running`, "");
      await new Promise(() => {});
    }
    return { content: [{ type: "text", text: "fine" }] };
  },
});
"""


@pytest.fixture
def package(tmp_path):
    return impostors.npm_package(tmp_path, PI, {"dist/index.js": NOISY_PI}, TESTED)


@pytest.fixture
def sample(tmp_path):
    return write_fixture(tmp_path, "steps: [{run: anything, expect: {stdout: fine}}]")


def test_a_noisy_library_is_found_above_the_current_folder_and_spoils_no_reply(
    tmp_path, package, sample
):
    below = tmp_path / "a" / "b"
    below.mkdir(parents=True)
    assert results(sample, "--adapter", "pi", cwd=below)["sample"]["status"] == "pass"


@pytest.mark.parametrize(
    ("adapter", "name"), [("pi", PI), ("gemini-cli", "@google/gemini-cli-core")]
)
@pytest.mark.parametrize("options", [[], ["--adapter-option", "package=."]])
def test_a_missing_library_exits_2_with_the_install_command(
    tmp_path, sample, adapter, name, options
):
    needs.program("node")
    done = asc("run", sample, "--adapter", adapter, *options, cwd=tmp_path)
    assert done.returncode == 2
    assert f"npm install {name}" in done.stderr


def test_an_unknown_option_exits_2_with_the_known_ones(tmp_path, package, sample):
    done = asc("run", sample, "--adapter", "pi", "--adapter-option", "pakage=x", cwd=tmp_path)
    assert done.returncode == 2
    assert "'pakage'; this adapter takes: package" in done.stderr


def test_a_lost_export_exits_2_with_both_versions(tmp_path, sample):
    impostors.npm_package(tmp_path, PI, {"dist/index.js": "export const other = 1;"})
    done = asc("run", sample, "--adapter", "pi", cwd=tmp_path)
    assert done.returncode == 2
    assert "'createBashTool' is missing (version seen 99.0.0, version tested 1.11.0)" in done.stderr


def test_the_librarys_temporary_files_are_kept_under_home_and_removed(tmp_path, package):
    home = tmp_path / "home"
    home.mkdir()
    with impostors.session("pi", home, package=package) as worker:
        impostors.replay(worker, None)
        assert list(home.glob("*/saved-output"))
        worker.close_input()
        assert worker.wait(time.monotonic() + impostors.TIMEOUT)
    assert not list(home.iterdir())


def test_the_end_of_input_interrupts_a_command_and_ends_the_adapter_even_if_it_hangs(
    tmp_path, package
):
    requests = [
        ("hello", {"options": {"package": str(package)}}),
        ("toString", {}),
        ("open", {"cwd": str(tmp_path)}),
        ("run", {"command": "hang", "timeout": 600}),
    ]
    argv = launcher.for_name("pi").argv(str(tmp_path))
    env = {**os.environ, "HOME": str(tmp_path)}
    pipe = subprocess.PIPE
    with subprocess.Popen(argv, env=env, stdin=pipe, stdout=pipe, encoding="utf-8") as adapter:
        try:
            for number, (method, params) in enumerate(requests):
                message = {"id": number, "method": method, "params": params}
                print(json.dumps(message), file=adapter.stdin, flush=True)
            deadline = time.monotonic() + impostors.TIMEOUT
            while not (tmp_path / "running").exists() and time.monotonic() < deadline:
                time.sleep(0.02)
            replies, _ = adapter.communicate(timeout=impostors.TIMEOUT)
        finally:
            adapter.kill()
    assert adapter.returncode == 0
    assert (tmp_path / "aborted").exists()
    codes = [json.loads(line).get("error", {}).get("code") for line in replies.splitlines()]
    assert codes == [None, -32601, None]


def test_a_crash_does_not_pass_for_a_refusal(tmp_path):
    protocol = (ROOT / "src/agent_shell_contract/adapters/node/protocol.mjs").as_uri()
    (script := tmp_path / "adapter.mjs").write_text(
        f"""import {{ Crashed, Refused, serve }} from "{protocol}";
        await serve({{
          hello: () => ({{ name: "a", version: "1", runner: "a", features: ["shell"] }}),
          open() {{}},
          run({{ command }}) {{ throw new (command === "crash" ? Crashed : Refused)("no"); }},
          close() {{}},
        }});""",
        encoding="utf-8",
    )
    for name in ("crash", "refuse"):
        write_fixture(tmp_path, f"steps: [{{run: {name}, expect: {{refused: true}}}}]", name)
    command = shlex.join([needs.program("node"), str(script)])
    found = results(tmp_path, "--adapter-command", command)
    assert (found["crash"]["status"], found["refuse"]["status"]) == ("fail", "pass")


BUGGY = """() => ({ async execute(id, { command }) {
  if (command.includes("exit 7")) throw new Error("Command exited with code 7");
  return null.length;
} })"""


@pytest.mark.parametrize(
    ("version", "source", "status", "words"),
    [
        (TESTED, BUGGY, "fail", 'a refusal: "TypeError: Cannot read'),
        (TESTED, "class {}", "error", "is the version tested: in createBashTool"),
        (TESTED, "() => ({})", "error", "the adapter or the installation needs"),
        ("99.0.0", BUGGY, "error", "has changed: in execute, its own code threw TypeError"),
    ],
)
def test_the_tested_version_has_not_changed(tmp_path, sample, version, source, status, words):
    index = f"""export const getShellConfig = () => ({{ shell: "bash" }});
        export const createBashTool = {source};"""
    impostors.npm_package(tmp_path, PI, {"dist/index.js": index}, version)
    result = results(sample, "--adapter", "pi", cwd=tmp_path)["sample"]
    assert result["status"] == status
    assert words in result["message"]


def test_calls_overlap_keep_their_order_and_all_end_before_a_refusal(tmp_path):
    index = """import { setTimeout as sleep } from "node:timers/promises";
        let running = 0;
        export const getShellConfig = () => ({ shell: "bash" });
        export const createBashTool = () => ({ async execute(id, { command }) {
          if (command === "refuse") throw new Error("spawn failed");
          const text = String(++running);
          await sleep(Number(command));
          running--;
          return { content: [{ text }] };
        } });"""
    package = impostors.npm_package(tmp_path, PI, {"dist/index.js": index}, TESTED)
    slow, quick, refused = (RunRequest(command, 10) for command in ("200", "0", "refuse"))
    with impostors.session("pi", tmp_path, package=package) as worker:
        with pytest.raises(Refused, match="spawn failed"):
            worker.run_together([refused, slow], impostors.TIMEOUT)
        found = worker.run_together([slow, quick], impostors.TIMEOUT)
    assert [result.stdout for result in found] == ["1", "2"]
