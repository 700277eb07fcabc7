import json

import pytest
from hypothesis import given
from jsonschema import Draft202012Validator
from support.command import ROOT
from support.records import filled_with, hostile_text, report, result, seeded

from agent_shell_contract.errors import UsageError
from agent_shell_contract.reports import json_report

SCHEMA = json.loads((ROOT / "schema" / "report.schema.json").read_bytes())
REPORT = report(result("a", runs=3, failures=1), result("b", "pass"), options={"k": "v"})


def stored(tmp_path, change=lambda document: None, encoding="utf-8"):
    document = json.loads(json_report.render(REPORT))
    change(document)
    path = tmp_path / "report.json"
    path.write_text(json.dumps(document), encoding=encoding)
    return path


def test_the_schema_describes_every_field_that_is_written():
    def undescribed(value, schema):
        schema = SCHEMA["$defs"][schema["$ref"].split("/")[-1]] if "$ref" in schema else schema
        if isinstance(value, list):
            return [key for item in value for key in undescribed(item, schema["items"])]
        if not isinstance(value, dict) or "properties" not in schema:
            return []
        known = {key: it for key, it in schema["properties"].items() if it["description"]}
        inner = [k for key in known.keys() & value for k in undescribed(value[key], known[key])]
        return [*(value.keys() - known), *inner]

    Draft202012Validator.check_schema(SCHEMA)
    assert undescribed(json.loads(json_report.render(REPORT)), SCHEMA) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_report_reads_back_as_it_was(tmp_path, encoding):
    assert json_report.read(stored(tmp_path, encoding=encoding)) == REPORT


def test_results_are_in_order_and_a_kept_workspace_is_not_stored():
    text = json_report.render(report(result("b", workspace="/tmp/kept"), result("a")))
    assert [each["id"] for each in json.loads(text)["results"]] == ["a", "b"]
    assert "kept" not in text


@seeded
@given(hostile_text)
def test_any_text_gives_plain_ascii_that_a_strict_parser_takes(text):
    rendered = json_report.render(filled_with(text))
    assert rendered.isascii()
    assert rendered.replace("\n", "").isprintable()
    title = json.loads(rendered)["results"][0]["title"]
    assert title == text.encode("utf-8", "backslashreplace").decode()


def test_fields_from_a_later_release_are_ignored(tmp_path):
    def extend(document):
        first = document["results"][0]
        step = first["steps"][0]
        for part in (
            document,
            document["adapter"],
            document["platform"],
            first,
            step,
            step["output"],
        ):
            part["new"] = [1]

    assert json_report.read(stored(tmp_path, extend)) == REPORT


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda d: d.update(format=2), "has format 2.*upgrade"),
        (lambda d: d.update(tool="pytest"), "not a report of agent-shell-contract"),
        (lambda d: d.pop("results"), "damaged.*'results' is a required"),
        (lambda d: d["results"][1].update(status="ok"), r"damaged: at \$.results\[1\].status"),
        (lambda d: d["results"][0]["steps"].append(3), r"at \$.results\[0\].steps\[2\]"),
        (lambda d: d["results"][1].update(id="a"), "2 results for 'a'"),
        (lambda d: d["results"].pop(), "summary says 1 pass, and its results have 0"),
        (lambda d: d.update(seconds=float("nan")), "NaN is not a number"),
        (lambda d: d.update(seconds=10**400), r"at \$.seconds"),
    ],
)
def test_a_newer_foreign_or_damaged_report_is_refused(tmp_path, change, said):
    with pytest.raises(UsageError, match=rf"report\.json: .*{said}"):
        json_report.read(stored(tmp_path, change))


@pytest.mark.parametrize(
    "data",
    [b"", b'{"format": 1,', b"\xff\xfe\x00", b"[]", b"[" * 100_000],
    ids=lambda d: d[:9].hex(),
)
def test_what_is_no_report_at_all_is_refused(tmp_path, data):
    (tmp_path / "x.json").write_bytes(data)
    with pytest.raises(UsageError, match=r"x\.json.*asc run --json"):
        json_report.read(tmp_path / "x.json")


def test_only_the_short_form_may_leave_out_what_the_fixture_says(tmp_path):
    def shortened(document, **heading):
        kept = ("id", "level", "status")
        results = [{key: each[key] for key in kept} for each in document["results"]]
        document.update(heading, results=results)

    read = json_report.read(stored(tmp_path, lambda document: shortened(document, short=True)))
    assert [(each.id, each.status) for each in read.results] == [("a", "fail"), ("b", "pass")]
    with pytest.raises(UsageError, match="'title' is a required property"):
        json_report.read(stored(tmp_path, shortened))
