"""Does what the plain form of a fixture says, on the faults of the matrix and on sound runners.

    by_hand.py [--json] [ID_OR_GLOB…]

It has a process of its own, as `asc` has, so that it can adopt and end what the faults leak.
"""

import importlib
import itertools
import json
import os
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from agent_shell_contract import loader, plain
from agent_shell_contract.adapters import Adapter
from agent_shell_contract.host import launcher
from agent_shell_contract.host.pool import Pool, Slot
from agent_shell_contract.host.surroundings import Surroundings
from agent_shell_contract.host.worker import NoAnswer
from agent_shell_contract.interpreter import attempts, steps
from agent_shell_contract.interpreter.clock import Clock
from agent_shell_contract.interpreter.context import Context
from agent_shell_contract.interpreter.findings import Failed
from agent_shell_contract.interpreter.matchers import match_text
from agent_shell_contract.interpreter.plan import NotRun, Target, find_shell, make_plan
from agent_shell_contract.observation import Scope, observer_for
from agent_shell_contract.os2shell import VirtualOS
from agent_shell_contract.plain import instructions, looks
from agent_shell_contract.plain.form import Look
from agent_shell_contract.processes import orphans
from agent_shell_contract.processes.interruption import Interruption
from agent_shell_contract.protocol import OpenRequest, Refused
from agent_shell_contract.records.fixture import Close, Stop
from agent_shell_contract.records.options import RunnerOptions
from agent_shell_contract.workspace import RunFolder

# Most of them wait, for a timeout or for a look's deadline.
AT_ONCE = 24
SOUND = ("faults.sound.", "agent_shell_contract.runners.reference.")
FALLBACKS = ("subprocess-reference", "pty-reference", "faults.sound.snapshot:Snapshotting")


class Unsupported(Exception):
    """The runner lacks what the fixture needs."""


class Numbers:
    """Free ports, none twice: so no look can find a process or a server of another form."""

    def __init__(self):
        self._used, self._lock = set(), threading.Lock()

    def __next__(self):
        while True:
            with self._lock, socket.create_server(("127.0.0.1", 0)) as server:
                if (port := server.getsockname()[1]) not in self._used:
                    self._used.add(port)
                    return port


