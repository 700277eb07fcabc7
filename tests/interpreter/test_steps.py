import json

import pytest
from support import needs
from support.command import asc, unruly, verdict, write_fixture

HELD = """
    steps:
      - run: ${{ probe }} hold
        timeout: 1
        expect: %s
"""


@pytest.mark.parametrize(
    ("expect", "status"),
    [
        ("{truncated: false}", "fail"),
        ("{any_of: [{truncated: false}, {exit_code: 0}]}", "fail"),
        ("{any_of: [{timed_out: true}, {exit_code: 0}]}", "pass"),
    ],
)
def test_a_timeout_fails_unless_the_branch_that_holds_allows_it(tmp_path, expect, status):
    assert verdict(tmp_path, HELD % expect)["status"] == status


@pytest.mark.parametrize(
    ("expect", "status"),
    [
        ("{truncated: false}", "fail"),
        ("{refused: true}", "pass"),
        ("{refusal: {contains: missing}}", "pass"),
        ("{refusal: {contains: denied}}", "fail"),
    ],
)
def test_a_refusal_fails_unless_it_is_expected(tmp_path, expect, status):
    body = f"steps: [{{run: echo, cwd: missing, expect: {expect}}}]"
    assert verdict(tmp_path, body)["status"] == status


def test_a_fixture_stops_at_its_first_failed_step(tmp_path):
    result = verdict(tmp_path, "steps: [{run: echo}, {run: exit 1}, {run: echo}]")
    assert [step["status"] for step in result["steps"]] == ["pass", "fail"]


def test_every_repetition_counts(tmp_path):
    result = verdict(tmp_path, "steps: [{run: mkdir once, repeat: 3}]")
    assert "in call 2 of 3" in result["message"]


@pytest.mark.parametrize(
    ("expect", "status"),
    [
        ('{stdout: "b\\nd", stderr: c}', "pass"),
        ("{stderr: x}", "fail"),
        ("{stdout: a}", "fail"),
        ("{output: b}", "fail"),
    ],
)
def test_with_merged_streams_equals_asks_for_whole_lines(tmp_path, expect, status):
    body = f"steps: [{{run: echo aa; echo b; echo c; echo d, expect: {expect}}}]"
    assert verdict(tmp_path, body, *unruly(features="shell merged-streams"))["status"] == status


def test_files_and_values_reach_the_command_as_they_are(tmp_path):
    body = """
        values:
          word: {text: "a '$b ", times: 2}
        files:
          bin/tool: {text: "#!/bin/sh\\necho \\"[$1]\\" >copy", executable: true}
          empty/: ""
        steps:
          - run: test -d empty && bin/tool ${{ word }}
          - check:
              files:
                copy: "[${{ word }}]"
                other: {exists: false}
    """
    assert verdict(tmp_path, body)["status"] == "pass"


@pytest.mark.parametrize(
    ("check", "saw"),
    [
        ("processes: {it: gone}", "it alive (pid"),
        ("ports: {it: closed}", "open (pid"),
        ("files: {nothing: {exists: true}}", "no file nothing"),
        ("files: {text: other}", 'file text "words"'),
    ],
)
def test_a_check_that_never_holds_fails_and_lists_survivors(tmp_path, check, saw):
    body = f"""
        files: {{text: words}}
        steps:
          - start: ${{{{ probe }}}} as it serve hold
            witness: it
          - check: {{ports: {{it: open}}}}
          - check: {{{check}}}
            timeout: 0.3
    """
    result = verdict(tmp_path, body)
    assert result["status"] == "fail"
    assert saw in result["message"]
    assert [survivor["name"] for survivor in result["steps"][-1]["survivors"]] == ["it"]


def test_for_catches_what_happens_late(tmp_path):
    body = """
        steps:
          - start: ${{ probe }} as it sleep 1
            witness: it
          - check: {processes: {it: alive}}
            for: 60
    """
    result = verdict(tmp_path, body)
    assert result["status"] == "fail"
    assert "saw it gone" in result["message"]


def test_wait_fails_on_a_job_that_keeps_running(tmp_path):
    body = "steps: [{start: '${{ probe }} hold'}, {wait: main, timeout: 0.3}]"
    assert "expected the job ended within 0.3 s" in verdict(tmp_path, body)["message"]


def test_host_env_is_the_runners_own_and_for_that_fixture_alone(tmp_path):
    step = "steps: [{run: 'echo ${ADDED-unset} ${TAKEN-unset}', expect: {stdout: %s}}]"
    write_fixture(tmp_path, "host_env: {ADDED: new, TAKEN: null}\n" + step % "new unset", "a")
    write_fixture(tmp_path, step % "unset old", "b")
    assert asc("run", tmp_path, "--jobs", 1, "--env=TAKEN", env={"TAKEN": "old"}).returncode == 0


def test_a_request_has_absolute_paths_and_no_unused_field(tmp_path):
    log = tmp_path / "log"
    body = "files: {sub/: ''}\nsteps: [{run: echo, timeout: 1.5}, {run: echo, cwd: sub}]"
    verdict(tmp_path, body, *unruly(log=log, features="shell cwd"))
    requests = [json.loads(line) for line in log.read_text().splitlines()]
    methods = " ".join(request["method"] for request in requests)
    assert methods == "hello open run close open run run close"
    assert requests[2]["params"]["command"] == "pwd"
    session, plain, elsewhere, _ = (request["params"] for request in requests[4:])
    assert session.keys() == {"cwd", "shell"}
    assert plain == {"command": "echo", "timeout": 1.5}
    assert elsewhere == {"command": "echo", "timeout": 10, "cwd": session["cwd"] + "/sub"}


