"""No command lets a secret out, and what it offers in place of one can be pasted."""

import json
import os
import re
import shlex
import subprocess

import pytest
from junitparser import JUnitXml
from support import toys
from support.command import ASC, asc, environment, write_fixture
from support.markdown import tokens

import agent_shell_contract
from agent_shell_contract import cli

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")

# Only its variable tells that this one is a secret, and only its shape that the other is.
TOKEN, KEY = "zq81wx73kk", "sk-" + "9fq2xlm7rv0azc41"
LOCKED_OUT = f"""
from agent_shell_contract.adapters import Adapter

class Runner(Adapter):
    open = run = None

    def hello(self, *_):
        raise RuntimeError("401 for key {KEY} and {TOKEN}")
"""


def assert_clean(*texts):
    assert re.findall("zq81|9fq2|letmein", "".join(texts)) == []


def paste(line, **variables):
    """Run a line in a shell in which `asc` is this one."""
    script = f'asc() {{ {shlex.join(ASC)} "$@"; }}\n{line}'
    env = environment(**variables)
    return subprocess.run(["bash", "-c", script], env=env, capture_output=True, text=True)


def blocks(path, language="sh"):
    return [token.content for token in tokens(path.read_text()) if token.info == language]


@pytest.fixture
def home(tmp_path):
    (folder := tmp_path / "it's home").mkdir()
    return folder


@pytest.mark.parametrize("command", [["run"], ["detect"], ["try", "true"]], ids=lambda c: c[0])
def test_a_runner_that_does_not_start_gives_no_key_away(tmp_path, command):
    (tmp_path / "mine.py").write_text(LOCKED_OUT)
    done = asc(*command, "--adapter", "mine.py:Runner", cwd=tmp_path, env={"A_TOKEN": TOKEN})
    assert "401 for key ${{ hidden }} and ${{ env.A_TOKEN }}" in done.stdout + done.stderr
    assert_clean(done.stdout, done.stderr)


def test_nor_does_the_error_of_the_python_api(tmp_path):
    (tmp_path / "mine.py").write_text(LOCKED_OUT)
    with pytest.raises(agent_shell_contract.UsageError, match="401 for key") as raised:
        agent_shell_contract.run(adapter=f"{tmp_path}/mine.py:Runner", env={"A_TOKEN": TOKEN})
    assert_clean(str(raised.value))


def test_nor_does_a_mistyped_flag(capsys):
    with pytest.raises(SystemExit):
        cli.main(["run", "--token=letmein"])
    assert "unrecognized arguments: --token=${{ hidden }}" in capsys.readouterr().err


def test_nor_does_a_mistake_in_a_fixture(tmp_path, capsys):
    path = write_fixture(tmp_path, f"steps: [{{run: echo, timeout: {KEY}}}]")
    assert cli.main(["validate", str(path)]) == 1
    assert "is the text '${{ hidden }}'" in capsys.readouterr().out


def test_inspect_hides_the_secrets_of_a_profile(tmp_path):
    run = {"tool": "sh", "args": {"command": "echo $MY_KEY; ${{ command }}"}}
    flags = toys.server(tmp_path, run=run, env={"MY_KEY": TOKEN})
    done = asc("inspect", *flags, "--json", "-")
    assert json.loads(done.stdout)["observations"][0]["reading"]["stdout"].startswith("${{ hidden")
    assert_clean(done.stdout, done.stderr)


def test_a_run_writes_no_secret_and_each_of_its_commands_can_be_pasted(home):
    (home / "data").write_text("found it\n")
    command = f'cat "{home}/data"; echo {TOKEN} | wc -c'
    body = (
        f"why: {KEY}\nsteps: [{{name: {KEY}, run: {json.dumps(command)}, expect: {{stdout: x}}}}]"
    )
    path = write_fixture(home, body)
    path.write_text(path.read_text().replace("A sample", f"With {TOKEN}"))
    files = {flag: home / flag for flag in ("json", "markdown", "junit", "baseline")}
    flags = [f"--{flag}={file}" for flag, file in files.items()]
    variables = {"HOME": home, "A_TOKEN": TOKEN, "DB": "x://a:letmein@b"}
    given = ("--env", f"B={TOKEN}", "--env", "DB=x://a:letmein@b")
    done = asc("run", path, "-v", *given, *flags, "--update-baseline", env=variables)
    written = [file.read_text() for file in files.values()]
    assert_clean(done.stdout, done.stderr, *written)
    assert "it's home" not in "".join(written)

    ((case,),) = JUnitXml.fromfile(str(files["junit"]))
    (again,) = blocks(files["markdown"])
    assert again.endswith('--env B="$A_TOKEN" --env DB "$HOME"/sample.yaml\n')
    assert f"again     {again}" in case.result[0].text
    for line in (again, re.search("again     (.*)", done.stdout)[1]):
        assert 'saw       stdout "found it\\n11"' in paste(line, **variables).stdout
    plain = json.loads(written[0])["results"][0]["without_asc"]
    assert paste(re.search("    cat .*", plain)[0], **variables).stdout == "found it\n11\n"


def test_try_writes_no_secret_and_each_of_its_commands_can_be_pasted(home):
    (home / ".env").write_text("RAILS_ENV=production\nDB_PASSWORD=letmein\n")
    report, saved, variables = home / "bug.md", home / "f.yaml", {"HOME": home, "A_TOKEN": TOKEN}
    command = f"cat .env; echo '{TOKEN}' >>log"
    done = asc("try", command, "--cwd", home, "--markdown", report, "--save", saved, env=variables)
    assert_clean(done.stdout, done.stderr, report.read_text(), saved.read_text())
    assert "RAILS_ENV=production" in report.read_text()
    assert "it's home" not in report.read_text()
    assert "holds a secret" not in done.stdout
    assert "\nwritable:\n" in saved.read_text()

    typed, again, _ = blocks(report)
    fixture = done.stdout.rpartition("as this did: ")[2]
    for line in (f"cd; {typed}", again, fixture):
        assert paste(line, **variables).returncode == 0
    unset = paste(fixture.replace("--env A_TOKEN", ""), **variables)
    assert (unset.returncode, "needs --env A_TOKEN" in unset.stdout) == (1, True)
    assert (home / "log").read_text() == f"{TOKEN}\n" * 4


def test_a_secret_that_was_typed_is_only_in_the_fixtures_command(tmp_path):
    command = "API_KEY=letmein sh -c 'echo $API_KEY'"
    done = asc("try", command, "--markdown", "-", "--save", tmp_path / "f.yaml")
    assert_clean(done.stdout, done.stderr)
    assert "The fixture holds a secret" in done.stderr
    (holding,) = re.findall(".*letmein.*", (tmp_path / "f.yaml").read_text())
    assert holding.startswith("  - run: ")
