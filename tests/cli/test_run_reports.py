"""The report files and the baseline of `asc run`, from end to end."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest
from jsonschema import validate
from junitparser import JUnitXml
from support.command import ASC, ROOT, asc, environment, unruly, write_fixture
from support.markdown import live_text, structure, tokens

import agent_shell_contract

FILES = ("--json", "r.json", "--markdown", "r.md", "--junit", "r.xml")
OLD_REPORT = min((ROOT / "tests" / "reports" / "format_1").glob("*.json"))
GATE = ("--baseline", "known.yml")
posix = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")


def fixture(folder, id, *, passes, verbs="out hi"):
    wanted = "HI" if passes else "other"
    body = f"steps:\n  - run: ${{{{ probe }}}} {verbs}\n    expect:\n      stdout: {wanted}\n"
    return write_fixture(folder, body, id)


@pytest.fixture
def folder(tmp_path):
    fixture(tmp_path, "good", passes=True)
    fixture(tmp_path, "bad", passes=False)
    return tmp_path


def run(folder, *arguments, **keywords):
    return asc("run", "*.yaml", *arguments, cwd=folder, **keywords)


def text(path):
    return path.read_text(encoding="utf-8")


def test_one_run_writes_every_format_and_the_bug_reports_line_repeats_the_failure(folder):
    assert run(folder, *FILES).returncode == 1
    document = json.loads(text(folder / "r.json"))
    validate(document, json.loads(text(ROOT / "schema" / "report.schema.json")))
    assert [(r["id"], r["status"]) for r in document["results"]] == [
        ("bad", "fail"),
        ("good", "pass"),
    ]
    (suite,) = JUnitXml.fromfile(str(folder / "r.xml"))
    assert [(case.name, case.is_passed) for case in suite] == [("bad", False), ("good", True)]
    assert asc("compare", "r.json", cwd=folder).returncode == 0

    (line,) = (token.content for token in tokens(text(folder / "r.md")) if token.info == "sh")
    again = asc(*shlex.split(line)[1:], cwd=folder)
    assert (again.returncode, "FAIL  bad" in again.stdout, "good" in again.stdout) == (
        1,
        True,
        False,
    )


@pytest.mark.parametrize("name", ["-", *["/dev/stdout"] * (os.name == "posix")])
def test_a_report_on_standard_output_has_it_to_itself(folder, name):
    done = run(folder, "--json", name)
    assert json.loads(done.stdout)["summary"]["fail"] == 1
    assert "FAIL  bad" in done.stderr


def test_a_baseline_from_its_making_to_the_fix(folder):
    known = folder / "known.yml"
    assert run(folder, *GATE, "--update-baseline").returncode == 0
    known.write_text(re.sub("reason: .*", "reason: Ours.  # soon", text(known)), encoding="utf-8")

    assert run(folder, *GATE, *FILES).returncode == 0
    assert [r["expected"] for r in json.loads(text(folder / "r.json"))["results"]] == [True, False]
    assert JUnitXml.fromfile(str(folder / "r.xml")).failures == 0

    fixture(folder, "good", passes=False)
    assert run(folder, *GATE).returncode == 1
    assert run(folder, *GATE, "--fixture", "good", "--update-baseline").returncode == 0
    assert "  - id: bad\n    reason: Ours.  # soon\n  - id: good\n" in text(known)

    fixture(folder, "good", passes=True)
    done = run(folder, *GATE, "--markdown", "r.md")
    assert done.returncode == 1
    assert "good now passes" in done.stdout
    assert "good now passes" in text(folder / "r.md")
    assert run(folder, *GATE, "--update-baseline").returncode == 0
    assert text(known).endswith("  - id: bad\n    reason: Ours.  # soon\n")


def test_a_dropped_feature_turns_the_gate_red(folder):
    known = folder / "known.yml"
    run(folder, *GATE, "--update-baseline")
    known.write_text(text(known).replace(": [", ": [sticky-cwd, ", 1), encoding="utf-8")
    done = run(folder, *GATE)
    assert (done.returncode, "lost sticky-cwd" in done.stdout) == (1, True)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--junit", "no/r.xml"], "there is no folder"),
        (["--json", "r", "--markdown", "r"], "both name r"),
        (["--baseline", "none.yml"], "cannot read the baseline"),
        (["--baseline", "good.yaml", "--update-baseline"], "good.yaml:1:1: this is not a baseline"),
        (["--json", "good.yaml"], "--json would replace good.yaml, which is a fixture"),
        (["--json", "old.json", "--fixture", "none"], "none"),
        (["--json", "old.json", "--adapter", "none"], "none"),
        (["--junit", "old.json"], "which is a JSON report"),
        (["--baseline", "old.json", "--update-baseline"], "old.json:"),
        (["--baseline", "versioned.txt", "--update-baseline"], "versioned.txt:"),
        (["--update-baseline"], "needs --baseline"),
    ],
)
def test_a_bad_destination_or_baseline_exits_2_before_anything_runs(folder, arguments, said):
    shutil.copy(OLD_REPORT, folder / "old.json")
    (folder / "versioned.txt").write_text("format: 1\n" + text(folder / "good.yaml"))
    before = {path: text(path) for path in folder.iterdir()}
    done = run(folder, *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert said in done.stderr
    assert {path: text(path) for path in folder.iterdir()} == before


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_said_and_costs_no_other_report(folder):
    done = run(folder, "--json", "/dev/full", "--markdown", "r.md")
    assert done.returncode == 2
    assert "cannot write /dev/full: No space left on device" in done.stderr
    assert "1 pass, 1 fail" in text(folder / "r.md")


@posix
def test_no_old_report_is_left_once_the_run_has_begun(tmp_path):
    (seen := tmp_path / "seen").mkdir()
    shutil.copy(OLD_REPORT, tmp_path / "r.json")
    for name in ("r.md", "r.xml"):
        (tmp_path / name).write_text("old")
    write_fixture(
        tmp_path, f"steps:\n  - run: cp {tmp_path}/r.* {seen}\n    expect: {{exit_code: 0}}"
    )
    assert run(tmp_path, *FILES).returncode == 0
    early, final = (json.loads(text(place / "r.json")) for place in (seen, tmp_path))
    assert (early["partial"], early["results"], final["partial"]) == (True, [], False)
    assert "is partial" in text(seen / "r.md")
    assert [JUnitXml.fromfile(str(place / "r.xml")).errors for place in (seen, tmp_path)] == [1, 0]


def with_no_reader(folder, *arguments, stderr_too=False):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        return subprocess.run(
            [*ASC, *arguments],
            cwd=folder,
            env=environment(PYTHONUNBUFFERED=""),
            stdout=pipe,
            stderr=pipe if stderr_too else subprocess.PIPE,
        )


@posix
@pytest.mark.parametrize(
    ("more", "stderr_too", "partial"),
    [((), False, True), (("--json", "-"), False, False), (("--json", "-"), True, True)],
)
def test_a_broken_pipe_costs_no_other_report(folder, more, stderr_too, partial):
    done = with_no_reader(folder, "run", ".", *more, "--markdown", "r.md", stderr_too=stderr_too)
    assert done.returncode == 141
    assert ("is partial" in text(folder / "r.md")) == partial


@posix
def test_a_broken_pipe_costs_compare_no_file(tmp_path):
    done = with_no_reader(tmp_path, "compare", OLD_REPORT, "--markdown", "-", "--html", "b.html")
    assert (done.returncode, done.stderr) == (141, b"")
    assert text(tmp_path / "b.html").endswith("</html>\n")


def test_nothing_private_and_nothing_live_reaches_a_file(tmp_path):
    private = {
        "DEPLOY_TOKEN": "tok_9fQ2xLm7Rv0aZc41KpWd8sYb3NhE6uTj",
        "CLIENT_SECRET": 'Acme "Rockets" Ltd',
        "LOGNAME": "ann-onymous",
    }
    live = b"\x1b[2J@someone <img src=x> | ```\n```\n\x00\xff"
    shows = " ".join(f"show env {name}" for name in private)
    fixture(tmp_path, "leaky", passes=False, verbs=f"{shows} bytes {live.hex()}")
    passed = [f"--env={name}" for name in private]
    done = run(tmp_path, *FILES, *GATE, "--update-baseline", "-v", *passed, env=private)
    assert "\x1b" not in done.stdout
    for name in ("r.json", "r.md", "r.xml", "known.yml"):
        written = text(tmp_path / name)
        assert "env.DEPLOY_TOKEN" in written
        assert re.findall(r"9fQ2|Rockets|onymous|[\x00\x1b]", written) == []
    assert live_text(text(tmp_path / "r.md")) == []
    assert not {"html_inline", "html_block"} & set(structure(text(tmp_path / "r.md")))
    assert JUnitXml.fromfile(str(tmp_path / "r.xml")).tests == 1


def printing(folder, command):
    body = f"steps:\n  - run: |\n      {command}\n    expect: {{exit_code: 0, stdout: other}}\n"
    return write_fixture(folder, body)


@posix
@pytest.mark.parametrize(
    ("name", "value", "command"),
    [
        ("OLD_KEY", "zq81\udce4\udcffwx73kk", 'echo "is $OLD_KEY now"'),
        ("OLD_KEY", "zq81\udce4\udcffwx73kk", "printf 'is %q now' \"$OLD_KEY\""),
        ("PASSPHRASE", "zq81 (wx73)&kk", "printf 'is %q now' \"$PASSPHRASE\""),
        ("PASSPHRASE", "zq81\twx73\nkk", "printf 'is %q now' \"$PASSPHRASE\""),
        ("BASIC", "Bearer abc.def-ghi_123", 'echo "is ${BASIC#* } now"'),
        ("DB_PW", "letmein", 'echo "is $DB_PW now"'),
    ],
    ids=["not UTF-8", "not UTF-8, quoted", "quoted", "quoted controls", "one word", "plain word"],
)
def test_a_value_is_found_whatever_its_form(tmp_path, name, value, command):
    printing(tmp_path, command)
    done = run(tmp_path, *FILES, *GATE, "--update-baseline", "-v", "--env", name, env={name: value})
    for written in (done.stdout, *(text(tmp_path / name) for name in (*FILES[1::2], GATE[1]))):
        assert re.search(rf"is (\$')?\$\{{\{{ (env.{name}|hidden) \}}\}}'? now", written)
        assert re.findall("zq81|wx73|ghi_123|letmein", written) == []


@posix
def test_a_secret_that_is_one_of_ascs_own_words_does_not_rewrite_them(tmp_path):
    printing(tmp_path, "echo $POSTGRES_PASSWORD; exit 3")
    run(tmp_path, *FILES, "--env", "POSTGRES_PASSWORD", env={"POSTGRES_PASSWORD": "code"})
    (result,) = json.loads(text(tmp_path / "r.json"))["results"]
    assert "expected exit code 0, saw exit code 3" in result["message"]
    assert result["steps"][0]["output"]["stdout"] == "${{ env.POSTGRES_PASSWORD }}\n"


@posix
def test_the_python_api_returns_no_secret(tmp_path, monkeypatch):
    monkeypatch.setenv("DB_PW", "letmein")
    (tmp_path / "key").write_text("sk-zq81wx73")
    report = agent_shell_contract.run(
        printing(tmp_path, f"echo $DB_PW; cat {tmp_path}/key"),
        adapter_command=unruly()[1],
        options={"api_key": "sk-zq81wx73"},
    )
    assert report.results[0].steps[0].output.stdout == "${{ env.DB_PW }}\n${{ hidden }}"
    assert re.findall("letmein|zq81", repr(report)) == []


def test_a_baselines_id_that_no_fixture_has_draws_a_warning(folder):
    run(folder, *GATE, "--update-baseline")
    with open(folder / "known.yml", "a", encoding="utf-8") as known:
        known.write("  - id: output-exact\n  - id: godo\n")
    done = run(folder, *GATE, "--fixture", "good")
    assert done.returncode == 0
    assert done.stdout.count("no fixture has the id") == 1
    assert "'godo'; did you mean 'good'?" in done.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="the commands are for a POSIX shell")
def test_every_report_has_the_layer_the_mode_and_the_raw_answer_of_a_failure(tmp_path):
    secret = "q7Zp2LmX9vKd41"
    steps = "steps: [{run: echo fine}, {run: 'echo $ASC_TOKEN $(seq 9999); exit 3'}]"
    files = {flag: tmp_path / f"report.{flag}" for flag in ("json", "markdown", "junit")}
    done = asc(
        *("run", "-v", write_fixture(tmp_path, steps), "--adapter=faults.sound.traits:GivesRaw"),
        "--adapter-option=mode=on pipes",
        *(f"--{flag}={path}" for flag, path in files.items()),
        env={"ASC_TOKEN": secret},
    )
    document = json.loads(files["json"].read_bytes())
    assert (document["adapter"]["layer"], document["adapter"]["mode"]) == ("model", "on pipes")
    passed, failed = (step["output"] for step in document["results"][0]["steps"])
    assert "raw" not in passed
    assert failed["raw"].endswith("9999\n</answer>")
    assert len(failed["raw"]) < 2100
    assert ">fine" in done.stdout

    boards = [tmp_path / "board.md", tmp_path / "board.html"]
    compared = asc("compare", files["json"], f"--markdown={boards[0]}", f"--html={boards[1]}")
    texts = [path.read_text("utf-8") for path in (*files.values(), boards[1])] + [done.stdout]
    for text in texts:
        assert re.search(r"answer \d(>|&gt;)\$\{\{ env.ASC_TOKEN \}\}", text)
        assert secret not in text
    for text in (*texts[1:], boards[0].read_text("utf-8"), compared.stdout):
        assert "model (what the agent" in text
        assert "on pipes" in text.replace("mode=on pipes", "")
