"""Write docs/reference/ from schema/ and each `--help`: `python tests/scripts/reference.py`."""

import argparse
import importlib
import json
import re
from functools import reduce
from pathlib import Path

from ruamel.yaml import YAML

from agent_shell_contract import cli
from agent_shell_contract.compare.symptoms import SYMPTOMS
from agent_shell_contract.loader import setups
from agent_shell_contract.loader.fixtures.placeholders import GENERATED_BYTES
from agent_shell_contract.loader.reader import limits
from agent_shell_contract.protocol import MEANINGS
from agent_shell_contract.reports import markdown_text

ROOT = Path(__file__).resolve().parents[2]
PAGES = ROOT / "docs" / "reference"
REMARK = "<!-- Made from {} by tests/scripts/reference.py. Edit that, not this page. -->"
# What to set as code in help: what is marked so, a flag, FILE:NAME, a variable and a path.
CODE = re.compile(r"`[^`]+`|(?<![\w-])--[a-z][a-z-]*|[\w.]+(?::\w+)+|\b[A-Z]+(?:_[A-Z]+)+|~/\.\w+")


def code(words):
    return ", ".join(f"`{word}`" for word in words)


def table(heads, rows):
    cells = ([cell.replace("\n", "<br>") for cell in row] for row in rows)
    return markdown_text.table(heads, cells)


def implied_type(part):
    if "enum" in part or "const" in part:
        return "integer" if isinstance(part.get("const"), int) else "string"
    return "any"


def page(title, source, guide, *blocks):
    return "\n\n".join([f"# {title}", REMARK.format(source), guide, *filter(None, blocks)]) + "\n"


class Schema:
    def __init__(self, name, typed=False):
        """`typed` adds each key's type, for a format that programs write or read."""
        self.typed = typed
        self.source = f"schema/{name}.schema.json"
        self.top = json.loads((ROOT / self.source).read_bytes())

    def whole(self, part):
        """With what it refers to beneath its own keys."""
        if "$ref" not in part:
            return part
        return self.whole(self.top["$defs"][part["$ref"].rpartition("/")[2]]) | part

    def at(self, path):
        """A name in the path is a property, or else a definition, or else a keyword."""

        def step(part, name):
            places = (part.get("properties", {}), part.get("$defs", {}), part)
            return self.whole(next(place[name] for place in places if name in place))

        return reduce(step, path.split(), self.top)

    def meaning(self, part, required):
        text = part["description"]
        values = [v for v in part.get("enum") or part.get("items", {}).get("enum", ()) if v]
        # A signal may be written with SIG or without.
        values = [value for value in values if f"SIG{value}" not in values]
        if not all(re.search(rf"\b{value}\b", text) for value in values):
            text += f" {'One' if 'enum' in part else 'Any'} of {code(values)}."
        if part.get("default"):
            text += f" Default: `{part['default']}`."
        return f"{text} **Required.**" if required else text

    def row(self, key, part, required):
        kinds = part.get("type") or implied_type(part)
        kind = kinds if isinstance(kinds, str) else " or ".join(kinds)
        return f"`{key}`", *[kind] * self.typed, self.meaning(part, required)

    def keys(self, path="", only=None, head="key"):
        part = self.at(path)
        rows = [
            self.row(key, self.whole(each), key in part.get("required", ()))
            for key, each in part.get("properties", {}).items()
            if only is None or key in only
        ]
        return table((head, *["type"] * self.typed, "meaning"), rows) if rows else ""

    def section(self, heading, path, only=None, head="key"):
        return f"{heading}\n\n{self.at(path)['description']}\n\n{self.keys(path, only, head)}"

    def inside(self, path, level="###", head="key"):
        """The keys of a map whose own meaning stands in the table above."""
        name = [word for word in path.split() if word != "items"][-1]
        return f"{level} `{name}`\n\n{self.keys(path, head=head)}"


