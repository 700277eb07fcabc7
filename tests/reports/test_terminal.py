import io
import os
import shlex
import subprocess
import sys
from dataclasses import replace
from unittest import mock

import pytest
from hypothesis import given
from support.command import environment
from support.records import PASSED_STEP, driven, filled_with, hostile_text, report, result, seeded

from agent_shell_contract.reports.terminal import Terminal
from agent_shell_contract.reports.text import printable
from agent_shell_contract.reports.wording import again


class Tty(io.StringIO):
    def isatty(self):
        return True


def show(run, *, verbose=False, stream=None, json_file=None):
    stream = stream or io.StringIO()
    terminal = Terminal(stream, verbose=verbose)
    terminal.begin(run)
    terminal.expect(len(run.results))
    for each in filter(terminal.shows, run.results):
        terminal.result(each)
    terminal.end(run, json_file)
    stream.seek(0)
    return stream.read()


def test_a_failure_says_where_what_was_expected_what_was_seen_and_how_to_see_it_again():
    assert (
        "FAIL  timeout-process-tree  A timeout ends every process that the command started\n"
        "      fixtures/timeout-process-tree.yaml:14  step 2, check\n"
        "      expected  child gone within 5 s\n"
        "      saw       child alive (pid 4312, parent 1)\n"
        "      again     asc run --adapter demo --fixture timeout-process-tree\n"
    ) in show(report(result()))


@pytest.mark.parametrize(
    ("each", "said"),
    [
        (result(level="should"), "started  (should)\n"),
        (result(expected=True), "started  (in the baseline)\n"),
        (result(expected=True), "1 fail (1 in the baseline) in 6.5 s"),
        (result(runs=5, failures=2), "(2 of 5 runs)"),
        (result(runs=5, failures=2), "--fixture timeout-process-tree --repeat 5\n"),
        (
            result(steps=(), message="the adapter died at open"),
            "reason    the adapter died at open",
        ),
        (result("a", "skip", message="only on windows"), "SKIP  a  only on windows\n"),
        (result("a", "unsupported", message="needs pty"), "UNSUPPORTED a  needs pty\n"),
        (result("a", "pass", workspace="/tmp/kept"), "kept      /tmp/kept\n"),
    ],
)
def test_what_qualifies_a_verdict_is_said(each, said):
    assert said in show(report(each))


def test_verbose_shows_each_command_with_its_output_and_time():
    run = report(result("a", "pass"))
    assert "STARTED" not in show(run)
    for part in ("1.25 s", "${{ probe }} out started", "stdout    STARTED", "signal SIGKILL"):
        assert part in show(run, verbose=True)


def test_the_end_recaps_new_failures_and_says_what_limits_the_run():
    results = [result(f"ok-{n}", "pass") for n in range(6)]
    results += [result("1.10"), result("known", expected=True)]
    run = report(*results, partial=True, features=("soft-timeout",))
    end = show(replace(run, baseline_problems=("b.yaml:3: x now passes",))).partition("\n1.  ")[2]
    assert end.split()[0] == "1.10"
    assert "known" not in end
    for part in ("b.yaml:3: x now passes", "adapter asked it to stop", "(partial)"):
        assert part in end


def test_a_runner_with_no_timeout_is_not_also_said_to_have_a_soft_one():
    said = show(report(result(), features=("client-timeout", "soft-timeout")))
    assert "(client-timeout)" in said
    assert "(soft-timeout)" not in said


ONE_BUG = (
    result("a-follower", follows="root", why="A follower's reason.", level="should"),
    result("broken", "error", why="An error's reason."),
    result("broken-too", "error"),
    result("lesser", level="should", bundled=False),
    result("root", why="The build runs on. " * 5, fix="Kill the group."),
    *(result(f"ok-{n}", "pass") for n in range(2)),
    *(result(f"pty-{n}", "unsupported", message="needs pty") for n in range(2)),
    result("windows", "skip", message="only for windows"),
)


def test_the_end_tells_each_cause_once_with_its_fix_and_folds_the_rest_under_it():
    end = show(report(*ONE_BUG)).partition("5 failures in 3 groups:\n\n")[2]
    root, lesser, errors, *_ = end.split("\n\n")
    assert root.startswith("1.    root  A timeout ends")
    assert root.endswith(
        f"      why       {'The build runs on. ' * 4}The\n"
        "                build runs on.\n"
        "      fix       Kill the group.\n"
        "      more      asc explain root\n"
        "      1 more may follow from it:\n"
        "        a-follower (should)  saw child alive (pid 4312, parent 1)"
    )
    assert lesser.startswith("2.    lesser")
    assert errors.endswith("1 more with this error:\n        broken-too")
    assert "'s reason" not in end


