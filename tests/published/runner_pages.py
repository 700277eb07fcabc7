"""Makes a runner's page in docs/runners/ from its record or profile, its report and its notes."""

import textwrap
from functools import cache

from agent_shell_contract import registry
from agent_shell_contract.loader import profiles
from agent_shell_contract.phrases import listed
from agent_shell_contract.records.catalog import BUILT_IN
from agent_shell_contract.records.packages import release
from agent_shell_contract.reports import json_report, wording
from agent_shell_contract.reports.markdown_text import commentary, table
from published import rows

MADE = "<!-- Made by tests/scripts/scoreboard.py from {}. Edit that, not this page. -->"
UNPUBLISHED = "No verdicts are published, since {}."
TRIED = "The profile also ran the `smoke` fixtures with no `error` on {}."
OTHER_SHELL = "With `--shell {0}`, on an account whose login shell is {0}:"
LAGS = "an earlier engine"
CONFIRMED = "Each was also seen without `asc`. Failures of level `must` are in bold."


def index():
    lines = []
    for name, runner in registry.runners().items():
        layer = _described(name)["layer"]
        oldest = runner.tested_from or runner.tested
        tried = [oldest, runner.tested, *rows.notes(name).get("releases", ())]
        span = " to ".join(dict.fromkeys([tried[0], max(tried, key=release)]))
        link = f"[`{name}`]({rows.file_stem(name)}.md)"
        lines.append((link, runner.drives, runner.tested, span, layer))
    return _page(
        "# Built-in adapters",
        MADE.format("catalog.py and the profiles"),
        "Each page says how the runner is driven, what its options are, and what was found. The"
        " [layer](../reports.md#layer-mode-and-raw-answers) is what the verdicts are about."
        " Within the range that was tried, only some releases were run.",
        table(
            ("adapter", "drives", "verdicts on", "tried on", "layer"), sorted(lines, key=_by_layer)
        ),
    )


def page(name, lagging):
    said, described = rows.notes(name), _described(name)
    package = registry.runner(name).package
    image = " --adapter-option image=NAME" * ("container" in registry.runner(name).features.split())
    commands = [f"asc install {name}"] * bool(package) + [f"asc run --adapter {name}{image}"]
    own_copy = package and package.install.partition("  #")[0]
    options = {**described["options"], **said.get("options", {})}
    listed_limits = "\n".join(map(_item, limits(name)))
    return _page(
        f"# `{name}`",
        MADE.format(f"reports/notes/{rows.notes_path(name).name}"),
        said["about"],
        "```sh\n" + "\n".join(commands) + "\n```",
        package and f"That takes {package.version}. For a copy of your own: `{own_copy}`.",
        said.get("releases") and TRIED.format(listed(said["releases"], "and")),
        UNPUBLISHED.format(said["unpublished"]) if "unpublished" in said else "",
        *(b for each in rows.names_of(name) for b in _verdicts(rows.Row(each), each in lagging)),
        options and table(("`--adapter-option`", "meaning"), _coded(options)),
        *(("## Limits", listed_limits) if listed_limits else ()),
        *(("## Findings", CONFIRMED, _findings(said["findings"])) if said.get("findings") else ()),
    )


def says_it_lags(text, name):
    """Whether a runner's page says so of that row, whose facts are one block."""
    link = f"/{rows.Row(name).path.name})"
    return any(link in block and LAGS in block for block in text.split("\n\n"))


def limits(name):
    said, described = rows.notes(name), _described(name)
    return [
        *said.get("limits", ()),
        *(f"The verdict on `{id}` varies: {why}." for id, why in said.get("varies", {}).items()),
        *_missing("It has no `{}`: {}.", described["lacks"]),
        *_missing("The adapter cannot reach its `{}`: {}.", described["unreached"]),
        *(f"Some commands get no answer: {why}." for why in described["forbids"].values()),
    ]


@cache
def _described(name):
    if runner := BUILT_IN.get(name):
        return {**vars(runner), "options": {}, "forbids": {}}
    file = profiles.load(registry.bundled_profiles()[name], name)
    profile = file.profile()
    options = {"executable": f"the program; by default `{profile.program}`"}
    if profile.model != "":
        default = f"`{profile.model}`" if profile.model else "its own choice"
        options["model"] = f"the model that it is told to use; by default {default}"
    for mode in file.modes:
        other = file.profile(mode)
        words = other.mode.replace("${{ model }}", other.model or "its default model")
        options[f"mode={mode}"] = f"{commentary(words, 200)}; no verdicts are published"
    return {**vars(profile), "layer": "model", "options": options}


def _verdicts(row, lags):
    if not (path := row.path).exists():
        yield UNPUBLISHED.format("the whole suite has not been run on it")
        return
    report = json_report.read(path)
    adapter = report.adapter
    engine = LAGS if lags else "the engine of that day"
    facts = {
        "tested on": f"{commentary(adapter.runner, 200)}, on {report.platform.os}",
        "[made](../scoreboard.md#rows-that-lag)": f"on {report.started[:10]}, with {engine}",
        "layer": adapter.layer,
        "mode": commentary(adapter.mode or "", 400),
        "[features](../../ADAPTERS.md#features)": ", ".join(f"`{f}`" for f in adapter.features),
        f"[verdicts](../../reports/{path.name})": wording.counts(report.results),
    }
    if row.shell:
        del facts["layer"], facts["mode"]
        yield OTHER_SHELL.format(row.shell)
    yield "\n".join(_item(f"{label}: {value}") for label, value in facts.items() if value)


def _missing(sentence, reasons):
    by_reason = {}
    for feature, reason in (reasons or {}).items():
        by_reason.setdefault(reason, []).append(f"`{feature}`")
    for reason, features in by_reason.items():
        yield sentence.format(listed(features).strip("`"), reason)


def _findings(findings):
    lines = [
        (
            " ".join([each["finding"], *_remarks(each)]),
            ", ".join(_fixture(id, each) for id in each["fixtures"]) or "none",
            each["command"],
            each["seen"],
        )
        for each in sorted(findings, key=_has_no_must)
    ]
    return table(("finding", "fixtures", "command", "seen"), lines)


def _remarks(finding):
    if finding.get("design"):
        yield "*By design.*"
    if url := finding.get("documented"):
        yield f"*[Documented]({url}).*"
    if since := finding.get("since"):
        yield f"*Since {since}.*"


def _is_must(id, finding):
    return rows.fixtures()[id].level == "must" and "documented" not in finding


def _has_no_must(finding):
    return not any(_is_must(id, finding) for id in finding["fixtures"])


def _fixture(id, finding):
    return f"**`{id}`**" if _is_must(id, finding) else f"`{id}`"


def _by_layer(line):
    return ("model", "library", "api", "reference").index(line[-1]), line[0]


def _coded(options):
    return [(f"`{key}`", meaning) for key, meaning in options.items()]


def _item(text):
    return _wrapped(f"- {text}", subsequent_indent="  ")


def _wrapped(text, **indent):
    return textwrap.fill(text, 100, break_long_words=False, break_on_hyphens=False, **indent)


def _page(*blocks):
    laid_out = (_wrapped(each) if each[0].isalpha() else each for each in blocks if each)
    return "\n\n".join(laid_out) + "\n"
