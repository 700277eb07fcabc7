"""Calls made at once: each command gets its own answer, and its own time."""

import math

import pytest
from support import toys
from support.command import verdict

from agent_shell_contract.adapters import jobs
from agent_shell_contract.adapters.product import Product
from agent_shell_contract.adapters.profiles import session, together
from agent_shell_contract.adapters.tools import Answer, Tools
from agent_shell_contract.protocol import Refused, RunRequest
from agent_shell_contract.records.profile import CallTemplate, Profile, Rule

APART = """
steps:
  - together:
      - {run: echo a, expect: {output: a}}
      - {run: echo b; exit 3, expect: {output: b, exit_code: 3}}
  - {run: echo c, expect: {output: c}}
"""
RULES = (
    Rule(match="done", facts={"exit_code": 0}),
    Rule(match="stopped", facts={"running": False}),
    Rule(match="running", facts={"running": True}),
    Rule(match="no", facts={"refused": True}),
)


class Sleeper(Tools):
    """A product whose commands are numbers of seconds to sleep. It is also the clock."""

    def __init__(self, in_turn, by_turns):
        self._in_turn, self._by_turns = in_turn, by_turns
        self._now, self._ends = 1000, {}
        self.stopped, self.cancelled = {}, []

    def monotonic(self):
        return self._now

    def sleep(self, seconds):
        self._now += seconds

    def send_together(self, calls):
        start, answers = self._now, []
        for call in calls:
            command, wait = call.arguments["command"], call.arguments.get("wait", math.inf)
            self._ends[command] = end = start + (0 if command == "no" else float(command))
            at = min(end, start + wait)
            answers.append((at, "no" if command == "no" else "done" if at == end else "running"))
            start = at if self._in_turn else start
        last = max(at for at, _ in answers)
        return [self._pending(last if self._by_turns else at, text) for at, text in answers]

    def call(self, call, seconds=None):
        if call.tool == "run":
            return self.send_together([call])[0](seconds)
        command = call.arguments["command"]
        if call.tool == "stop":
            self.stopped[command] = self._now - 1000
            return Answer("stopped")
        text = "done" if self._now >= self._ends[command] else "running"
        return self._pending(self._now + 0.01, text)(seconds)

    def cancel(self):
        self.cancelled.append(self._now - 1000)

    def close(self, last=None):
        pass

    def _pending(self, at, text):
        def wait(seconds):
            if seconds is not None and self._now + seconds < at:
                self._now += seconds
                raise TimeoutError
            self._now = max(self._now, at)
            return Answer(text)

        return wait


@pytest.fixture
def begin(monkeypatch):
    def begin(kind, in_turn, wait="${{ timeout }}", most=None):
        tools = Sleeper(in_turn, by_turns=kind == "agent")
        for module in (session, together, jobs):
            monkeypatch.setattr(module, "time", tools)
        args = {"command": "${{ command }}"}
        calls = {name: (CallTemplate(name, args, RULES),) for name in ("poll", "stop")}
        calls["run"] = (CallTemplate("run", {**args, "wait": wait}, RULES),)
        profile = Profile(name="", kind=kind, product="", program="", calls=calls, max_timeout=most)
        return session.ProfileSession(profile, Product("Toy", "1", "1"), tools, {})

    return begin


def timed_out(begun, *commands):
    requests = [RunRequest(str(command), timeout) for command, timeout in commands]
    return [result.timed_out for result in together.run_together(begun, requests)]


each_kind = pytest.mark.parametrize("kind", ["agent", "mcp"])
each_order = pytest.mark.parametrize("in_turn", [False, True])


@each_kind
@each_order
def test_a_command_that_has_had_its_time_is_stopped_with_no_more(begin, kind, in_turn):
    begun = begin(kind, in_turn)
    assert timed_out(begun, (3, 10), (2.5, 2)) == [False, True]
    assert begun.tools.stopped == {"2.5": 5 if in_turn else 3}


@each_kind
def test_the_time_in_a_queue_is_not_charged(begin, kind):
    begun = begin(kind, in_turn=True, most=5)
    assert timed_out(begun, (4, 10), (7, 8)) == [False, False]


@each_kind
def test_the_most_urgent_is_attended_to_first(begin, kind):
    begun = begin(kind, in_turn=False, most=1)
    assert timed_out(begun, (90, 8), (91, 4)) == [True, True]
    assert begun.tools.stopped == pytest.approx({"90": 8, "91": 4}, abs=0.1)


@each_kind
def test_one_that_ended_while_another_was_followed_has_not_timed_out(begin, kind):
    begun = begin(kind, in_turn=False, most=1)
    assert timed_out(begun, (90, 4), (3, 4)) == [True, False]


def test_with_no_timeout_a_call_is_cancelled_once_it_has_had_its_own_time(begin):
    begun = begin("mcp", in_turn=True, wait=None)
    assert timed_out(begun, (3, 10), (1, 2), (90, 2)) == [False, False, True]
    assert begun.tools.cancelled == [6]


def test_a_look_that_is_cancelled_at_the_deadline_is_followed_by_the_stop(begin):
    begun = begin("mcp", in_turn=False, wait=1)
    assert begun.run(RunRequest("90", 2)).timed_out
    assert list(begun.tools.stopped) == ["90"]


@each_kind
def test_a_refusal_leaves_no_other_command_running(begin, kind):
    begun = begin(kind, in_turn=False)
    with pytest.raises(Refused):
        timed_out(begun, ("no", 2), (90, 2))
    assert list(begun.tools.stopped) == ["90"]


@pytest.mark.parametrize("toy", [toys.agent, toys.server])
@pytest.mark.parametrize(("more", "status"), [(["parallel"], "pass"), ([], "unsupported")])
def test_a_profile_has_only_to_declare_it(tmp_path, toy, more, status):
    result = verdict(tmp_path, APART, *toy(tmp_path, features=["merged-streams", *more]))
    assert result["status"] == status, result["message"]
