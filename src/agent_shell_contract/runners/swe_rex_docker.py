"""SWE-ReX's persistent bash, behind the server that `DockerDeployment` starts in a container."""

import asyncio

from agent_shell_contract.adapters.library import calling, volume_flags
from agent_shell_contract.protocol import OpenRequest
from agent_shell_contract.runners.swe_rex_session import SweRexSession


class SweRexDocker(SweRexSession):
    name = "swe-rex-docker"
    shell = "/bin/bash"
    option_names = ("image",)

    def _load(self) -> None:
        super()._load()
        from swerex.deployment.docker import DockerDeployment

        self._new_deployment = DockerDeployment

    def open(self, request: OpenRequest) -> None:
        # A session takes no folder: it starts in that of the server.
        flags = [*volume_flags(request.mounts), f"--workdir={request.cwd}"]
        with calling(self._product, "DockerDeployment"):
            self._deployment = self._new_deployment(image=self.options["image"], docker_args=flags)
            asyncio.run(self._deployment.start())
            self._runtime = self._deployment.runtime
        self._create_session()

    def close(self) -> None:
        with calling(self._product, "stop"):
            asyncio.run(self._deployment.stop())
