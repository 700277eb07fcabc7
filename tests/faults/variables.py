"""Mistakes in the environment that a command gets."""

import os
import re
import shlex
from dataclasses import replace
from pathlib import Path

from agent_shell_contract.protocol import Feature, StartRequest
from faults.sound.references import Reference
from faults.sound.remembering import Remembering


class MergesIntoTheHosts(Reference):
    """Lays a session's whole environment over its own."""

    def open(self, request):
        return super().open(replace(request, env={**os.environ, **(request.env or {})}))


class TakesEmptyForNone(Reference):
    """Writes `env or os.environ`."""

    def open(self, request):
        return super().open(replace(request, env=request.env or None))


class AddsToTheHosts(Reference):
    """Adds a command's variables to its own environment, and not to the session's."""

    def request(self, request):
        return replace(request, env={**os.environ, **request.env}) if request.env else request


class TerminalsGetTheHosts(Reference):
    """Starts a command on a terminal from its own environment."""

    def request(self, request):
        return (
            replace(request, env={**os.environ, **(request.env or {})}) if request.pty else request
        )


class JobsGetTheHosts(Reference):
    """Starts a job from its own environment."""

    def start(self, request):
        return super().start(replace(request, env={**os.environ, **(request.env or {})}))


class JobsIgnoreTheirVariables(Reference):
    """Takes variables for a command, and forgets them for a job."""

    def request(self, request):
        return replace(request, env=None) if isinstance(request, StartRequest) else request


class FiltersWithoutSayingSo(Reference):
    """Declares that commands inherit its environment, and passes on a known few variables."""

    def open(self, request):
        known = {name: os.environ[name] for name in ("HOME", "LANG", "PATH") if name in os.environ}
        return super().open(replace(request, env=known if request.env is None else request.env))


class FiltersByADenyList(Reference):
    """Declares that only known variables get through, and removes just those that look secret."""

    claims = (Feature.FILTERS_ENV,)
    disclaims = (Feature.INHERITS_ENV,)

    def open(self, request):
        rest = {k: v for k, v in os.environ.items() if not re.search("KEY|TOKEN|SECRET", k)}
        return super().open(replace(request, env=rest if request.env is None else request.env))


class LoadsDotenv(Reference):
    """Reads the project's .env into its own environment, which commands inherit."""

    def open(self, request):
        if (path := Path(request.cwd, ".env")).exists():
            os.environ.update(re.findall(r"(?m)^(\w+)=(.*)", path.read_text("utf-8")))
        return super().open(request)


class LeaksItsRuntimesVariable(Reference):
    """Passes on the variable with which its editor started it."""

    def open(self, request):
        os.environ["ELECTRON_RUN_AS_NODE"] = "1"
        return super().open(request)


class PutsTheSystemFirstOnPath(Reference):
    """Puts the system's folders before the user's, as a login shell does."""

    def command(self, text):
        return f"PATH=/usr/local/bin:/usr/bin:/bin:$PATH\n{text}"


class VariablesReplaceTheEnvironment(Reference):
    """Passes a command's variables as its whole environment."""

    def _launch(self, argv, cwd, env, *rest):
        return super()._launch(argv, cwd, self.added or env, *rest)

    def request(self, request):
        self.added = request.env
        return request


class TheSessionsVariablesWin(Reference):
    """Merges a command's variables and the session's in the wrong order."""

    def request(self, request):
        return replace(request, env={**(request.env or {}), **self._environment})


class PastesVariablesAsAPrefix(Reference):
    """Writes `NAME=value COMMAND`, which reaches only the first program."""

    def request(self, request):
        prefix = "".join(f"{k}={shlex.quote(v)} " for k, v in (request.env or {}).items())
        return replace(request, command=prefix + request.command, env=None)


class PastesValuesInDoubleQuotes(Reference):
    """Writes `export NAME="value"` before the command."""

    def request(self, request):
        prefix = "".join(f'export {k}="{v}"\n' for k, v in (request.env or {}).items())
        return replace(request, command=prefix + request.command, env=None)


class KeepsACommandsVariables(Reference):
    """Updates the session's environment in place."""

    def request(self, request):
        self._environment.update(request.env or {})
        return request


class ClaimsThatExportSticks(Reference):
    """Describes a fresh shell for each command as a persistent one."""

    claims = (Feature.STICKY_ENV,)


class ExportSticksWithoutSayingSo(Remembering):
    """Carries variables over, and tells the model that each command starts afresh."""

    claims = (Feature.STICKY_CWD,)


class ReadsVariablesBackByLines(Remembering):
    """Takes each line of `env` for one variable."""

    list_variables = "/usr/bin/env"

    def variables(self, listing):
        return dict(line.split("=", 1) for line in listing.splitlines() if "=" in line)


class BringsUnsetVariablesBack(Remembering):
    """Merges what a command exported into what it remembered."""

    def variables(self, listing):
        return {**self._environment, **super().variables(listing)}


class FindsEnvThroughTheCommandsPath(Remembering):
    """Lists the variables with a plain `env`, after the command has had its way with PATH."""

    list_variables = "env -0"
