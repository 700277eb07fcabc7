"""What every format says about a run and a result, as plain text that each must still escape."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from agent_shell_contract.phrases import clipped
from agent_shell_contract.protocol import Feature, Layer
from agent_shell_contract.records.advice import Seen
from agent_shell_contract.records.results import (
    AdapterInfo,
    Output,
    Report,
    Result,
    Status,
    StepRecord,
    Survivor,
)
from agent_shell_contract.reports import commands
from agent_shell_contract.reports.text import one_line, printable

# A label, and what stands beside it.
Fact = tuple[str, str]

SOFT_TIMEOUT = (
    "This runner does not kill a command at its timeout (soft-timeout): at the deadline the"
    " adapter asked it to stop, as an agent would."
)
CLIENT_TIMEOUT = (
    "This runner has no timeout (client-timeout), so nothing about timeouts was judged. Whether a"
    " client's cancel ends a command is judged once, in cancel-notice-heeded."
)
NO_EXIT_CODE = (
    "This runner never tells how a command ended (no-exit-code). That is held against it once, in"
    " exit-code-exact: any other pass says nothing about exit codes."
)
FAILURE_ONLY = (
    "This runner tells failure from success, but gives no exit code (failure-only). That is held"
    " against it once, in exit-code-number: elsewhere any failure meets a non-zero code."
)
#: What a reader must know of a runner that has one of these features.
TRAIT_CAVEATS: Mapping[str, str] = {
    Feature.SOFT_TIMEOUT: SOFT_TIMEOUT,
    Feature.CLIENT_TIMEOUT: CLIENT_TIMEOUT,
    Feature.NO_EXIT_CODE: NO_EXIT_CODE,
    Feature.FAILURE_ONLY: FAILURE_ONLY,
}
NO_SETUP = "none: an empty HOME"
PARTIAL = "This run is partial: it ended early, and only the fixtures that finished are counted."
UPDATE_BASELINE = "If this is as it should be, give `asc run` --baseline and --update-baseline."
PRIVATE_VALUES = (
    "`${{ workspace }}` is a temporary directory. `${{ home }}`, `${{ user }}`, `${{ host }}`,"
    " `${{ env.NAME }}` and `${{ hidden }}` stand for private values. A command takes them from"
    " environment variables; set those first."
)
PLACEHOLDERS = (
    f"`${{{{ probe }}}}` is the suite's test program (by hand: `asc probe`). {PRIVATE_VALUES}"
)
_LAYERS: Mapping[str, str] = {
    Layer.MODEL: "what the agent's model gets",
    Layer.API: "a programming interface; an agent's model may get something else",
    Layer.LIBRARY: "code called directly, with no agent around it",
    Layer.REFERENCE: "an example, not a product",
}
_SEEN: Mapping[str, str] = {
    Seen.HANG: "The answer came late or never",
    Seen.CRASH: "The runner died",
    Seen.REFUSAL: "The runner refused, or answered with an error of its own",
    Seen.NO_OUTPUT: "The command ended as expected, but its output came back empty",
    Seen.MERGED_OUTPUT: "What the command wrote to stderr came back in stdout",
    Seen.WRONG_OUTPUT: "The output was not the one expected",
    Seen.WRONG_STATUS: "The command's end was not reported as expected",
    Seen.WRONG_FILE: "A file was not as expected",
    Seen.LEAK: "A process or a port outlived its end",
    Seen.KILL: "A process or a port was gone too soon",
    Seen.GROWTH: "The runner grew beyond the limit",
}
_LABEL_WIDTH = 10


def counts(results: Iterable[Result]) -> str:
    """Say `7 pass, 2 fail (1 in the baseline)`."""
    results = list(results)
    total = Counter(result.status for result in results)
    known = Counter(result.status for result in results if result.expected)
    parts = [
        f"{total[status]} {status}"
        + (f" ({known[status]} in the baseline)" if known[status] else "")
        for status in Status
        if total[status]
    ]
    return ", ".join(parts) or "no results"


def remarks(result: Result) -> list[str]:
    """What qualifies a verdict."""
    said = [result.message] if result.status is Status.PASS and result.message else []
    if result.failing and result.level != "must":
        said.append(result.level)
    if result.expected:
        said.append("in the baseline")
    if result.follows:
        said.append(f"may follow from {result.follows}")
    if result.failing and result.runs > 1:
        said.append(f"{result.failures} of {result.runs} runs")
    return said


def headline(result: Result) -> str:
    """The fixture's title, or what was seen if the failure is not the one that it is about."""
    return _SEEN.get(result.seen, result.title)