def fixture():
    schema = Schema("fixture")
    kinds = schema.at("step dependentSchemas")
    anywhere = set.intersection(*(set(kind["properties"]) for kind in kinds.values()))
    beside = {
        name: [key for key in kind["properties"] if key not in {name, *anywhere}]
        for name, kind in kinds.items()
    }
    steps = [(f"`{k}`", schema.at(f"step {k}")["description"], code(beside[k])) for k in kinds]
    most = {
        "size of a file, in MiB": limits.FILE_BYTES >> 20,
        "steps": schema.at("steps")["maxItems"],
        "levels of nesting": limits.DEPTH,
        "keys and values, with aliases expanded": limits.NODES,
        "characters, with aliases expanded": limits.CHARACTERS,
        "text that all uses of `values` expand to, in MiB": GENERATED_BYTES >> 20,
        "a `timeout`, in seconds": schema.at("long_seconds")["maximum"],
        "any other time, in seconds": schema.at("seconds")["maximum"],
        "repetitions of a step": schema.at("step repeat")["maximum"],
        "characters of a regular expression": schema.at("matcher matches")["maxLength"],
        "problems listed for one file": limits.PROBLEMS,
    }
    symptoms = [(f"`{name}`", SYMPTOMS[name].meaning) for name in schema.at("symptom")["enum"]]
    return page(
        "Fixture keys",
        schema.source,
        "[Write a fixture](../fixtures.md) has examples, and [`asc probe`](cli.md#asc-probe) the"
        " probe's verbs. Times are in seconds. An unknown key is an error.",
        "## Top-level keys",
        schema.keys(),
        "### Symptoms",
        table(("`symptom`", "the runner"), symptoms),
        schema.inside("fix"),
        "### An entry of `files`",
        schema.keys("files additionalProperties"),
        schema.keys("files patternProperties /$ then", head="key of a directory"),
        "### An entry of `values`",
        schema.keys("values additionalProperties"),
        "## Steps",
        f"A step has exactly one of these keys. Any step can also have {code(sorted(anywhere))}.",
        table(("step", "meaning", "keys beside it"), steps),
        schema.keys("step", only=schema.at("step properties").keys() - kinds.keys()),
        f"Each call of a `together` takes {code(schema.at('call properties'))}.",
        schema.inside("step max_growth"),
        schema.section("## Commands", "command"),
        schema.section("## Expectations", "expect"),
        schema.section("## Text matchers", "matcher"),
        "## Checks",
        schema.keys("step check"),
        "## Limits",
        table(("what", "at most"), [(what, f"{number:,}") for what, number in most.items()]),
    )


def setup():
    schema = Schema("setup")
    guide = "[Setups](../setups.md) has examples."
    rows = [
        (f"`{each['id']}`", each["title"], code(each.get("programs", ())))
        for each in map(YAML(typ="safe").load, sorted(setups.bundled_files().values()))
    ]
    return page(
        "Setup keys, and the bundled setups",
        f"{schema.source} and fixtures/setups/",
        guide,
        schema.keys(),
        schema.inside("inherits", "##"),
        "## The bundled setups",
        table(("setup", "the machine", "needs"), rows),
    )


def baseline():
    schema = Schema("baseline")
    guide = "[Gate CI on it](../ci.md#the-baseline) has an example."
    entry = schema.keys("entry", head="key of a failure")
    return page("Baseline keys", schema.source, guide, schema.keys(), entry)


def axes():
    schema = Schema("axes")
    return page(
        "Keys of `asc fuzz`'s files",
        schema.source,
        "[Add a value](../fuzz.md#add-a-value) has an example.",
        schema.keys(),
        "## A value",
        schema.keys("value"),
        "## A generator",
        schema.keys("generator"),
    )


def profile():
    schema = Schema("profile")
    launch = {"api", "model", "args", "env", "files", "setup", "dialogue", "approve", "reuse"}
    calls = {"open", "run", "start", "wait", "poll", "send", "stop", "close", "result", "notice"}
    of_a_mode = schema.at("modes additionalProperties properties").keys()
    of_a_range = schema.at("releases items properties").keys() - of_a_mode | {"without"}
    return page(
        "Profile keys",
        schema.source,
        "[Test an agent or MCP server](../profiles.md) has examples, and the"
        " [placeholders](../profiles.md#placeholders).",
        "## The product",
        schema.keys(only=schema.top["properties"].keys() - launch - calls),
        schema.inside("package"),
        schema.section("### Releases", "releases items", of_a_range),
        f"### Modes\n\nA mode can have {code(of_a_mode)}.",
        "## Launch",
        schema.keys(only=launch),
        schema.inside("dialogue"),
        schema.keys("messages items", head="key of a message"),
        schema.inside("reuse"),
        "## Calls",
        schema.keys(only=calls),
        schema.section("### A call", "call"),
        schema.section("## Rules", "rule"),
        schema.inside("rule set"),
    )