def shell(command, cwd):
    """Run a line in the reader's own terminal, and return what it prints."""
    process = orphans.own_child(
        lambda: subprocess.Popen(
            ["sh", "-c", command], cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
    )
    return process.communicate()[0].decode("utf-8", "replace")


def variables_after(launch, cwd):
    """What the printed `env …` changes."""
    before, after = (
        dict(entry.split("=", 1) for entry in shell(f"{words} env -0", cwd).split("\0") if entry)
        for words in ("env", launch)
    )
    return {name: after.get(name) for name in before | after if before.get(name) != after.get(name)}


def look(context, step):
    def unmet():
        printed = shell(f"{looks.PID}={context.worker.pid}; {step.command}", "/")
        return step.prints and match_text(context, step.command, step.prints, printed)

    for _ in context.clock.polls(step.timeout):
        if not (found := unmet()):
            break
        context.clock.sleep(0.2)  # pgrep reads all of /proc.
    for _ in context.clock.polls(step.hold_for) if step.hold_for else ():
        found = found or unmet()
        context.clock.sleep(0.2)
    if found:
        raise Failed(*found)


class Runner:
    """The workers of one runner. Starting them is most of the cost, so a sound one is kept."""

    def __init__(self, name, folder):
        self.pool = Pool(launcher.for_name(name), RunnerOptions(), folder.path)
        self.idle = []
        self.hello = None

    def take(self):
        with suppress(IndexError):
            return self.idle.pop()
        if self.hello:
            return Slot(self.pool)
        worker = self.pool.launch()
        self.hello = self.pool.await_hello(worker)
        return Slot(self.pool, worker)


class Bench:
    def __init__(self, folder):
        self._folder, self._numbers = folder, Numbers()
        self._fixtures = {fixture.id: fixture for fixture in loader.load_bundled().fixtures}
        self._runners = {}

    def close(self):
        for runner in self._runners.values():
            runner.pool.close()

    def follow(self, fixture_id, name, last_step, scale):
        """Return the fixture's step at which something is not right, if any, and what was seen."""
        runner = self._runners.setdefault(name, Runner(name, self._folder))
        slot, workspace = runner.take(), self._folder.workspace()
        try:
            shell = runner.hello.shell or find_shell("bash")
            plan = make_plan(
                self._fixtures[fixture_id], Target(runner.hello, VirtualOS.LINUX, shell)
            )
            if isinstance(plan, NotRun):
                raise Unsupported(plan.reason)
            setting = plain.setting_of(plan, scale)
            setting = replace(setting, folder=str(workspace.path), numbers=self._numbers)
            form = plain.form_of(plan, last_step, setting)
            return self._perform(plan, form, setting.clock, slot, workspace)
        finally:
            runner.idle.append(slot)

    def _perform(self, plan, form, clock, slot, workspace):
        printed = instructions.render(form, plan.target.hello.features)
        assert "probe" not in printed and form.setup in printed and form.launch in printed
        workspace.path.rmdir()
        shell(form.setup, workspace.path.parent)
        # The form's times are final, and its only placeholders are the values that it spells out.
        seconds = Clock(1, 0, threading.Event(), only_timeout=clock.only_timeout)
        fixture = replace(plan.fixture, values=form.values)
        context = Context(replace(plan, fixture=fixture), workspace, seconds, str)
        surroundings = Surroundings(
            env=variables_after(form.launch, workspace.path) if form.launch else {},
            screen=workspace.path.parent / "screen" if form.on_terminal else None,
        )
        env = None if form.clean_env is None else context.expand_all(form.clean_env)
        # With no probe to show it, only a trial lets the observer know the runner's process.
        signals = any(getattr(step, "terminate_after", None) for _, step in form.steps)
        for name in form.shells or [plan.shell]:
            own = signals or surroundings != Surroundings()
            context.worker = slot.fresh_worker(surroundings) if own else slot.worker()
            context.observer = observer_for(context.worker, workspace, Scope(plan.shell, signals))
            number = form.steps[0][0]
            try:
                request = OpenRequest(
                    form.folder, find_shell(name), env, plan.timing.at_open(clock)
                )
                context.worker.open(request, 30)
                context.session_open = True
                if signals:
                    with context.observer.watching(partial(attempts._run_trial, context)):
                        pass
                for number, step in form.steps:  # noqa: B007
                    if command := getattr(step, "command", None):
                        text = command if isinstance(step, Look) else context.template(command)
                        assert f"{text}\n" in printed
                    if isinstance(step, Stop | Close):  # A person gives a job time to start.
                        clock.sleep(clock.scaled(0.5))
                    context.heard(None)
                    (look if isinstance(step, Look) else steps.PERFORM[type(step)])(context, step)
                number = "close"
                steps.close(context)
            except (Failed, Refused, NoAnswer) as wrong:
                slot.end_worker()
                return number, str(getattr(wrong, "mismatches", wrong))
            assert not workspace.witnesses.prepared
            if own or context.worker_spent:
                slot.end_worker()
        return None, "all was right"

    def judge(self, pairs, scale):
        """Say whether one fixture's form shows a fault, and is right once the fault is out."""
        for pair in pairs:
            try:
                step, seen = self.follow(pair.fixture, pair.fault, pair.step, scale)
            except plain.NoPlainForm as why:
                return "none", str(why)
            if step == pair.step:
                break
        else:
            return "missed", f"on {pair.fault}, at step {step}: {seen}"
        # The whole form if there is one, and otherwise as much as the report of this fault has.
        for sound, last_step in itertools.product(sound_runners(pair.fault), (None, pair.step)):
            with suppress(Unsupported, plain.NoPlainForm):
                step, seen = self.follow(pair.fixture, sound, last_step, scale)
                if step:
                    return "unfair", f"on {sound}, at step {step}: {seen}"
                return "shown", f"on {pair.fault}, and not on {sound}"
        return "unfair", "no sound runner supports it"


def sound_runners(fault):
    """What the fault was made from, and then others that may have the features needed."""
    module, _, name = fault.partition(":")
    bases = getattr(importlib.import_module(module), name).__mro__
    names = [f"{base.__module__}:{base.__name__}" for base in bases if issubclass(base, Adapter)]
    return [*(name for name in names if name.startswith(SOUND)), *FALLBACKS]


def judge_all(globs):
    from faults import matrix

    pairs = {}
    for pair in matrix.pairs(*globs):
        pairs.setdefault(pair.fixture, []).append(pair)
    verdicts = {}
    with closing(RunFolder()) as folder, orphans.adopted(), closing(Bench(folder)) as bench:
        # A fault may run commands in the folder where it was started.
        os.chdir(folder.workspace().path)
        # With no witnesses, a command that a busy machine started late proves nothing. So what
        # does not come out right is tried once more, with more time and less beside it.
        for scale, at_once in ((1, AT_ONCE), (2, AT_ONCE // 2)):
            # Backwards, since the faults that hang are in the last families.
            todo = [i for i in reversed(pairs) if verdicts.get(i, [""])[0] not in ("shown", "none")]
            with ThreadPoolExecutor(at_once) as threads:
                found = threads.map(bench.judge, map(pairs.get, todo), [scale] * len(todo))
                verdicts.update(zip(todo, found, strict=True))
        os.chdir("/")
    return dict(sorted(verdicts.items()))


def main(words):
    verdicts = judge_all([word for word in words if word != "--json"])
    if not verdicts:
        print("no such fixture has a faulty runner in tests/faults/matrix.yaml", file=sys.stderr)
        return 2
    if "--json" in words:
        print(json.dumps(verdicts))
        return 0
    for name, (verdict, detail) in verdicts.items():
        if verdict != "shown":
            print(f"{verdict:7}{name}: {detail}")
    kinds = [verdict for verdict, _ in verdicts.values()]
    print(f"shown for {kinds.count('shown')} of {len(kinds)}, and none for {kinds.count('none')}")
    return int(bool({"missed", "unfair"}.intersection(kinds)))


if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])
    # A version manager's shim can take longer to start python3 than a timeout lasts.
    os.environ["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    # A shell starts a background job with SIGINT and SIGQUIT ignored, and no runner is to blame.
    with Interruption() as interruption, interruption.allowed():
        sys.exit(main(sys.argv[1:]))