def why(result: Result) -> str:
    """A fixture's `why` names a cause too, so it is held back wherever its `fix` is."""
    own = result.status is Status.FAIL and not (result.seen or result.follows)
    return result.why if own else ""


def fix(result: Result) -> list[Fact]:
    """Each paragraph of the advice, on one line."""
    paragraphs = filter(None, (" ".join(text.split()) for text in result.fix.split("\n\n")))
    return [("also" if index else "fix", text) for index, text in enumerate(paragraphs)]


def setting(report: Report) -> list[Fact]:
    """What was tested, and where."""
    adapter, platform = report.adapter, report.platform
    facts = [
        ("runner", adapter.runner),
        ("layer", _layer(adapter.layer or "")),
        ("mode", adapter.mode or ""),
        ("adapter", f"{adapter.name} {adapter.version}"),
        ("options", ", ".join(f"{key}={value}" for key, value in adapter.options.items())),
        ("features", ", ".join(adapter.features) or "none"),
        ("observed", ", ".join(adapter.observed) + " (not declared)" * bool(adapter.observed)),
        ("timeouts", _timeouts(adapter)),
        ("platform", f"{platform.os} {platform.release}, Python {platform.python}"),
        ("shell", platform.shell),
        ("setup", "" if report.setups is None else ", ".join(report.setups) or NO_SETUP),
        ("time scale", "" if report.time_scale == 1 else f"{report.time_scale:g}"),
        ("suite", f"agent-shell-contract {report.tool_version}"),
        ("started", report.started),
    ]
    return [(label, text) for label, text in facts if text]


def wrapped(facts: Iterable[Fact], width: int = 96) -> list[Fact]:
    """Break a long mode or list of features, so that `columns` gives lines of about this width."""
    wrapper = textwrap.TextWrapper(
        max(width - _LABEL_WIDTH - 2, 20), break_long_words=False, break_on_hyphens=False
    )
    return [
        (label, wrapper.fill(one_line(text)) if label in ("layer", "mode", "features") else text)
        for label, text in facts
    ]


def _layer(name: str) -> str:
    return f"{name} ({_LAYERS[name]})" if name in _LAYERS else name


def _timeouts(adapter: AdapterInfo) -> str:
    how = "always" if Feature.FIXED_TIMEOUT in adapter.features else "at least"
    return f"{how} {adapter.min_timeout:g} s" if adapter.min_timeout else ""


def caveats(report: Report) -> list[str]:
    """What a reader must know before believing the counts."""
    features = set(report.adapter.features)
    if Feature.CLIENT_TIMEOUT in features:
        features.discard(Feature.SOFT_TIMEOUT)  # Its caveat speaks of the runner's own timeout.
    traits = [text for name, text in TRAIT_CAVEATS.items() if name in features]
    return [PARTIAL, *traits] if report.partial else traits


def feature_change(before: Iterable[str], after: Iterable[str]) -> str:
    """Say `lost pty and gained stdin`, or nothing if the two are the same."""
    old, new = set(before), set(after)
    changes = (("lost", old - new), ("gained", new - old))
    return " and ".join(f"{verb} {', '.join(sorted(names))}" for verb, names in changes if names)


def again(report: Report, result: Result) -> str:
    """The command that runs this fixture once more, quoted for the usual shell of its OS."""
    words = list(report.arguments)
    if result.bundled or not result.file:
        words += ["--fixture", result.id]
    else:
        words.append(f"./{result.file}" if result.file.startswith("-") else result.file)
    if 0 < result.failures < result.runs:
        words += ["--repeat", str(result.runs)]
    return f"asc run {command_line(report, words)}"


def command_line(report: Report, words: Iterable[str]) -> str:
    return commands.line(map(commands.split, words), powershell=report.platform.os == "windows")


