"""LangChain's `ShellToolMiddleware` with `DockerExecutionPolicy`: one shell, in a container."""

from agent_shell_contract.adapters.library import volume_flags
from agent_shell_contract.protocol import OpenRequest
from agent_shell_contract.runners.langchain import LangChain


class LangChainDocker(LangChain):
    name = "langchain-docker"
    option_names = ("image",)

    def _load(self) -> None:
        from langchain.agents.middleware import DockerExecutionPolicy, ShellToolMiddleware

        self._new_policy, self._new_middleware = DockerExecutionPolicy, ShellToolMiddleware

    def _policy_settings(self, request: OpenRequest) -> dict[str, object]:
        # The policy mounts the workspace itself, and Docker refuses two mounts at one path.
        others = [path for path in request.mounts or () if path != request.cwd]
        return {"image": self.options["image"], "extra_run_args": volume_flags(others)}
