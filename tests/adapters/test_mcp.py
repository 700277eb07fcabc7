"""The MCP client against a server that uses what the specification allows."""

import json
import os
import signal
import sys

import psutil
import pytest

from agent_shell_contract.adapters.mcp import McpServer
from agent_shell_contract.adapters.product import Product
from agent_shell_contract.adapters.tools import ToolCall
from agent_shell_contract.protocol import Crashed, Refused, Unavailable

SERVER = """
import json, signal, sys, time
def say(**message): print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)
def text(words): return {"content": [{"type": "text", "text": words}]}
heard = []
for line in sys.stdin:
    heard.append(message := json.loads(line))
    ticket, params = message.get("id"), message.get("params", {})
    match message.get("method"), params.get("name"):
        case "initialize", _:
            say(id="p", method="ping")
            say(method="notifications/message", params={"level": "info", "data": "hello"})
            say(id=ticket, result={"protocolVersion": sys.argv[1], "serverInfo": {"version": "3"}})
        case "tools/list", _:
            say(id="r", method="roots/list")
            page = {"tools": [{"name": params.get("cursor", "first"), "inputSchema": {}}]}
            say(id=ticket, result=page if params else {**page, "nextCursor": "second"})
        case "notifications/cancelled", _:
            say(id=params["requestId"], result=text("too late"))
        case "tools/call", "heard":
            say(id=ticket, result=text(json.dumps(heard)))
        case "tools/call", "error":
            say(id=ticket, error={"code": params["arguments"]["code"], "message": "no"})
        case "tools/call", "both":
            say(id=ticket, result=text("second"))
            say(id=ticket - 1, result=text("first"))
        case "tools/call", "exit":
            sys.exit("gone")
if "stubborn" in sys.argv:
    signal.signal(signal.SIGTERM, lambda *_: open("terminated", "w"))
    time.sleep(600)
"""


def start(folder, revision="2024-11-05", *more):
    argv = [sys.executable, "-c", SERVER, revision, *more]
    return McpServer(Product("Toy", "3", "2"), argv, folder, os.environ)


def heard(server):
    return json.loads(server.call(ToolCall("heard", {})).text)


def test_it_answers_pings_declines_other_requests_and_reads_every_page(tmp_path):
    server = start(tmp_path)
    assert (server.version, list(server.offered)) == ("3", ["first", "second"])
    messages = heard(server)
    assert {"jsonrpc": "2.0", "id": "p", "result": {}} in messages
    assert next(each for each in messages if each.get("id") == "r")["error"]["code"] == -32601
    methods = [each["method"] for each in messages if "method" in each]
    assert methods[:3] == ["initialize", "notifications/initialized", "tools/list"]
    server.close()


def test_a_cancel_names_the_request_and_a_late_answer_is_ignored(tmp_path):
    server = start(tmp_path)
    with pytest.raises(TimeoutError):
        server.call(ToolCall("slow", {}), 0.05)
    assert server.cancel() is None
    *_, slow, cancel, _ = heard(server)
    assert cancel["params"] == {"requestId": slow["id"]}
    server.close()


def test_calls_made_together_are_all_sent_before_any_is_waited_for(tmp_path):
    server = start(tmp_path)
    pending = server.send_together([ToolCall("slow", {}), ToolCall("both", {})])
    assert [answer(None).text for answer in pending] == ["first", "second"]
    server.close()


def test_a_cancel_among_several_calls_names_the_one_that_was_waited_for(tmp_path):
    server = start(tmp_path)
    first, _ = server.send_together([ToolCall("slow", {}), ToolCall("slow", {})])
    with pytest.raises(TimeoutError):
        first(0.05)
    server.cancel()
    *_, slow, _, cancel, _ = heard(server)
    assert cancel["params"] == {"requestId": slow["id"]}
    server.close()


@pytest.mark.parametrize(("code", "raised"), [(-32602, Unavailable), (-32603, Refused)])
def test_arguments_that_are_not_understood_are_no_refusal(tmp_path, code, raised):
    server = start(tmp_path)
    with pytest.raises(raised):
        server.call(ToolCall("error", {"code": code}))
    server.close()


def test_a_server_that_exits_during_a_call_has_crashed(tmp_path):
    with pytest.raises(Crashed, match="its last words: gone"):
        start(tmp_path).call(ToolCall("exit", {}))


def test_an_unknown_revision_is_refused(tmp_path):
    with pytest.raises(Unavailable, match="it speaks MCP 1999-01-01"):
        start(tmp_path, "1999-01-01")


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs signals")
def test_a_server_that_stays_gets_sigterm_and_then_sigkill(tmp_path):
    server = start(tmp_path, "2025-06-18", "stubborn")
    server.close()
    assert (tmp_path / "terminated").exists()
    assert not psutil.pid_exists(server.pid)
