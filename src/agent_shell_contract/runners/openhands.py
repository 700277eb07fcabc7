"""OpenHands' terminal tool: `TerminalExecutor`, on tmux or on a pseudo-terminal of its own."""

import os
import re
import shutil
import threading
from dataclasses import replace

from agent_shell_contract.adapters.library import LibraryAdapter, calling
from agent_shell_contract.adapters.product import Product
from agent_shell_contract.protocol import (
    CommandResult,
    Hello,
    OpenRequest,
    Refused,
    RunRequest,
    Unavailable,
)

_TOOL = "TerminalExecutor"
_SWITCHES = {
    "OPENHANDS_SUPPRESS_BANNER": "1",
    "LOG_TO_FILE": "false",
    # Otherwise it loads the nearest .env above its directory.
    "PYTHON_DOTENV_DISABLED": "1",
    # Otherwise importing it fetches a price list.
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    # Otherwise commands run under `nice`, and on a busy machine they miss every deadline.
    "OH_TERMINAL_PROCESS_PRIORITY": "none",
}
_STOP_SECONDS = 2
_CLIPPED = re.compile(r"<response clipped><NOTE>.*?</NOTE>")


class OpenHands(LibraryAdapter):
    name = "openhands"
    option_names = ("terminal_type",)

    def hello(self) -> Hello:
        self._terminal_type = _terminal_type(self.options.get("terminal_type"))
        on_path = shutil.which("bash") or "bash"
        self.shell = "/bin/bash" if self._terminal_type == "tmux" else on_path
        return super().hello()

    def _describe(self) -> Hello:
        hello = super()._describe()
        mode = f"{self._terminal_type} terminal, commands not under nice"
        return replace(hello, runner=f"{hello.runner} ({self._terminal_type})", mode=mode)

    def _load(self) -> None:
        os.environ.update(_SWITCHES)
        from openhands.tools.terminal import TerminalAction, TerminalExecutor

        self._action, self._new_executor = TerminalAction, TerminalExecutor

    def open(self, request: OpenRequest) -> None:
        with calling(self._product, _TOOL):
            self._executor = self._new_executor(
                working_dir=request.cwd, terminal_type=self._terminal_type
            )

    def run(self, request: RunRequest) -> CommandResult:
        with calling(self._product, _TOOL):
            # What a conversation does, from another thread, when its user interrupts it.
            cancel = threading.Timer(request.cancel_after or 0, self._executor.interrupt)
            if request.cancel_after is not None:
                cancel.start()
            try:
                reply = self._executor(
                    self._action(command=request.command, timeout=request.timeout)
                )
            finally:
                cancel.cancel()
        result = parse_result(self._product, reply)
        return self._stop(result) if result.timed_out else result

    def close(self) -> None:
        with calling(self._product, "close"):
            self._executor.close()

    def _stop(self, so_far: CommandResult) -> CommandResult:
        """Send Ctrl-C, as the message of a timeout advises."""
        with calling(self._product, _TOOL):
            reply = self._executor(
                self._action(command="C-c", is_input=True, timeout=_STOP_SECONDS)
            )
        try:
            rest = parse_result(self._product, reply)
        except Refused:  # On tmux, older releases interrupt it and then say that none runs.
            return so_far
        return replace(
            so_far,
            stdout="\n".join(filter(None, (so_far.stdout, rest.stdout))),
            truncated=so_far.truncated or rest.truncated,
            raw=f"{so_far.raw}\n{rest.raw}",
        )


def _terminal_type(chosen: str | None) -> str:
    has_tmux = shutil.which("tmux") is not None
    if chosen is None:
        return "tmux" if has_tmux else "subprocess"  # As OpenHands chooses.
    if chosen not in ("tmux", "subprocess"):
        raise Unavailable(f"--adapter-option terminal_type is tmux or subprocess, not {chosen!r}")
    if chosen == "tmux" and not has_tmux:
        raise Unavailable("tmux is not on PATH; install it, or use terminal_type=subprocess")
    return chosen


def parse_result(product: Product, reply: object) -> CommandResult:
    text = product.field(_TOOL, reply, "text", str)
    code = product.nullable(_TOOL, reply, "exit_code", int)
    metadata = product.field(_TOOL, reply, "metadata", object)
    prefix = product.field(_TOOL, metadata, "prefix", str)
    suffix = product.field(_TOOL, metadata, "suffix", str).strip()
    if product.field(_TOOL, reply, "is_error", bool):
        raise Refused(suffix or text)
    # The field `timeout` stays false at a timeout, and -1 also stands for a code that was lost.
    timed_out = suffix.startswith("[The command timed out")
    if code == -1 and not timed_out and not suffix.startswith("[The command completed"):
        raise product.changed(_TOOL, f"the field 'suffix' is not understood: {suffix[:80]!r}")
    raw = f"{prefix}{text}\n{suffix}"
    text, clipped = _CLIPPED.subn("\n", text)
    truncated = bool(clipped) or "truncated" in prefix
    return CommandResult(text, "", None if code == -1 else code, timed_out, truncated, raw=raw)