def protocol():
    schema = Schema("adapter", typed=True)
    methods = [
        block
        for method in schema.at("request method")["enum"]
        for block in (
            schema.section(f"### `{method}`", f"{method}Params", head="param"),
            "The result is that of `poll`."
            if method == "stop"
            else schema.keys(f"{method}Result", head="result"),
            method == "listen" and schema.keys("listenResult notices items", head="in a notice"),
        )
    ]
    return page(
        "The adapter protocol",
        schema.source,
        "[Write an adapter](../../ADAPTERS.md#the-protocol) has an example. Paths are absolute,"
        " times are in seconds, and both sides ignore fields that they do not know.",
        "## Methods",
        *methods,
        schema.section("## Errors", "error", head="field"),
        schema.keys("error data", head="field of `data`"),
        "## Features",
        table(("feature", "the runner"), [(f"`{name}`", text) for name, text in MEANINGS.items()]),
    )


def report():
    schema = Schema("report", typed=True)
    top = ("tool", "adapter", "platform", "summary")
    return page(
        "The JSON report",
        schema.source,
        f"{schema.top['description']} [Read the results](../reports.md) has the other formats.",
        schema.keys(head="field"),
        *(schema.inside(path, head="field") for path in top),
        schema.section("## A result", "result", head="field"),
        schema.section("## A step", "step", head="field"),
        *(schema.inside(path, head="field") for path in ("step output", "step survivors items")),
        schema.section("## A mismatch", "mismatch", head="field"),
        schema.inside("mismatch conditions items", head="field"),
    )


def marked(text):
    return CODE.sub(lambda found: f"`{found[0].strip('`')}`", text)


def flags(parser):
    """Yield how each is written, its name alone, and its help."""
    for action in parser._actions[1:]:  # argparse has no public way to them. The first is -h.
        value = action.metavar or "|".join(action.choices or [action.dest.upper()])
        names = ", ".join(action.option_strings)
        written = names if action.nargs == 0 else f"{names} {value}".strip()
        yield written, names, action.help


def commands():
    blocks, of_run, shown = [], set(), set()
    for name, summary in cli.COMMANDS.items():
        parser = argparse.ArgumentParser()
        importlib.import_module(f"{cli.__name__}.{name}").configure(parser)
        own = [flag for flag in flags(parser) if flag not in of_run]
        shared = [flag[1] for flag in flags(parser) if flag in of_run]
        of_run = of_run or set(own)
        rows = [(f"`{written}`", marked(text)) for written, _, text in own]
        blocks += [
            f"## asc {name}\n\n{summary[0].upper()}{summary[1:]}.",
            rows and table(("argument", "meaning"), rows),
            shared and f"As for [`asc run`](#asc-run): {code(shared)}.",
        ]
        if parser.formatter_class is not argparse.RawDescriptionHelpFormatter:
            blocks.append(marked(parser.epilog or ""))
            continue
        for notes in re.split(r"\n+(?=\S)", parser.epilog.strip()):
            if notes not in shown:
                shown.add(notes)
                title, _, text = notes.partition(":\n")
                text = re.sub(r"(?m)^( +)\S.*(?=shell\.ts$)", r"\1…/runners/reference/", text)
                blocks += [f"### {title[0].upper()}{title[1:]}", f"```text\n{text}\n```"]
    return page(
        "Commands and flags",
        "the help of each command",
        "`asc`, `agent-shell-contract` and `python -m agent_shell_contract` are the same program."
        " Each command takes `--help` and `--version`.",
        " · ".join(f"[{name}](#asc-{name})" for name in cli.COMMANDS),
        *blocks,
    )


def render():
    pages = {
        make.__name__: make for make in (axes, baseline, fixture, profile, protocol, report, setup)
    }
    return {PAGES / f"{name}.md": make() for name, make in (pages | {"cli": commands}).items()}


if __name__ == "__main__":
    PAGES.mkdir(exist_ok=True)
    for path, text in render().items():
        path.write_text(text, encoding="utf-8")