def test_a_must_shows_even_under_a_should():
    results = [result("root", level="should"), result("grave", follows="root")]
    end = show(report(*results, *(result(f"ok-{n}", "pass") for n in range(4))))
    assert "        grave (must)  saw" in end
    assert "Failures by level: 1 must, 1 should\n" in end


def test_the_end_says_how_to_run_only_the_failures():
    run = report(*ONE_BUG, arguments=("--adapter", "mine:run"))
    assert "asc run --adapter mine:run --failed-in 'a b.json'\n" in show(run, json_file="a b.json")
    assert "With --json FILE" in show(run)
    assert "--failed-in" not in show(report(*ONE_BUG[4:]))


def test_a_title_too_long_for_the_terminal_is_wrapped_under_its_id(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", "1")
    shown = show(report(result("a", title="word " * 30, fix="Kill it.")), stream=Tty())
    assert f"1.    a\n      {'word ' * 18}word\n      word" in shown


def test_a_short_run_gives_the_fix_without_repeating_the_evidence():
    shown = show(report(result(fix="Kill the group.")))
    assert (shown.count("Kill the group."), shown.count("child alive")) == (1, 1)


def test_a_new_failure_is_not_folded_under_one_in_the_baseline():
    run = report(result("new", follows="old", fix="Kill it."), result("old", expected=True))
    assert "Kill it." in show(run)


def test_a_terminal_sums_up_what_a_pipe_and_verbose_list(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", "1")
    run = report(*ONE_BUG)
    brief = show(run, stream=Tty())
    assert "FAIL  root\n      saw child alive" in brief
    assert "UNSUPPORTED (-v lists each)\n   2  needs pty\nSKIP" in brief
    assert not any(id_ in brief for id_ in ("ok-0", "pty-0"))
    for listing in (show(run), show(run, verbose=True, stream=Tty())):
        assert all(f"{each.status.upper():<5} {each.id}  " in listing for each in ONE_BUG)


def test_a_terminal_still_shows_a_pass_that_needs_a_second_look(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    refused = result("a", "pass", message="by a refusal", steps=(replace(PASSED_STEP, refusal=""),))
    shown = show(report(refused, result("b", "pass", workspace="/kept"), *ONE_BUG), stream=Tty())
    assert "by a refusal" in shown
    assert "kept      /kept" in shown


def test_colour_is_only_for_a_terminal_without_no_color(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TERM", "xterm")
    assert "\x1b[" in show(report(result()), stream=Tty())
    assert "\x1b" not in show(report(result()))
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in show(report(result()), stream=Tty())


def test_a_stream_that_is_not_utf8_gets_escapes():
    stream = io.TextIOWrapper(io.BytesIO(), encoding="ascii")
    assert "caf\\xe9 ..." in show(report(result(title="café …")), stream=stream)


@seeded
@given(hostile_text)
def test_no_text_can_act_on_the_terminal_or_pass_for_a_verdict(text):
    run = filled_with(f"{text}\nPASS  forged", count=2)
    root = run.results[1]
    run = replace(run, results=(*run.results, replace(root, id="x", follows=root.id)))
    for verbose, stream in ((False, None), (True, None), (False, Tty())):
        with mock.patch.dict(os.environ, TERM="xterm", NO_COLOR="1"):
            shown = show(run, verbose=verbose, stream=stream)
        assert printable(shown) == shown
        assert "\nPASS  forged" not in shown


def test_the_again_line_survives_a_posix_shell():
    arguments = ("--adapter-command", "node 'my adapter.js' $HOME;x")
    line = again(report(arguments=arguments), result(bundled=False, file="-it's.yaml"))
    assert shlex.split(line) == ["asc", "run", *arguments, "./-it's.yaml"]


def test_the_again_line_of_windows_is_for_powershell():
    run = report(os="windows", arguments=("--adapter-option", "a,b"))
    line = again(run, result(bundled=False, file="it's.yaml"))
    assert line == "asc run --adapter-option 'a,b' 'it''s.yaml'"


def test_a_run_without_failures_does_not_import_tabulate():
    script = (
        "import sys; from support.records import report, result\n"
        "from agent_shell_contract.reports.terminal import Terminal\n"
        "Terminal(sys.stdout, verbose=False).end(report(*[result('a', 'pass')] * 9))\n"
        "sys.exit('tabulate' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], env=environment(), capture_output=True)
    assert (done.returncode, done.stdout.split()[:2]) == (0, [b"9", b"pass"])


def test_a_long_mode_is_wrapped_under_its_label():
    mode = "print mode, " * 12 + "the end"
    stream = io.StringIO()
    Terminal(stream, verbose=False).begin(driven(report(), layer="model", mode=mode))
    lines = stream.getvalue().splitlines()
    assert max(map(len, lines)) <= 100
    assert f"layer model (what the agent's model gets) mode {mode}" in " ".join(
        " ".join(lines).split()
    )
