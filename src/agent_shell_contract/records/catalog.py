"""All that is known of each built-in runner, in one record. Reading it imports none of them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from agent_shell_contract import __version__
from agent_shell_contract.protocol import Feature, Hello, Layer
from agent_shell_contract.records.packages import Npm, PyPI, release


@dataclass(frozen=True)
class Runner:
    name: str
    drives: str
    #: `module:Class` under `runners/`.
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
    #: The oldest release that the adapter was seen to drive. An older one is refused.
    oldest: str | None = None

    @property
    def tested(self) -> str:
        return self.package.version if self.package else __version__

    @property
    def tested_from(self) -> str | None:
        """The oldest release that was tried, if that is not the tested one."""
        return self.oldest or (self.package.tested_from if self.package else None)

    @property
    def releases(self) -> str:
        """Say which releases the adapter drives, and how to get one."""
        span = f"{self.oldest} to {self.tested}" if self.oldest else f"releases like {self.tested}"
        return f"the adapter drives {span}: run `asc install {self.name}` for {self.tested}"

    def is_too_old(self, version: str) -> bool:
        # A build from source may call itself 0.0.0, or `local`, however new it is.
        return (0, 0, 0) < release(version) < release(self.oldest or "")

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
_LANGCHAIN = PyPI("langchain", "1.7.1", "langchain", "langchain")
# Its model clients take some 570 MB, and its shell needs none of them.
_MINI_SWE_AGENT = PyPI(
    "mini-swe-agent", "2.4.6", "minisweagent", "mini-swe-agent",
    ("jinja2", "platformdirs", "pydantic", "python-dotenv", "pyyaml", "rich"), no_deps=True,
)  # fmt: skip
_SWE_REX = PyPI("swe-rex", "1.4.0", "swerex", "swe-rex")
_IMAGE_ENV_STAYS = {"clean-env": "the image's own variables stay"}
_ENV_ADDS_TO_IMAGE = {"clean-env": "its env only adds to the image's"}
_NO_JOBS = dict.fromkeys(("background", "input"), "it has no background jobs")
_NO_PROCESS = {"process": "it is a library, in its caller's process"}
_ENV_ADDS = {"clean-env": "its env only adds to the host's"}
_PROGRAM_NOT_RUN = {"process": "its library is called, and its program is not run"}


def _takes_none(tool: str, features: str) -> dict[str, str]:
    """Give the reasons for features that would each be an argument of the tool."""
    what = {"stdin": "input", "pty": "request for a terminal", "cwd": "folder", "env": "variables"}
    return {feature: f"{tool} takes no {what[feature]}" for feature in features.split()}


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
        "docker-reference", "a container for each session", "reference.container:DockerReference",
        "container kept-container shell background input stdin cwd env cancel parallel process "
        "inherits-env keeps-strays",
        lacks={
            "pty": "`docker exec` gives a terminal only to a client that has one",
            **_IMAGE_ENV_STAYS,
        },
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
        layer=Layer.API, mode="ACP terminals, every request approved",
    ),
    Runner(
        "acp-local-terminal", "ACP's terminal methods, on a local client",
        "acp.local_terminal:AcpLocalTerminal",
        f"{_ACP} shell inherits-env ends-strays",
        PyPI("agent-client-protocol", "1.2.0", "acp", "acp"),
        lacks=_ACP_LACKS, max_jobs=8,
        product="acp-local-terminal", oldest="0.9.0",
        layer=Layer.REFERENCE, mode="a client of ours on the ACP SDK",
    ),
    Runner(
        "autogen-docker", "AutoGen's Docker code executor", "autogen_docker:AutoGenDocker",
        "container kept-container cancel merged-streams session-timeout",
        PyPI("autogen-ext", "0.7.5", "autogen_ext", "autogen-docker",
             ("autogen-ext[docker]=={version}",)),
        lacks={
            **_takes_none("a code block", "stdin pty cwd env"), **_NO_JOBS, **_NO_PROCESS,
            "clean-env": "the executor takes no variables",
            "parallel": "it runs the code blocks of a message one after another",
        },
        unreached={"shell": "every code block is given as bash"},
        product="AutoGen",
        layer=Layer.LIBRARY, mode="DockerCommandLineCodeExecutor, bash code blocks",
    ),
    Runner(
        "codex-app-server", "command/exec of codex app-server", "codex_app_server:CodexAppServer",
        "shell background input pty stdin cwd env cancel parallel process inherits-env ends-strays",
        Npm("@openai/codex", "0.177.4", "codex"),
        unreached={"clean-env": "shell_environment_policy is left at its default"},
        max_jobs=8,
        product="Codex", oldest="0.116.0",
        layer=Layer.API,
    ),
    Runner(
        "deepagents", "Deep Agents' LocalShellBackend", "deepagents:DeepAgents",
        "cancel silent-cancel parallel clean-env inherits-env keeps-strays",
        PyPI("deepagents", "0.7.59", "deepagents", "deepagents"),
        lacks={**_takes_none("execute", "stdin pty cwd env"), **_NO_JOBS, **_NO_PROCESS},
        product="Deep Agents", oldest="0.4.3",
        layer=Layer.LIBRARY, mode="LocalShellBackend with inherit_env=True",
    ),
    Runner(
        "hermes-docker", "Hermes' terminal tool, in Docker", "hermes_docker:HermesDocker",
        "container kept-container lasting-container background lasting-jobs cwd cancel "
        "sticky-cwd sticky-env merged-streams keeps-strays",
        PyPI("hermes-agent", "0.19.0", "hermes_cli", "hermes"),
        lacks={
            **_takes_none("terminal", "stdin env"),
            "input": "a job in a container has no input",
            "pty": "its Docker back end gives no terminal",
            "clean-env": "docker_env only adds to the image's",
            "parallel": "its agent makes the terminal calls of a turn one after another",
        },
        unreached={"job-notices": "its agent gives those, and is not run", **_PROGRAM_NOT_RUN},
        max_jobs=4,
        product="Hermes Agent",
        layer=Layer.LIBRARY, mode="Docker back end, no lazy installs",
    ),
    Runner(
        "langchain", "LangChain's ShellToolMiddleware", "langchain:LangChain",
        "parallel sticky-cwd sticky-env clean-env inherits-env keeps-strays",
        _LANGCHAIN,
        lacks={
            **_takes_none("the shell tool", "stdin pty cwd env"), **_NO_JOBS, **_NO_PROCESS,
            "cancel": "nothing interrupts a call",
        },
        unreached={"shell": "shell_command is left at its default"},
        product="LangChain", oldest="1.0.6",
        layer=Layer.LIBRARY, mode="host execution policy, command_timeout set for each call",
    ),
    Runner(
        "langchain-docker", "LangChain's shell, in Docker", "langchain_docker:LangChainDocker",
        "container kept-container parallel sticky-cwd sticky-env keeps-strays",
        _LANGCHAIN,
        lacks={
            **_takes_none("the shell tool", "stdin pty cwd env"), **_NO_JOBS, **_NO_PROCESS,
            "cancel": "nothing interrupts a call",
            **_ENV_ADDS_TO_IMAGE,
        },
        unreached={"shell": "shell_command is left at its default"},
        startup_seconds=1,  # The first call, and the next after a timeout, wait for `docker run`.
        product="LangChain",
        layer=Layer.LIBRARY, mode="Docker execution policy, command_timeout set for each call",
    ),
    Runner(
        "mini-swe-agent", "mini-swe-agent's LocalEnvironment", "mini_swe_agent:MiniSweAgent",
        "cwd merged-streams inherits-env keeps-strays",
        _MINI_SWE_AGENT,
        lacks={
            **_takes_none("execute", "stdin pty env"), **_NO_JOBS, **_ENV_ADDS,
            "parallel": "its agent makes the calls of a turn one after another",
        },
        unreached={"cancel": "Ctrl-C goes to its program, which is not run", **_PROGRAM_NOT_RUN},
        oldest="2.0.0",
        layer=Layer.LIBRARY, mode="LocalEnvironment with mini.yaml, timeout set for each call",
    ),
    Runner(
        "mini-swe-agent-docker", "mini-swe-agent's DockerEnvironment",
        "mini_swe_agent_docker:MiniSweAgentDocker",
        "container kept-container cwd merged-streams keeps-strays",
        _MINI_SWE_AGENT,
        lacks={
            **_takes_none("execute", "stdin pty env"), **_NO_JOBS,
            **_ENV_ADDS_TO_IMAGE,
            "parallel": "its agent makes the calls of a turn one after another",
        },
        unreached={
            "cancel": "Ctrl-C goes to its program, which is not run", **_PROGRAM_NOT_RUN,
            "shell": "interpreter is left at its default",
        },
        layer=Layer.LIBRARY, mode="DockerEnvironment with mini.yaml, timeout set for each call",
    ),
    Runner(
        "openai-agents-docker", "the OpenAI Agents SDK's shell tools, in Docker",
        "openai_agents_docker:OpenAiAgentsDocker",
        "container kept-container background input pty cwd parallel merged-streams soft-timeout "
        "input-needs-pty stop-needs-pty",
        PyPI("openai-agents", "0.30.0", "agents", "openai-agents-docker",
             ("openai-agents[docker]=={version}",)),
        lacks={
            **_takes_none("exec_command", "stdin env"), **_NO_PROCESS,
            **_IMAGE_ENV_STAYS,
        },
        unreached={
            "shell": "the argument `shell` is left at its default",
            "cancel": "a whole run is cancelled, and only its tools are called",
        },
        max_jobs=8,
        product="OpenAI Agents SDK",
        layer=Layer.LIBRARY, mode="Shell() on DockerSandboxClient, tty=true to stop or type",
    ),
    Runner(
        "openhands", "OpenHands' terminal tool", "openhands:OpenHands",
        "cancel silent-cancel sticky-cwd sticky-env tty merged-streams soft-timeout "
        "inherits-env keeps-strays",
        # Left to itself, the resolver picks an SDK too old for the tools to import. func-timeout
        # has no wheel, and the terminal does not import it.
        PyPI("openhands-tools", "1.73.1", "openhands", "openhands", ("openhands-sdk=={version}",),
             exact=True, python="3.12", without=("func-timeout",)),
        lacks={
            **_takes_none("the terminal tool", "stdin pty cwd env"), **_ENV_ADDS,
            "parallel": "by default its agent makes the calls of a turn one after another",
        },
        unreached={
            **dict.fromkeys(
                ("background", "input"),
                "a command that outlasts its timeout can be polled and typed into, "
                "but it holds the only terminal",
            ),
            **_PROGRAM_NOT_RUN,
        },
        max_jobs=4,
        product="OpenHands",
        layer=Layer.LIBRARY,
    ),
    Runner(
        "pydantic-ai-harness", "Pydantic AI's Shell toolset",
        "pydantic_ai_harness:PydanticAiHarness",
        "background cancel silent-cancel parallel keeps-strays",
        PyPI("pydantic-ai-harness", "1.1.0", "pydantic_ai_harness", "pydantic-ai-harness",
             ("pydantic-ai-slim==2.85.0",)),
        lacks={
            **_takes_none("run_command", "stdin pty cwd env"), **_NO_PROCESS,
            "input": "no tool writes to a job",
        },
        product="Pydantic AI harness", oldest="0.4.0",
        layer=Layer.LIBRARY, mode="Shell() on a local workspace",
    ),
    Runner(
        "swe-rex", "SWE-ReX's one-shot execute", "swe_rex:SweRex",
        "cwd env parallel clean-env inherits-env keeps-strays",
        _SWE_REX,
        lacks={**_takes_none("execute", "stdin"), "cancel": "a call blocks its event loop"},
        unreached={
            **dict.fromkeys(("background", "input", "pty"), "only its sessions have a terminal"),
            "shell": "commands are given with shell=True",
            **_PROGRAM_NOT_RUN,
        },
        product="SWE-ReX", oldest="1.0.0",
        layer=Layer.LIBRARY, mode="execute with shell=True",
    ),
    Runner(
        "swe-rex-docker", "SWE-ReX's persistent bash, in Docker", "swe_rex_docker:SweRexDocker",
        "container kept-container sticky-cwd sticky-env tty merged-streams soft-timeout "
        "keeps-strays",
        # Its client imports aiohttp, and does not ask for it.
        PyPI("swe-rex", "1.4.0", "swerex", "swe-rex-docker", ("aiohttp",)),
        lacks={
            **_takes_none("run_in_session", "stdin pty cwd env"),
            **_IMAGE_ENV_STAYS,
            "cancel": "a call blocks its server's event loop",
            "parallel": "a session is one terminal, and its caller must wait for each command",
        },
        unreached={
            **dict.fromkeys(("background", "input"), "a job would need a session of its own"),
            "process": "its server is in the container",
        },
        max_jobs=6,
        product="SWE-ReX",
        layer=Layer.LIBRARY,
        mode="DockerDeployment, run_in_session with check=silent and startup_timeout=10",
    ),
    Runner(
        "swe-rex-session", "SWE-ReX's persistent bash", "swe_rex_session:SweRexSession",
        "sticky-cwd sticky-env tty merged-streams soft-timeout inherits-env keeps-strays",
        _SWE_REX,
        lacks={
            **_takes_none("run_in_session", "stdin pty cwd env"),
            "cancel": "a call blocks its event loop",
            "parallel": "a session is one terminal, and its caller must wait for each command",
        },
        unreached={
            **dict.fromkeys(("background", "input"), "a job would need a session of its own"),
            **_PROGRAM_NOT_RUN,
        },
        product="SWE-ReX", oldest="1.0.0",
        layer=Layer.LIBRARY, mode="run_in_session with check=silent and startup_timeout=10",
    ),
)  # fmt: skip

BUILT_IN: Mapping[str, Runner] = {runner.name: runner for runner in _RUNNERS}
