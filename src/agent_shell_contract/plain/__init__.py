"""How to see a fault without `asc`: a fixture as plain shell, with what to look at.

`form` derives it as data, which the tests run, and `instructions` puts that same data into words.
"""

import threading
from collections.abc import Callable

from agent_shell_contract.dialects import Dialect
from agent_shell_contract.interpreter.clock import Clock
from agent_shell_contract.interpreter.plan import Plan
from agent_shell_contract.os2shell import VirtualOS
from agent_shell_contract.plain import instructions
from agent_shell_contract.plain.form import Form, Setting, derive
from agent_shell_contract.plain.quoting import NoPlainForm
from agent_shell_contract.records.fixture import Fixture, Launch

__all__ = ["FOLDERS", "NoPlainForm", "for_failure", "for_fixture", "form_of", "setting_of"]

# On macOS /tmp is a link, and commands see the real path.
FOLDERS = {VirtualOS.LINUX: "/tmp/shell-test", VirtualOS.MACOS: "/private/tmp/shell-test"}


def for_failure(
    plan: Plan, step: int | None, time_scale: float, pasted: Callable[[str], str] = str
) -> str:
    """Say how to see that this runner fails at this step. Without a faithful way, say nothing."""
    fixture = plan.fixture
    # What an author wrote for several systems is taken to be for a POSIX shell.
    if fixture.without_asc and (plan.dialect.posix or fixture.platforms == (plan.target.system,)):
        return fixture.without_asc.rstrip()
    try:
        form = form_of(plan, step, setting_of(plan, time_scale))
    except NoPlainForm:
        return ""
    return instructions.render(form, plan.target.hello.features, pasted=pasted)


def for_fixture(fixture: Fixture, system: VirtualOS, width: int) -> str:
    """Say how to try any runner on this system, or raise `NoPlainForm`."""
    if fixture.without_asc:
        return fixture.without_asc.rstrip()
    if system not in FOLDERS:
        raise NoPlainForm("it needs a POSIX shell")
    dialect = Dialect.ZSH if system is VirtualOS.MACOS else Dialect.BASH
    setting = Setting(Clock(1, 0, threading.Event()), dialect, system, FOLDERS[system])
    steps = [(n, part) for n, step in enumerate(fixture.steps, 1) for part in step.parts]
    return instructions.render(derive(fixture, steps, setting), None, width)


def setting_of(plan: Plan, time_scale: float) -> Setting:
    system = plan.target.system
    if system is None or system not in FOLDERS or not plan.dialect.posix:
        raise NoPlainForm("it needs a POSIX shell")
    clock = plan.timing.clock(time_scale, threading.Event())
    return Setting(clock, plan.dialect, system, FOLDERS[system], plan.target.hello.features)


def form_of(plan: Plan, last_step: int | None, setting: Setting) -> Form:
    """Derive the form of a plan, up to the step of this number."""
    steps = [(number, step) for number, step in plan.steps if number <= (last_step or number)]
    commands = [step.command for _, step in steps if isinstance(step, Launch)]
    for command in commands:
        if len({command.choose(p.dialect, setting.system) for p in (plan, *plan.others)}) > 1:
            raise NoPlainForm("its shells get different commands")
    return derive(plan.fixture, steps, setting)
