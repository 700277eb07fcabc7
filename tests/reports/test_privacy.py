import json
import string
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.records import PASSED_STEP, hostile_text, report, result, seeded

from agent_shell_contract.reports import json_report
from agent_shell_contract.reports.privacy import Privacy
from agent_shell_contract.reports.text import clipped
from agent_shell_contract.results import Output

TOKEN = "tok_9fQ2xLm7Rv0aZc41KpWd8sYb3NhE6uTj"
PASSWORD = "p\"a\\ss'wö$rd\n2nd"
ENVIRONMENT = {
    "API_TOKEN": TOKEN,
    "DB_PASSWORD": PASSWORD,
    "DATABASE_URL": "postgres://app:hunter2x@db.corp.example/prod",
    "PROJECT": "bluebird",
    "CLIENT": "Acme Rockets Ltd",
    "CUSTOMER": "Acme Rockets Ltd",
    "SERVER": "10.1.2.3",
    "CI": "true",
    "SHLVL": "1",
    "TERM": "xterm",
    "SHELL": "/bin/bash",
    "NODE_VERSION": "20.11.1",
    "JOB": "timeout",
    "GITHUB_SERVER_URL": "https://github.com",
    "EMPTY": "",
}
PERSON = Privacy(
    environment={**ENVIRONMENT, "HOME": "/home/alice", "USER": "alice"},
    home="/home/alice",
    user="alice",
    host="Wonderland.corp.example",
)
MACHINE = Privacy(environment=ENVIRONMENT, home="/root", user="root", host="vm")


@pytest.mark.parametrize(
    ("privacy", "text", "clean"),
    [
        (PERSON, "in /home/alice/src", "in ${{ home }}/src"),
        (PERSON, "alice@wonderland:~$", "${{ user }}@${{ host }}:~$"),
        (PERSON, '"one\\nalice"', '"one\\n${{ user }}"'),
        (PERSON, "\x1b[32malice\x1b[0m", "\x1b[32m${{ user }}\x1b[0m"),
        (PERSON, "on Wonderland.corp.example", "on ${{ host }}"),
        (PERSON, f"x{TOKEN}y", "x${{ env.API_TOKEN }}y"),
        (PERSON, TOKEN.upper(), "${{ env.API_TOKEN }}"),
        (PERSON, "login with hunter2x", "login with ${{ env.DATABASE_URL }}"),
        (PERSON, "for Acme Rockets Ltd at 10.1.2.3", "for ${{ env.CLIENT }} at ${{ env.SERVER }}"),
        (PERSON, "bluebird\n", "${{ env.PROJECT }}\n"),
        (MACHINE, "root@vm:/root#", "${{ user }}@${{ host }}:${{ home }}#"),
        (MACHINE, "uid=0(root) gid=0(root)", "uid=0(${{ user }}) gid=0(${{ user }})"),
        (MACHINE, "-rw-r--r-- 1 root root 0 x", "-rw-r--r-- 1 ${{ user }} ${{ user }} 0 x"),
        (MACHINE, "root\nvm", "${{ user }}\n${{ host }}"),
        (MACHINE, "Linux vm 6.1.0", "Linux ${{ host }} 6.1.0"),
        (Privacy(home="C:\\Users\\Bo"), '"C:\\\\Users\\\\Bo\\\\x"', '"${{ home }}\\\\x"'),
    ],
)
def test_what_is_private_gives_way_to_a_placeholder(privacy, text, clean):
    assert privacy.text(text) == clean


@pytest.mark.parametrize("privacy", [PERSON, MACHINE, Privacy(home="/", user="runner", host="")])
@pytest.mark.parametrize(
    "text",
    [
        "the runner did not end the root of the tree at its timeout: timed_out true, exit code 1",
        "/bin/bash in xterm, node 20.11.1 from nvm in a vm, with malice, under /chroot/root",
        "https://github.com/o/r/issues/1",
        "${{ probe }} show env CI in ${{ workspace }}",
        "ASCII=true SHLVL=12",
    ],
)
def test_ordinary_text_is_left_alone(privacy, text):
    assert privacy.text(text) == text


