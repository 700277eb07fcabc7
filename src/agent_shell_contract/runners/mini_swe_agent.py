"""mini-swe-agent's `LocalEnvironment`, and the template that shows its result to the model."""

import json
import os

from agent_shell_contract.adapters.library import LibraryAdapter, calling, ending, raised
from agent_shell_contract.adapters.product import Product
from agent_shell_contract.protocol import CommandResult, OpenRequest, RunRequest

_FORMAT = "format_toolcall_observation_messages"


class MiniSweAgent(LibraryAdapter):
    name = "mini-swe-agent"

    def _load(self) -> None:
        os.environ["MSWEA_SILENT_STARTUP"] = "1"
        from minisweagent.config import builtin_config_dir, get_config_from_spec
        from minisweagent.environments.local import LocalEnvironment
        from minisweagent.models.utils import actions_toolcall

        config = get_config_from_spec(str(builtin_config_dir / "mini.yaml"))
        self._settings = config["environment"]
        self._template = config["model"]["observation_template"]
        self._format = getattr(actions_toolcall, _FORMAT)
        self._new_environment = LocalEnvironment

    def open(self, request: OpenRequest) -> None:
        self._cwd = request.cwd
        with calling(self._product, "LocalEnvironment"):
            self._environment = self._new_environment(**self._settings)

    def run(self, request: RunRequest) -> CommandResult:
        action = {"command": request.command, "tool_call_id": "asc"}
        with calling(self._product, "execute"):
            output = self._environment.execute(
                action, cwd=request.cwd or self._cwd, timeout=request.timeout
            )
        # Its template would raise over these, and that would pass for a refusal.
        for name, kind in (("output", str), ("returncode", int), ("exception_info", str)):
            self._product.field("execute", output, name, kind)
        with calling(self._product, _FORMAT):
            messages = self._format(
                actions=[action], outputs=[output], observation_template=self._template
            )
        return parse_result(self._product, messages[0])


def parse_result(product: Product, message: object) -> CommandResult:
    raw = product.field(_FORMAT, message, "content", str)
    try:
        shown = json.loads(raw)
    except ValueError:
        raise product.changed(_FORMAT, "the field 'content' is not JSON") from None
    code, signal = ending(product.field(_FORMAT, shown, "returncode", int))
    truncated = "elided_chars" in shown
    parts = ("output_head", "output_tail") if truncated else ("output",)
    text = "\n".join(product.field(_FORMAT, shown, part, str) for part in parts)
    extra = product.field(_FORMAT, message, "extra", dict)
    if not (problem := product.field(_FORMAT, extra, "exception_info", str)):
        return CommandResult(text, "", code, truncated=truncated, signal=signal, raw=raw)
    if (kind := product.field(_FORMAT, extra, "exception_type", str)) != "TimeoutExpired":
        raise raised(kind, problem)
    return CommandResult(text, "", None, timed_out=True, truncated=truncated, raw=raw)
