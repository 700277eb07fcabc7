"""A scripted model on loopback, which calls the bash tool with the arguments that it is told."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any


class ScriptedModel(ThreadingHTTPServer):
    """Speaks as much of OpenAI's chat completions as one tool call needs."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Completion)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        #: The next turn is a call with these. The turn after it ends the conversation.
        self.arguments: dict[str, Any] | None = None
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def next_choice(self) -> dict[str, Any]:
        arguments, self.arguments = self.arguments, None
        if arguments is None:
            return {"delta": {"content": "done"}, "finish_reason": "stop"}
        function = {"name": "bash", "arguments": json.dumps(arguments)}
        call = {"index": 0, "id": "call", "type": "function", "function": function}
        return {"delta": {"tool_calls": [call]}, "finish_reason": "tool_calls"}


class _Completion(BaseHTTPRequestHandler):
    server: ScriptedModel

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        chunk = json.dumps({"choices": [{"index": 0, **self.server.next_choice()}]})
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        self.wfile.write(f"data: {chunk}\n\ndata: [DONE]\n\n".encode())

    def log_message(self, *_: object) -> None:
        pass