def test_a_catastrophic_pattern_is_an_error_and_no_hang(tmp_path):
    body = """
        steps:
          - run: ${{ probe }} fill 61 60 bytes 21
            timeout: 600
            expect:
              stdout: {matches: '^(a+)+$'}
    """
    result = verdict(tmp_path, body, "--time-scale", 0.1)
    assert result["status"] == "error"
    assert "regular expression" in result["message"]


@pytest.mark.parametrize(
    ("command", "expect", "status"),
    [
        ("exit 0", "{not_before: 2}", "fail"),
        ("sleep 1", "{running: false, not_before: 1}", "pass"),
        ("hold", "{running: true, not_before: 0.5}", "pass"),
        ("hold", "{within: 3}", "fail"),
    ],
)
def test_the_times_of_a_wait_are_about_the_job_and_not_about_the_polling(
    tmp_path, command, expect, status
):
    body = f"""
        steps:
          - start: ${{{{ probe }}}} {command}
          - wait: main
            timeout: 3
            expect: {expect}
    """
    assert verdict(tmp_path, body)["status"] == status


def test_a_pass_by_a_refusal_says_so_with_the_runners_words(tmp_path):
    fixture = write_fixture(tmp_path, "steps: [{run: echo, expect: {refused: true}}]")
    files = ("--json", "r.json", "--markdown", "r.md", "--junit", "r.xml")
    done = asc("run", fixture, *unruly(fault="refuse", at="run"), *files, cwd=tmp_path)
    assert done.returncode == 0
    for text in (done.stdout, *((tmp_path / name).read_text() for name in files[1::2])):
        assert "step 1 passed by a refusal: no can do" in text
    (result,) = json.loads((tmp_path / "r.json").read_bytes())["results"]
    assert result["steps"][0]["refusal"] == "no can do"


@pytest.mark.parametrize(("verbs", "status"), [("hold", "pass"), ("sleep 0.5", "fail")])
def test_a_wait_with_for_must_keep_holding(tmp_path, verbs, status):
    body = f"""
        steps:
          - start: ${{{{ probe }}}} {verbs}
          - wait: main
            expect: {{running: true, within: 1}}
            for: 3
    """
    result = verdict(tmp_path, body)
    assert result["status"] == status
    assert ("the job running for 3 s" in result["message"]) == (status == "fail")


@pytest.mark.parametrize(
    ("check", "status"),
    [
        ('top/: "a\\nsub/b"', "pass"),
        ('top/: ""', "fail"),
        ('top/none/: ""', "pass"),
        ('no/: ""', "fail"),
    ],
)
def test_the_text_of_a_folder_lists_its_files_also_after_close(tmp_path, check, status):
    body = f"""
        files: {{top/sub/b: "", top/a: "", top/none/: }}
        steps:
          - close: true
          - check:
              files: {{{check}}}
            timeout: 0.1
    """
    assert verdict(tmp_path, body)["status"] == status


@pytest.mark.parametrize(
    ("command", "status", "message"),
    [("echo", "pass", "under bash and zsh"), ("test $BASH", "fail", "under zsh, step 1")],
)
def test_a_fixture_must_pass_in_each_shell_that_is_installed(tmp_path, command, status, message):
    needs.program("zsh")
    body = f"""
        shell: {{linux: &all [bash, no-such-shell, zsh], macos: *all}}
        steps: [run: {command}]
    """
    result = verdict(tmp_path, body)
    assert result["status"] == status
    assert result["message"].startswith(message)


def test_a_fixture_may_bring_its_own_shell(tmp_path):
    body = """
        files:
          bin/sh: {text: "#!/bin/sh\\necho mine\\n", executable: true}
        shell: {linux: &own "${{ workspace }}/bin/sh", macos: *own}
        steps: [{run: echo, expect: {stdout: mine}}]
    """
    assert verdict(tmp_path, body)["status"] == "pass"


def test_each_record_of_a_failure_has_the_timeout_that_applied(tmp_path):
    body = """
        steps:
          - {run: echo hi, timeout: 7}
          - start: echo hi
          - {wait: main, timeout: 8}
          - check: {files: {none: {exists: false}}}
          - run: exit 2
    """
    steps = verdict(tmp_path, body, "--time-scale", 2)["steps"]
    assert [step.get("timeout") for step in steps] == [14, None, 16, 10, 20]


JOBS_ON_A_TERMINAL = """
from dataclasses import replace
from agent_shell_contract.runners.reference.fresh_shell import SubprocessReference

class Undeclared(SubprocessReference):
    def start(self, request):
        return super().start(replace(request, pty=True))

class Declared(Undeclared):
    def hello(self):
        return replace(hello := super().hello(), features=hello.features | {"job-tty"})
"""


@pytest.mark.parametrize(("name", "status"), [("Undeclared", "fail"), ("Declared", "pass")])
def test_a_job_has_one_stream_where_every_job_has_a_terminal(tmp_path, name, status):
    (adapter := tmp_path / "jobs.py").write_text(JOBS_ON_A_TERMINAL, encoding="utf-8")
    body = "steps: [{start: echo a >&2}, {wait: main, timeout: 2, expect: {stderr: a}}]"
    assert verdict(tmp_path, body, f"--adapter={adapter}:{name}")["status"] == status
