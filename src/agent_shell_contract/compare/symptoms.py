"""The symptoms in a user's words, and which of them a failure showed."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from agent_shell_contract.records.results import Result, StepRecord
from agent_shell_contract.reports.wording import failed_step


@dataclass(frozen=True)
class Symptom:
    #: As a fixture names it.
    name: str
    heading: str
    meaning: str


HANGS = Symptom(
    "hangs", "Hangs", "answers late or never, or waits for its timeout when it need not"
)
LEAKS = Symptom("leaks-processes", "Leaks processes", "leaves running what should have ended")
LOSES = Symptom("loses-output", "Loses output", "drops or garbles output, or adds to it")
HIDES = Symptom(
    "hides-failures",
    "Hides failures",
    "tells a failure as a success, or gives a wrong exit code or state",
)
BREAKS = Symptom(
    "breaks-commands",
    "Breaks commands",
    "refuses a valid command, answers it with an error of its own, or changes it or its input",
)
MISPLACES = Symptom(
    "wrong-environment",
    "Wrong folder or env",
    "gives a command the wrong folder, variables, shell or terminal",
)
KILLS = Symptom(
    "kills-too-much",
    "Kills too much",
    "ends a process too early, without warning or by mistake, or dies itself",
)
WASTES = Symptom(
    "wastes-resources",
    "Wastes memory or files",
    "lets memory, open files or temporary files grow without bound",
)
OTHER = Symptom("other", "Other", "fails a fixture that names no symptom")
SYMPTOMS: Mapping[str, Symptom] = {
    symptom.name: symptom
    for symptom in (HANGS, LEAKS, LOSES, HIDES, BREAKS, MISPLACES, KILLS, WASTES, OTHER)
}

# A step's own, where the report does not give it.
_USUAL_TIMEOUT = 10
# How long a sound runner may take to end a command whose short timeout has fired.
_SLACK = 3
# These read the interpreter's words, which is all that a stored report has of a mismatch.
_LATE = re.compile(r"^an answer within ", re.MULTILINE)
_NO_TIMEOUT = re.compile(r"^no timeout\b", re.MULTILINE)
_SURVIVED = re.compile(r"^\S+ alive \(pid ", re.MULTILINE)
_ENDED = re.compile(r"^\S+ gone$", re.MULTILINE)
_TEXT = re.compile(r"(?:stdout|stderr|output|merged output) ")
_EXIT_CODE = re.compile(r"(?:a non-zero |no )?exit code")
_SUCCESS = re.compile(r"exit code 0$", re.MULTILINE)


def named(result: Result) -> Symptom:
    """The one that its fixture looks for."""
    return SYMPTOMS.get(result.symptom, OTHER)


def shown(failure: Result) -> Symptom:
    """The one that its fixture looks for, unless the evidence is of another."""
    sought, step = named(failure), failed_step(failure)
    saw = step.saw if step else failure.message
    if "the runner hung: " in saw:
        return HANGS
    if "the adapter's process was killed by " in saw:
        return KILLS
    if step is None:
        return BREAKS if "answered with a refusal: " in saw else sought
    return _in_check(step, sought) if step.kind == "check" else _in_answer(step, sought)


def _in_check(step: StepRecord, sought: Symptom) -> Symptom:
    if _SURVIVED.search(step.saw):
        return LEAKS
    if _ENDED.search(step.saw):
        return KILLS
    # A check sees what a command did, and nothing of how its end was told.
    return BREAKS if sought is HIDES else sought


def _in_answer(step: StepRecord, sought: Symptom) -> Symptom:
    timeout = step.timeout or _USUAL_TIMEOUT
    sat_it_out = _NO_TIMEOUT.search(step.expected) and step.seconds >= 0.9 * timeout
    # To a fixture on what is killed, a timeout that was not due is just that.
    if _LATE.search(step.expected) or (sat_it_out and sought is not KILLS):
        return HANGS
    running = step.output and step.output.running
    overdue = step.seconds >= min(timeout + _SLACK, max(timeout, _USUAL_TIMEOUT))
    if (sought is HANGS and (running or overdue)) or (sought is LEAKS and running):
        return sought
    if step.saw.startswith("a refusal: "):
        return LEAKS if sought is LEAKS and step.survivors else BREAKS
    # A command that should have worked and was reported as failed is no hidden failure.
    broke = _SUCCESS.match(step.expected) and step.output and step.output.exit_code
    wrong_code = BREAKS if broke and sought is not HIDES else HIDES
    if sought in (HANGS, LEAKS):
        # It answered in time and no process was looked at, so the answer itself was wrong.
        return LOSES if _TEXT.match(step.expected) else wrong_code
    if sought in (LOSES, HIDES) and ", or " not in step.expected:
        for symptom, subject in ((LOSES, _TEXT), (wrong_code, _EXIT_CODE)):
            if all(map(subject.match, step.expected.split("\n"))):
                return symptom
    return sought
