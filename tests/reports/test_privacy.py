import json
import re
import string
from collections import Counter
from dataclasses import replace
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.records import hostile_text, report, result, seeded

from agent_shell_contract.interpreter.findings import Evidence
from agent_shell_contract.records.results import Status
from agent_shell_contract.reports import json_report
from agent_shell_contract.reports.privacy import Privacy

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
        (PERSON, "mysql -pbluebird", "mysql -p${{ env.PROJECT }}"),
        (Privacy(user="tom"), "CORP\\tom", "CORP\\${{ user }}"),
        (Privacy(environment={"PW": "Timeout!"}), "a Timeout! b", "a ${{ env.PW }} b"),
        (Privacy(environment={"PW": "пароль"}), "a ПАРОЛЬ b", "a ${{ env.PW }} b"),
        (Privacy(environment={"PIN_KEY": "4821"}), "is 4821 now", "is ${{ env.PIN_KEY }} now"),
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
        lambda text: f"<{quote(text)}>",
        json.dumps,
        lambda text: json.dumps(text, ensure_ascii=False),
        lambda text: repr(text.encode())[1:],
    ],
)
def test_an_escaped_secret_is_found(escape):
    assert PERSON.text(escape(PASSWORD))[1:-1] == "${{ env.DB_PASSWORD }}"


@pytest.mark.parametrize("middle", [100, 100_000])
@pytest.mark.parametrize("inside", range(4, len(TOKEN), 5))
def test_cutting_evidence_leaves_no_end_of_a_secret(inside, middle):
    filler = "." * (50 - inside)
    cut = Evidence(PERSON.text).bounded(filler + TOKEN + " " * middle + TOKEN + filler, 100)
    assert "left out" in cut
    assert TOKEN[:4] not in cut
    assert TOKEN[-4:] not in cut


@pytest.mark.parametrize("gap", ["\n", " \r\n", "\x1b[0m\r\n\x1b[1m", "\\n"])
def test_a_secret_that_a_terminal_wrapped_is_found(gap):
    wrapped = gap.join(TOKEN[at : at + 7] for at in range(0, len(TOKEN), 7))
    assert PERSON.text(wrapped) == "${{ env.API_TOKEN }}"


PRIVATE = st.sampled_from([*ENVIRONMENT.values(), "alice", "/home/alice", "root", "vm", "@", "CI="])


@seeded
@given(st.lists(hostile_text | PRIVATE).map("".join))
def test_cleaning_again_spoils_no_placeholder(text):
    for privacy in (PERSON, MACHINE):
        clean = privacy.text(text)
        placeholders = Counter(re.findall(r"\$\{\{ [\w.]+ \}\}", clean))
        assert all(privacy.text(clean).count(p) >= count for p, count in placeholders.items())
        assert TOKEN not in clean


@seeded
@given(st.text(string.ascii_letters + string.punctuation + "é", min_size=16), hostile_text)
def test_any_long_value_is_found_among_any_text(value, around):
    clean = Privacy(environment={"V": value}).text(f"{around}{value}{around}{json.dumps(value)}")
    assert value not in clean
    assert json.dumps(value) not in clean


def test_no_field_beside_the_evidence_keeps_what_is_private():
    text = f"/home/alice/x alice Wonderland {TOKEN} sk-given-as-an-option"
    options = {"path": text, "api_key": "sk-given-as-an-option"}
    run = report(
        result(status=Status.UNSUPPORTED, runs=0, message=text, file=text, bundled=False),
        runner=text,
        options=options,
        arguments=("--adapter-option", "api_key=sk-given-as-an-option", text),
        baseline_problems=(text,),
    )
    run = replace(run, platform=replace(run.platform, shell="/home/alice/bin/bash"))
    run = replace(run, adapter=replace(run.adapter, name="/home/alice/adapter.js", version=text))
    privacy = Privacy(
        environment=ENVIRONMENT,
        options=options,
        home="/home/alice",
        user="alice",
        host="Wonderland",
    )
    rendered = json_report.render(privacy.report(run))
    assert [word for word in text.split() if word in rendered] == []


def test_names_that_ci_keeps_in_variables_are_not_private(monkeypatch):
    names = {"A": "zebra.adapter:Zebra", "R": "okapi-cli", "F": "quagga-stripes"}
    for name, value in names.items():
        monkeypatch.setenv(name, value)
    run = report(
        result(id=names["F"], file="quagga-stripes.yaml", bundled=False),
        runner="okapi-cli 1.0",
        arguments=("--adapter", names["A"]),
    )
    privacy = Privacy.of_run(run)
    assert privacy.report(run) == run
    assert privacy.text(" ".join(names.values())) == " ".join(names.values())


def test_evidence_stays_readable_on_github_actions():
    variables = """
        CI=true SHELL=/bin/bash USER=runner LANG=C.UTF-8 GITHUB_ACTION=__run GITHUB_JOB=contract
        GITHUB_EVENT_NAME=push GITHUB_REF=refs/heads/main GITHUB_REF_TYPE=branch RUNNER_OS=Linux
        GITHUB_RUN_ATTEMPT=1 GITHUB_RETENTION_DAYS=90 RUNNER_ARCH=X64 ImageOS=ubuntu24
        GITHUB_SERVER_URL=https://github.com GITHUB_API_URL=https://api.github.com
        GITHUB_WORKFLOW_REF=o/r/.github/workflows/shell-contract.yml@refs/heads/main
        RUNNER_ENVIRONMENT=github-hosted DEBIAN_FRONTEND=noninteractive ACCEPT_EULA=Y
        GITHUB_REF_PROTECTED=false XDG_RUNTIME_DIR=/run/user/1001 POSTGRES_PASSWORD=code
    """
    environment = dict(variable.split("=") for variable in variables.split())
    environment["GITHUB_WORKFLOW"] = "Shell contract"
    privacy = Privacy(environment=environment, home="/home/runner", user="runner", host="fv-az1-2")
    text = (
        "the runner hung: /bin/bash: line 1: push: command not found, exit code 127\ntrue\n1\n"
        'File "agent_shell_contract/runners/main.py", line 90, on Linux: {"ok": false}'
    )
    assert privacy.text(text) == text


def test_of_a_sentence_only_the_whole_and_its_odd_words_are_private():
    sentence = "Stop saying Permission denied for zq81wx73"
    privacy = Privacy(environment={"MESSAGE": sentence})
    hidden = "${{ env.MESSAGE }}"
    clean = privacy.text(f"x: Permission denied\nzq81wx73\n{sentence}")
    assert clean == f"x: Permission denied\n{hidden}\n{hidden}"


def test_the_host_is_read_from_this_process(monkeypatch):
    for name, value in (("HOME", "/home/carol"), ("LOGNAME", "carol"), ("A_KEY", TOKEN)):
        monkeypatch.setenv(name, value)
    clean = Privacy.of_run(report()).text(f"carol {TOKEN}")
    assert clean == "${{ user }} ${{ env.A_KEY }}"


def test_a_piece_from_the_middle_of_a_secret_is_found():
    assert PERSON.text(f"... {TOKEN[5:28]} ...") == "... ${{ env.API_TOKEN }} ..."


def test_a_user_named_after_the_product_does_not_hide_the_product():
    run = report(runner="codex-cli 1.0")
    assert Privacy(user="codex").report(run) == run
