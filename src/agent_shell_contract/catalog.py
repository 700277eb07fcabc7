"""All that is known of each built-in runner, in one record. Reading it imports none of them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from agent_shell_contract import __version__
from agent_shell_contract.packages import Npm, PyPI
from agent_shell_contract.protocol import Feature, Hello, Layer


@dataclass(frozen=True)
class Runner:
    name: str
    drives: str
    #: `module:Class` under `runners/`, or a JavaScript program there.
    target: str
    #: What it has whatever its options, with spaces between.
    features: str
    package: PyPI | Npm | None = None
    lacks: Mapping[str, str] | None = None
    startup_seconds: float = 0
    max_jobs: int | None = None
    posix_only: bool = False
    #: The adapter options that drive the pinned package, where the defaults do not.
    options: Mapping[str, str] = field(default_factory=dict)
    layer: Layer | None = None
    #: How it is driven, where the product has several ways and no option chooses among them.
    mode: str | None = None
    unreached: Mapping[str, str] | None = None
    #: Its name with no version, if that is not its package's.
    product: str | None = None

    @property
    def tested(self) -> str:
        return self.package.version if self.package else __version__

    def hello(
        self,
        installed: object = None,
        shell: str | None = None,
        more: Iterable[str] = (),
        mode: str | None = None,
    ) -> Hello:
        """Describe the `installed` product, which has `more` features with the options given."""
        runner = str(installed or f"{self.name} {__version__}")
        features = frozenset(map(Feature, (*self.features.split(), *more)))
        return Hello(
            name=self.name,
            version=__version__,
            runner=runner,
            features=features,
            shell=shell,
            startup_seconds=self.startup_seconds,
            max_jobs=self.max_jobs,
            lacks=self.lacks,
            layer=self.layer,
            mode=mode or self.mode,
            unreached=self.unreached,
            product=self.product or (self.package.name if self.package else self.name),
        )


DEFAULT = "subprocess-reference"

_REFERENCE = "shell background input pty stdin cwd env cancel parallel clean-env process"
# ACP has no timeout: the agent calls `terminal/kill`.
_ACP = "background cwd env cancel parallel merged-streams soft-timeout"
_ACP_LACKS = {
    "input": "ACP cannot write to a terminal",
    "stdin": "ACP cannot write to a terminal",
    "pty": "ACP cannot ask for one",
}
_SWE_REX = PyPI("swe-rex", "1.4.0", "swerex", "swe-rex")

_RUNNERS = (
    Runner(
        DEFAULT, "a fresh shell per command", "reference.fresh_shell:SubprocessReference",
        f"{_REFERENCE} inherits-env keeps-strays",
        layer=Layer.REFERENCE,
    ),
    Runner(
        "pty-reference", "one persistent shell on a terminal",
        "reference.persistent_shell:PtyReference",
        f"{_REFERENCE} inherits-env keeps-strays sticky-cwd sticky-env tty merged-streams",
        posix_only=True,
        layer=Layer.REFERENCE,
    ),
    Runner(
        "acp-client", "the terminals of any ACP client", "acp.any_client:AcpClient",
        f"{_ACP} process",
        Npm("acpx", "0.19.1", "acpx"),
        lacks=_ACP_LACKS,
        max_jobs=4,  # Each fixture starts a whole client.
        options={
            "command": "acpx --cwd {cwd} --approve-all --agent {agent} exec go",
            "features": "inherits-env,ends-strays",
        },
        layer=Layer.API,
    ),
    Runner(
        "acp-local-terminal", "ACP's terminal methods, on a local client",
        "acp.local_terminal:AcpLocalTerminal",
        f"{_ACP} shell inherits-env ends-strays",
        PyPI("agent-client-protocol", "1.1.0", "acp", "acp"),
        lacks=_ACP_LACKS, max_jobs=8,
        layer=Layer.REFERENCE,
    ),
    Runner(
        "claude-code", "Claude Code's Bash tool", "claude_code:ClaudeCode",
        "merged-streams sticky-cwd cancel silent-cancel parallel process inherits-env keeps-strays",
        Npm("@anthropic-ai/claude-code", "2.1.358", "claude",
            "@anthropic-ai/claude-code-{platform}/claude"),
        lacks={"background": "over MCP no tool says whether a job runs, or how it ended"},
        layer=Layer.API, mode="claude mcp serve",
    ),
    Runner(
        "codex-app-server", "command/exec of codex app-server", "codex_app_server:CodexAppServer",
        "shell background input pty stdin cwd env cancel parallel process inherits-env ends-strays",
        Npm("@openai/codex", "0.177.3", "codex"),
        max_jobs=8,
        layer=Layer.API,
    ),
    Runner(
        "deepagents", "Deep Agents' LocalShellBackend", "deepagents:DeepAgents",
        "parallel clean-env inherits-env keeps-strays",
        PyPI("deepagents", "0.7.32", "deepagents", "deepagents"),
        layer=Layer.LIBRARY,
    ),
    Runner(
        "gemini-cli", "Gemini CLI's shell tool", "gemini_cli.mjs",
        "merged-streams idle-timeout cwd cancel parallel background clean-env",
        Npm("@google/gemini-cli-core", "0.61.0"),
        layer=Layer.LIBRARY,
    ),
    Runner(
        "langchain", "LangChain's ShellToolMiddleware", "langchain:LangChain",
        "parallel sticky-cwd sticky-env clean-env inherits-env keeps-strays",
        PyPI("langchain", "1.7.1", "langchain", "langchain"),
        layer=Layer.LIBRARY, mode="host execution policy",
    ),
    Runner(
        "mini-swe-agent", "mini-swe-agent's LocalEnvironment", "mini_swe_agent:MiniSweAgent",
        "cwd merged-streams inherits-env keeps-strays",
        # Its model clients take some 570 MB, and its shell needs none of them.
        PyPI("mini-swe-agent", "2.4.6", "minisweagent", "mini-swe-agent",
             ("jinja2", "platformdirs", "pydantic", "python-dotenv", "pyyaml", "rich"),
             no_deps=True),
        lacks={"parallel": "its agent makes the calls of a turn one after another"},
        layer=Layer.LIBRARY, mode="mini.yaml",
    ),
    Runner(
        "opencode", "opencode's bash tool", "opencode:Opencode",
        "shell cwd cancel parallel process merged-streams inherits-env keeps-strays",
        Npm("opencode-ai", "1.19.5", "opencode", "opencode-{platform}/bin/opencode"),
        startup_seconds=5,  # A turn of the agent comes before each command.
        max_jobs=2,
        layer=Layer.API, mode="opencode serve, with a scripted model",
    ),
    Runner(
        "openhands", "OpenHands' terminal tool", "openhands:OpenHands",
        "cancel silent-cancel sticky-cwd sticky-env tty merged-streams soft-timeout "
        "inherits-env keeps-strays",
        # Left to itself, the resolver picks an SDK too old for the tools to import.
        PyPI("openhands-tools", "1.58.2", "openhands", "openhands", ("openhands-sdk==1.58.2",),
             exact=True, python="3.12"),
        lacks={
            "background": "its terminal takes no command while another is running",
            "parallel": "by default its agent makes the calls of a turn one after another",
        },
        max_jobs=4,
        layer=Layer.LIBRARY,
    ),
    Runner(
        "pi", "pi's bash tool", "pi.mjs",
        "merged-streams cancel parallel inherits-env keeps-strays",
        Npm("@mariozechner/pi-coding-agent", "0.73.1"),
        layer=Layer.LIBRARY,
    ),
    Runner(
        "pydantic-ai-harness", "Pydantic AI's Shell toolset",
        "pydantic_ai_harness:PydanticAiHarness",
        "background lasting-jobs cancel silent-cancel parallel filters-env keeps-strays",
        PyPI("pydantic-ai-harness", "0.81.0", "pydantic_ai_harness", "pydantic-ai-harness",
             ("pydantic-ai-slim==2.81.0",)),
        layer=Layer.LIBRARY,
    ),
    Runner(
        "swe-rex", "SWE-ReX's one-shot execute", "swe_rex:SweRex",
        "cwd env parallel clean-env inherits-env keeps-strays",
        _SWE_REX,
        layer=Layer.LIBRARY, mode="execute",
    ),
    Runner(
        "swe-rex-session", "SWE-ReX's persistent bash", "swe_rex_session:SweRexSession",
        "sticky-cwd sticky-env tty merged-streams soft-timeout inherits-env keeps-strays",
        _SWE_REX,
        lacks={"parallel": "a session is one terminal, and its caller must wait for each command"},
        layer=Layer.LIBRARY, mode="run_in_session",
    ),
)  # fmt: skip

BUILT_IN: Mapping[str, Runner] = {runner.name: runner for runner in _RUNNERS}
