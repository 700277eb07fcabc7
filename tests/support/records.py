"""Reports made by hand, and the text that could harm them, for the tests of the formats."""

from dataclasses import replace

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from agent_shell_contract.records.mismatches import Kind, Mismatch
from agent_shell_contract.records.results import (
    AdapterInfo,
    Output,
    PlatformInfo,
    Report,
    Result,
    Status,
    StepRecord,
    Survivor,
)

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=80,
    suppress_health_check=[HealthCheck.too_slow],
)

LIVE = [
    *("|", "\\|", "\\", "`", "``", "```", "\n```\n", "~~~", "`" * 100, "\n", "\n\n", "\r", "\t"),
    *(" ", "    ", "# ", "- ", "1. ", "> ", "---", "**b**", "_i_", "~~s~~", "$x$", ":tada:"),
    *("@someone", "#12", "GH-12", "o/r#1", "www.example.org", "https://example.org/x", "a@b.org"),
    *("[x](https://example.org)", "![x](x.png)", "&amp;", "&#64;x", "<b>", "</details>", "<!--"),
    *("</pre></template><img src=x onerror=document.title=1>", "</script>", "]]>", '"', "'"),
    *("\x1b[31m", "\x1b]0;title\x07", "\x00", "\x9b", "\u202e", "\ud800", "\uffff", "é", "漢", "x"),
]
hostile_text = st.lists(st.sampled_from(LIVE) | st.text(max_size=3), max_size=8).map("".join)

FAILED_STEP = StepRecord(
    number=2,
    kind="check",
    line=14,
    status=Status.FAIL,
    seconds=5,
    mismatches=(Mismatch(Kind.PROCESS, "child", "gone", "alive", pid=4312, within=5),),
    expected="child gone within 5 s",
    saw="child alive (pid 4312, parent 1)",
    survivors=(Survivor("child", 4312, 1),),
)
PASSED_STEP = StepRecord(
    number=1,
    kind="run",
    line=8,
    status=Status.PASS,
    seconds=1.25,
    command="${{ probe }} out started spawn as child hold end hold",
    output=Output(stdout="STARTED\n", signal="SIGKILL", timed_out=True),
)


def result(id="timeout-process-tree", status="fail", **fields):
    steps = {"pass": (PASSED_STEP,), "fail": (PASSED_STEP, FAILED_STEP)}.get(status, ())
    usual = Result(
        id=id,
        title="A timeout ends every process that the command started",
        level="must",
        status=Status(status),
        message="" if status == "pass" else f"the reason for {status}",
        steps=steps,
        file=f"fixtures/{id}.yaml",
        bundled=True,
    )
    return replace(usual, **fields)


def report(*results, runner="demo 1.0", features=("shell",), options=None, os="linux", **fields):
    usual = Report(
        tool_version="0.1.0",
        adapter=AdapterInfo(
            name="demo", version="0.1.0", runner=runner, features=features, options=options or {}
        ),
        platform=PlatformInfo(os=os, release="6.1", python="3.11.7", shell="/bin/bash"),
        started="2026-01-01T00:00:00Z",
        seconds=6.5,
        arguments=("--adapter", "demo"),
        results=results,
    )
    return replace(usual, **fields)


def driven(run, **fields):
    """The same report from another adapter."""
    return replace(run, adapter=replace(run.adapter, **fields))


def filled_with(text, count=1):
    """A report with this text in every field that a runner, a fixture or a user can fill."""
    step = replace(
        FAILED_STEP,
        name=text,
        command=text,
        given={text: text},
        expected=text,
        saw=text,
        refusal=text,
        output=Output(stdout=text, stderr=text, signal=text, raw=text),
        survivors=(Survivor(text, 1),),
    )
    fields = {"title": text, "message": text, "why": text, "file": text, "issues": (text,)}
    fields |= {"fix": text, "without_asc": text, "files": {text: text}, "given": {text: text}}
    results = [
        result(f"{text}{n}-{status}", status, steps=(step,) * steps, bundled=False, **fields)
        for n in range(count)
        for status, steps in (("error", 0), ("fail", 1), ("pass", 0), ("skip", 0))
    ]
    results[::4] = [replace(error, source=text) for error in results[::4]]
    return Report(
        tool_version=text,
        adapter=AdapterInfo(
            name=text,
            version=text,
            runner=text,
            features=(text,),
            options={text: text},
            product=text,
            layer=text,
            mode=text,
        ),
        platform=PlatformInfo(os=text, release=text, python=text, shell=text),
        started=text,
        arguments=(text,),
        stop_reason=text,
        warnings=(text,) * count,
        baseline_problems=(text,) * count,
        results=tuple(results),
    )