def failed_step(result: Result) -> StepRecord | None:
    last = result.steps[-1] if result.steps else None
    return last if last and last.status in (Status.FAIL, Status.ERROR) else None


def heading(step: StepRecord) -> str:
    return f"step {step_name(step)}"


def step_name(step: StepRecord) -> str:
    return f"{step.number}, {step.kind}" + (f": {step.name}" if step.name else "")


def place(result: Result) -> str:
    """Say `fixtures/x.yaml:14  step 2, check`."""
    step = failed_step(result)
    return f"{result.file or result.id}:{step.line}  {heading(step)}" if step else result.file


def mismatch(result: Result) -> list[Fact]:
    """What went wrong: expected and seen if a step says so, or else the result's message."""
    step = failed_step(result)
    if step is None:
        return [("reason", result.message)]
    explained = step.expected and step.saw and result.status is Status.FAIL
    facts = [
        ("reason", "" if explained or result.message == step.saw else result.message),
        ("expected", step.expected),
        ("saw", step.saw),
        ("survived", "\n".join(map(survivor, step.survivors))),
    ]
    return [(label, text) for label, text in facts if text]


def gist(result: Result) -> str:
    """What went wrong, for a place that has one line for it."""
    step = failed_step(result)
    if step and step.saw and result.status is Status.FAIL:
        return "saw " + "; ".join(step.saw.split("\n"))
    return result.message


def survivor(process: Survivor) -> str:
    facts = [f"pid {process.pid}"]
    if process.parent is not None:
        facts.append(f"parent {process.parent}")
    facts += [f"port {port}" for port in process.ports]
    command = f": {one_line(process.command)}" if process.command else ""
    return f"{process.name} ({', '.join(facts)}){command}"


def exchange(step: StepRecord) -> list[Fact]:
    """What a step sent to the runner, and what came back."""
    facts = [("text" if step.kind == "send" else "command", step.command or "")]
    timeout = {} if step.timeout is None else {"timeout": f"{step.timeout:.10g} s"}
    facts.append(("with", ", ".join(map(" ".join, {**timeout, **step.given}.items()))))
    if step.status is Status.PASS and step.refusal is not None:
        facts.append(("refused", step.refusal))
    if output := step.output:
        facts += [
            ("result", ", ".join(ending(output))),
            ("stdout", output.stdout),
            ("stderr", output.stderr),
            ("raw", output.raw or ""),
        ]
    return [(label, text) for label, text in facts if text]


def told(output: Output | None, refusal: str | None) -> str:
    """The runner's answer to a command, as one text."""
    if not output:
        return refusal or ""
    streams = (text.rstrip("\r\n") for text in (output.stdout, output.stderr))
    text = output.raw or "\n".join(filter(None, streams))
    return text.replace("\r\n", "\n").rstrip("\n") or "(no output)"


def ending(output: Output) -> Iterator[str]:
    if output.running:
        yield "still running"
    if output.timed_out:
        yield "timed out"
    if output.exit_code is not None:
        yield f"exit code {output.exit_code}"
    if output.signal:
        yield f"signal {output.signal}"
    if output.truncated:
        yield "output truncated by the runner"


def columns(facts: Sequence[Fact], limit: int | None = None) -> list[str]:
    """Lay facts out as printable lines, each text clipped to `limit` characters."""
    width = max([_LABEL_WIDTH, *(len(label) + 2 for label, _ in facts)])
    lines = []
    for label, text in facts:
        shown = printable(text.removesuffix("\n"))
        for index, line in enumerate((clipped(shown, limit) if limit else shown).split("\n")):
            lines.append(f"{'' if index else label:<{width}}{line}")
    return lines


def transcript(result: Result, limit: int | None = None) -> str:
    """All the evidence of a result, step by step, as printable text."""
    failed = failed_step(result)
    lines = []
    for step in result.steps:
        where = f"{heading(step)} (line {step.line}, {step.seconds:.2f} s): {step.status}"
        lines.append(printable(where).replace("\n", "\\n"))
        facts = exchange(step) + (mismatch(result) if step is failed else [])
        lines += [f"  {line}" for line in columns(facts, limit)]
    if failed is None and result.message and result.status is not Status.PASS:
        lines += columns(mismatch(result), limit)
    return "\n".join(lines)
