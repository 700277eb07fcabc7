import json
import os
import platform
import re
import string
from collections import Counter
from dataclasses import replace
from pathlib import Path
from unittest import mock
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.command import ROOT
from support.records import filled_with, hostile_text, report, result, seeded

from agent_shell_contract.interpreter.findings import Evidence
from agent_shell_contract.reports import json_report
from agent_shell_contract.reports.privacy import Privacy

TOKEN = "tok_9fQ2xLm7Rv0aZc41KpWd8sYb3NhE6uTj"
PASSWORD = "p\"a\\ss'wö$rd\n2nd"
HIDDEN = "${{ hidden }}"
ENVIRONMENT = {
    "DB_PASSWORD": PASSWORD,
    "POSTGRES_PASSWORD": "postgres",
    "DATABASE_URL": "postgresql://app:hunter2x@localhost:5432/shop",
    "SECRET_KEY": "change-me-in-production",
    "RAILS_ENV": "production",
    "PWD": "/srv/shop",
    "GITHUB_SHA": "3f2a9c1d5e7b2a4c6d8e0f1a3b5c7d9e1f2a4b6c",
    "SSH_AUTH_SOCK": "/tmp/ssh-Xq81wZ73/agent.412",
    "CI": "true",
    "EMPTY_TOKEN": "",
}


def on(user="root", host="localhost", flags=(), run=None, **variables):
    """The privacy of another machine."""
    home = "/root" if user == "root" else f"/home/{user}"
    variables = {"HOME": home, "USERPROFILE": home, "LOGNAME": user, **variables}
    with (
        mock.patch.dict(os.environ, variables, clear=True),
        mock.patch.object(platform, "node", return_value=host),
    ):
        return Privacy.of_run(run) if run else Privacy.of_host(flags)


PERSON = on("alice", "Wonderland.corp.example", API_TOKEN=TOKEN, **ENVIRONMENT)
MACHINE = on(**ENVIRONMENT)


def corpus(name):
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    table = str.maketrans({"⏎": "\n", "␛": "\x1b", "¦": None})
    return [line.translate(table) for line in lines if line and not line.startswith("# ")]


@pytest.mark.parametrize("marked", corpus("secrets.txt"))
def test_a_secret_that_no_variable_holds_is_found_and_no_more(marked):
    clean = re.sub("«.*?»", HIDDEN, marked, flags=re.DOTALL)
    assert on().text(re.sub("[«»]", "", marked)) == clean
    assert on().text(clean) == clean


@pytest.mark.parametrize("text", corpus("ordinary.txt"))
def test_ordinary_text_is_left_alone(text):
    assert MACHINE.text(text) == text


@pytest.mark.parametrize("privacy", [PERSON, MACHINE, on("runner", "fv-az1-2")])
def test_the_bundled_fixtures_and_the_published_reports_are_left_alone(privacy):
    for path in (ROOT / "fixtures").rglob("*.yaml"):
        assert privacy.text(text := path.read_text("utf-8")) == text
    for path in (ROOT / "reports").glob("*.json"):
        document = json.loads(path.read_bytes())
        texts = list(set(re.findall(r'"(?:[^"\\]|\\.)*"', json.dumps(document))))
        joined = "\n\n".join(map(json.loads, texts))
        assert privacy.text(joined) == joined, path


@pytest.mark.parametrize(
    ("privacy", "text", "clean"),
    [
        (PERSON, "in /home/alice/src", "in ${{ home }}/src"),
        (PERSON, "alice@wonderland:~$", "${{ user }}@${{ host }}:~$"),
        (PERSON, '"one\\nalice" with malice', '"one\\n${{ user }}" with malice'),
        (PERSON, "\x1b[32malice\x1b[0m", "\x1b[32m${{ user }}\x1b[0m"),
        (PERSON, "on Wonderland.corp.example", "on ${{ host }}"),
        (PERSON, f"x{TOKEN}y", "x${{ env.API_TOKEN }}y"),
        (PERSON, TOKEN.upper(), HIDDEN),
        (PERSON, f"... {TOKEN[5:28]} ...", f"... {HIDDEN} ..."),
        (PERSON, "login with hunter2x", f"login with {HIDDEN}"),
        (PERSON.secrets_only, f"/home/alice {TOKEN}", "/home/alice ${{ env.API_TOKEN }}"),
        (MACHINE, "root@localhost:/root#", "root@localhost:${{ home }}#"),
        (on("tom"), "CORP\\tom", "CORP\\${{ user }}"),
        (on(PW="пароль"), "a пароль b", "a ${{ env.PW }} b"),
        (on(PIN_KEY="4821"), "is 4821, not 48210", "is ${{ env.PIN_KEY }}, not 48210"),
        (on(ACME=TOKEN), TOKEN, "${{ env.ACME }}"),
        (on(flags=["--env", "A_KEY=zq81wx73"]), "is zq81wx73", "is ${{ env.A_KEY }}"),
        (on(flags=["--adapter-option=key=letmein"]), "is letmein", f"is {HIDDEN}"),
        (on(flags=["--adapter-option", "db=x://a:letmein@b"]), "is letmein", f"is {HIDDEN}"),
        (on(flags=["--adapter-command", "x --token letmein"]), "is letmein", f"is {HIDDEN}"),
    ],
)
def test_what_is_known_to_be_private_is_found_where_nothing_marks_it(privacy, text, clean):
    assert privacy.text(text) == clean


