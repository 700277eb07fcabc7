"""The language in which a built-in runner's own code is written."""

from agent_shell_contract import bundled, registry
from agent_shell_contract.protocol import Language, Layer
from agent_shell_contract.records.catalog import BUILT_IN
from agent_shell_contract.records.packages import PyPI

# npm also carries native programs, such as Codex, so a package there counts only if it is named.
_JAVASCRIPT = frozenset(
    {
        "@anthropic-ai/claude-code",
        "@continuedev/cli",
        "@earendil-works/pi-coding-agent",
        "@google/gemini-cli",
        "@letta-ai/letta-code",
        "@moonshot-ai/kimi-code",
        "@nanocollective/nanocoder",
        "@opencode/cli",
        "@qwen-code/qwen-code",
        "@wonderwhy-er/desktop-commander",
        "cline",
        "mcp-server-commands",
    }
)


def of_adapter(name: str, declared: str | None = None) -> str | None:
    """`name` and `declared` are from its `hello`. None means that it is not known."""
    if name not in BUILT_IN and name not in bundled.profiles():
        return declared
    runner = registry.runner(name)
    if runner.layer is Layer.REFERENCE or isinstance(runner.package, PyPI):
        return Language.PYTHON
    is_known = runner.package and runner.package.name in _JAVASCRIPT
    return Language.JAVASCRIPT if is_known else None
