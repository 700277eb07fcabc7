"""mini-swe-agent's `DockerEnvironment`: a container for each session, and `docker exec`."""

from agent_shell_contract.adapters.library import calling, volume_flags
from agent_shell_contract.protocol import OpenRequest
from agent_shell_contract.runners.mini_swe_agent import MiniSweAgent


class MiniSweAgentDocker(MiniSweAgent):
    name = "mini-swe-agent-docker"
    shell = "/bin/bash"
    option_names = ("image",)

    def _load(self) -> None:
        super()._load()
        from minisweagent.environments.docker import DockerEnvironment, DockerEnvironmentConfig

        self._new_environment, self._new_config = DockerEnvironment, DockerEnvironmentConfig

    def open(self, request: OpenRequest) -> None:
        self._cwd, image = request.cwd, self.options["image"]
        with calling(self._product, "DockerEnvironment"):
            # The setting replaces the default, which has --rm.
            run_args = [*self._new_config(image=image).run_args, *volume_flags(request.mounts)]
            self._environment = self._new_environment(
                **self._settings, image=image, cwd=request.cwd, run_args=run_args
            )

    def close(self) -> None:
        with calling(self._product, "cleanup"):
            self._environment.cleanup()