@pytest.mark.parametrize("form", ["{}={}", 'declare -x {}="{}"', '"{}": "{}",', "{}     {}"])
def test_a_listing_of_the_environment_shows_no_value(form):
    values = {name: value for name, value in ENVIRONMENT.items() if value}
    listing = "\n".join(form.format(name, value) for name, value in values.items())
    clean = "\n".join(form.format(name, f"${{{{ env.{name} }}}}") for name in values)
    assert PERSON.text(listing) == clean


@pytest.mark.parametrize(
    "escape",
    [
        repr,
        json.dumps,
        lambda text: json.dumps(text, ensure_ascii=False),
        lambda text: repr(text.encode())[1:],
    ],
)
def test_an_escaped_secret_is_found(escape):
    assert PERSON.text(escape(PASSWORD))[1:-1] == "${{ env.DB_PASSWORD }}"


@pytest.mark.parametrize("kept", range(4, len(TOKEN) // 2))
def test_both_ends_of_a_secret_that_was_cut_are_found(kept):
    clean = PERSON.text(clipped(TOKEN, 2 * kept))
    assert clean.startswith("${{ env.API_TOKEN }}[… ")
    assert clean.endswith(" …]${{ env.API_TOKEN }}")


def test_a_secret_that_a_terminal_wrapped_is_found():
    assert (
        PERSON.text(f"{TOKEN[:20]}\n{TOKEN[20:]}") == "${{ env.API_TOKEN }}\n${{ env.API_TOKEN }}"
    )


PRIVATE = st.sampled_from([*ENVIRONMENT.values(), "alice", "/home/alice", "root", "vm", "@", "CI="])


@seeded
@given(st.lists(hostile_text | PRIVATE).map("".join))
def test_cleaning_twice_is_cleaning_once(text):
    for privacy in (PERSON, MACHINE):
        clean = privacy.text(text)
        assert privacy.text(clean) == clean
        assert TOKEN not in clean


@seeded
@given(st.text(string.ascii_letters + string.punctuation + "é", min_size=16), hostile_text)
def test_any_long_value_is_found_among_any_text(value, around):
    clean = Privacy(environment={"V": value}).text(f"{around}{value}{around}{json.dumps(value)}")
    assert value not in clean
    assert json.dumps(value) not in clean


def test_no_field_of_a_report_keeps_what_is_private():
    text = f"/home/alice/x alice Wonderland {TOKEN} sk-given-as-an-option"
    step = replace(PASSED_STEP, command=text, expected=text, saw=text, output=Output(text, text))
    run = report(
        result(message=text, file=text, bundled=False, steps=(step,), workspace=text),
        runner=text,
        options={"path": text, "api_key": "sk-given-as-an-option"},
        arguments=("--adapter-option", "api_key=sk-given-as-an-option", text),
    )
    run = replace(run, platform=replace(run.platform, shell="/home/alice/bin/bash"))
    run = replace(run, adapter=replace(run.adapter, name="/home/alice/adapter.js", version=text))
    rendered = json_report.render(PERSON.report(run))
    assert [word for word in text.split() if word in rendered] == []


def test_names_that_ci_keeps_in_variables_are_not_private():
    variables = {"ADAPTER": "my-own-adapter", "FIXTURE": "timeout-process-tree", "OS": "linux"}
    run = report(result(), runner="my-own-adapter 1.0", arguments=("--adapter", "my-own-adapter"))
    assert Privacy(environment=variables, user="demo", host="pass").report(run) == run


def test_the_host_is_read_from_this_process(monkeypatch):
    for name, value in (("HOME", "/home/carol"), ("LOGNAME", "carol"), ("A_KEY", TOKEN)):
        monkeypatch.setenv(name, value)
    clean = Privacy.of_host().text(f"carol {TOKEN}")
    assert clean == "${{ user }} ${{ env.A_KEY }}"


def test_a_piece_from_the_middle_of_a_secret_is_found():
    assert PERSON.text(f"... {TOKEN[5:28]} ...") == "... ${{ env.API_TOKEN }} ..."


def test_a_user_named_after_the_product_does_not_hide_the_product():
    run = report(runner="codex-cli 1.0")
    assert Privacy(user="codex").report(run) == run