def test_the_secrets_of_a_profile_are_known(tmp_path):
    (path := tmp_path / "p.yaml").write_text("env:\n  A_KEY: letmein\n  DB: x://a:zq81wx@b\n")
    assert on(flags=["--adapter", str(path)]).text("letmein zq81wx") == f"{HIDDEN} {HIDDEN}"


@pytest.mark.parametrize(
    "escape",
    [
        repr,
        lambda text: f"<{quote(text)}>",
        json.dumps,
        lambda text: json.dumps(text, ensure_ascii=False),
        lambda text: repr(text.encode())[1:],
    ],
)
def test_an_escaped_secret_is_found(escape):
    assert PERSON.text(escape(PASSWORD))[1:-1] == HIDDEN


@pytest.mark.parametrize("privacy", [PERSON, MACHINE], ids=["known", "by-name"])
@pytest.mark.parametrize("middle", [100, 100_000])
@pytest.mark.parametrize("inside", range(4, len(TOKEN), 10))
def test_cutting_evidence_leaves_no_end_of_a_secret(privacy, inside, middle):
    filler, said = " " * (44 - inside), f"TOKEN={TOKEN}"
    cut = Evidence(privacy.text).bounded(filler + said + " " * middle + said + filler, 100)
    assert "left out" in cut
    assert TOKEN[:4] not in cut
    assert TOKEN[-4:] not in cut


def test_cutting_evidence_that_is_nearly_all_secret_leaves_none():
    assert "zq" not in Evidence(MACHINE.text).bounded(f"TOKEN={'zq' * 1900}\n" * 30)


@pytest.mark.parametrize("gap", ["\n", " \r\n", "\x1b[0m\r\n\x1b[1m", "\\n"])
def test_a_secret_that_a_terminal_wrapped_is_found(gap):
    wrapped = gap.join(TOKEN[at : at + 7] for at in range(0, len(TOKEN), 7))
    assert PERSON.text(wrapped) == HIDDEN


PRIVATE = st.sampled_from([*ENVIRONMENT.values(), TOKEN, "alice", "/home/alice", "@", "TOKEN="])


@seeded
@given(st.lists(hostile_text | PRIVATE).map("".join))
def test_cleaning_again_spoils_no_placeholder(text):
    clean = PERSON.text(text)
    left = re.sub(r"\$\{\{ [\w.]+ \}\}", "", PERSON.text(clean))
    assert Counter(left)["{"] <= Counter(text)["{"]
    assert TOKEN not in clean


@seeded
@given(st.text(string.ascii_letters + string.punctuation + "é", min_size=16), hostile_text)
def test_any_long_secret_is_found_among_any_text(value, around):
    value = f"q{value}"
    clean = on(A_TOKEN=value).text(f"{around} {value} {around}{json.dumps(value)}")
    assert value not in clean
    assert json.dumps(value) not in clean


def test_no_field_of_a_report_keeps_a_secret_or_a_path_of_the_users():
    run = filled_with(f"/home/alice/x {TOKEN} sk-9fq2xlm7rv0a")
    results = tuple(replace(each, id=str(n)) for n, each in enumerate(run.results))
    adapter = replace(run.adapter, features=(), layer=None, options={"api_key": "zq81wx73"})
    run = replace(run, results=results, adapter=adapter, platform=replace(run.platform, os="linux"))
    assert re.findall("(?i)alice|9fq2|zq81", json_report.render(PERSON.report(run))) == []


def test_a_password_that_is_a_plain_word_does_not_rewrite_a_bundled_fixture():
    run = report(result(message="expected a timeout"))
    assert on(A_PASSWORD="timeout").report(run) == run


def test_a_user_named_after_the_product_does_not_hide_the_product():
    run = report(runner="codex-cli 1.0")
    assert on("codex", run=run).report(run) == run


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("A_KEY=zq81wx73", "A_KEY"),
        ("DB=x://a:zq81wx73@b", "DB"),
        ("PASSWORD=test", "PASSWORD"),
        (f"OTHER={TOKEN}", "OTHER=${{ env.API_TOKEN }}"),
        (f"API_TOKEN={TOKEN}", "API_TOKEN"),
        ("RAILS_ENV=production", "RAILS_ENV=production"),
    ],
)
def test_the_flag_env_keeps_no_secret(given, kept):
    flags = ("--env", given)
    assert on(flags=flags, API_TOKEN=TOKEN).flags(flags) == ("--env", kept)


def test_a_variable_is_taken_out_of_a_command_wherever_it_stands():
    parts = PERSON.variables(f"x -p{TOKEN} {ENVIRONMENT['DATABASE_URL']} /home/alice")
    assert parts == ["x -p", "env.API_TOKEN", " ", "env.DATABASE_URL", " /home/alice"]
