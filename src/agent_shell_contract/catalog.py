"""The table of built-in adapters. Reading it imports none of them."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class BuiltIn:
    drives: str
    #: `module:Class` under `runners/`, or a JavaScript program there.
    target: str
    #: The Python module, the program on PATH, or the npm package that it needs.
    module: str | None = None
    program: str | None = None
    npm_package: str | None = None
    install: str = ""
    posix_only: bool = False


def _extra(drives: str, target: str, module: str, extra: str, requirement: str = "") -> BuiltIn:
    # Not `pip install agent-shell-contract[…]`: no package index carries this project.
    install = f"pip install {requirement or extra}"
    return BuiltIn(drives, target, module=module, install=f"{install}  # the extra '{extra}'")


def _program(drives: str, target: str, program: str, package: str) -> BuiltIn:
    return BuiltIn(drives, target, program=program, install=f"npm install -g {package}")


def _library(drives: str, target: str, package: str) -> BuiltIn:
    install = f"npm install {package}"
    return BuiltIn(drives, target, program="node", npm_package=package, install=install)


DEFAULT = "subprocess-reference"

BUILT_IN: Mapping[str, BuiltIn] = {
    DEFAULT: BuiltIn("a fresh shell per command", "reference.fresh_shell:SubprocessReference"),
    "pty-reference": BuiltIn(
        "one persistent shell on a terminal", "reference.persistent_shell:PtyReference",
        posix_only=True,
    ),
    "acp-client": BuiltIn(
        "the terminals of any ACP client", "acp.any_client:AcpClient",
        program="acpx", install="npm install -g acpx  # or any other ACP client",
    ),
    "acp-local-terminal": _extra(
        "ACP's terminal methods, on a local client", "acp.local_terminal:AcpLocalTerminal",
        "acp", "acp", "agent-client-protocol",
    ),
    "claude-code": _program(
        "Claude Code's Bash tool", "claude_code:ClaudeCode",
        "claude", "@anthropic-ai/claude-code",
    ),
    "codex-app-server": _program(
        "command/exec of codex app-server", "codex_app_server:CodexAppServer",
        "codex", "@openai/codex",
    ),
    "deepagents": _extra(
        "Deep Agents' LocalShellBackend", "deepagents:DeepAgents",
        "deepagents", "deepagents",
    ),
    "gemini-cli": _library(
        "Gemini CLI's shell tool", "gemini_cli.mjs",
        "@google/gemini-cli-core",
    ),
    "langchain": _extra(
        "LangChain's ShellToolMiddleware", "langchain:LangChain",
        "langchain", "langchain",
    ),
    "mini-swe-agent": _extra(
        "mini-swe-agent's LocalEnvironment", "mini_swe_agent:MiniSweAgent",
        "minisweagent", "mini-swe-agent",
    ),
    "opencode": _program(
        "opencode's bash tool", "opencode:Opencode",
        "opencode", "opencode-ai",
    ),
    "openhands": _extra(
        "OpenHands' terminal tool", "openhands:OpenHands",
        "openhands", "openhands", "openhands-tools==1.58.2 openhands-sdk==1.58.2",
    ),
    "pi": _library(
        "pi's bash tool", "pi.mjs",
        "@mariozechner/pi-coding-agent",
    ),
    "pydantic-ai-harness": _extra(
        "Pydantic AI's Shell toolset", "pydantic_ai_harness:PydanticAiHarness",
        "pydantic_ai_harness", "pydantic-ai-harness",
    ),
    "swe-rex": _extra(
        "SWE-ReX's one-shot execute", "swe_rex:SweRex",
        "swerex", "swe-rex",
    ),
    "swe-rex-session": _extra(
        "SWE-ReX's persistent bash", "swe_rex_session:SweRexSession",
        "swerex", "swe-rex",
    ),
}  # fmt: skip
