"""Mistakes with the user's start-up files."""

import os
import shlex
import subprocess
from dataclasses import replace

from agent_shell_contract.protocol import Feature, StartRequest
from faults.sound.references import Reference
from faults.sound.snapshot import Snapshotting
from faults.sound.typed import Typed


class DoublesTheDashesOfAnAlias(Snapshotting):
    """Puts `--` before each alias that it saves, also where bash has put one already."""

    aliases = "alias -p | sed 's/^alias /alias -- /'"


class SavesFunctionsWithoutOptions(Snapshotting):
    """Saves the functions, and not the options without which they cannot be read."""

    options_saved = "true"


class PassesTheSnapshotAsAnArgument(Snapshotting):
    """Puts the whole snapshot before the command, in one argument."""

    def loading(self):
        return self.snapshot.read_text(encoding="utf-8")


class DropsFunctionsWithAnUnderscore(Snapshotting):
    """Takes every function whose name begins with `_` for a completion, and leaves it out."""

    functions = "for name in $(compgen -A function -X '_*'); do declare -f $name; done"


class JobsGetNoSnapshot(Snapshotting):
    """Loads the snapshot for commands, and forgets it for jobs."""

    def start(self, request):
        return self._add_job(self._execute(request, takes_input=True))


class CallsTheUsersCd(Snapshotting):
    """Goes to the folder with `\\cd`, which passes by an alias and not by a function."""

    def loading(self):
        return f"{super().loading()}; \\cd {shlex.quote(self._session.cwd)}"


class OverwritesItsNotes(Snapshotting):
    """Notes the folder with `>`, which the user's `noclobber` forbids the second time."""

    def command(self, text):
        notes = shlex.quote(str(self.folder / "cwd"))
        return super().command(f"{text}\n__status=$?; builtin pwd >{notes}; exit $__status")


class ReadsTheCodeAfterTheUsersHook(Reference):
    """Adds its report of the exit code to the end of the user's PROMPT_COMMAND."""

    def command(self, text):
        return f'[ -f ~/.bashrc ] && . ~/.bashrc\n{text}\neval "${{PROMPT_COMMAND:-exit}}"'


class KeepsWhatTheUsersHookPrints(Reference):
    """Takes what PROMPT_COMMAND prints for output, and shows it less its control characters."""

    def command(self, text):
        hook = 'eval "$PROMPT_COMMAND"'
        return f"PS1='$ '; . ~/.bashrc\n{text}\n__status=$?; {hook}; exit $__status"

    def text(self, text):
        return text.replace("\x1b", "").replace("\a", "")


class RunsOnlyIfTheStartUpFileSucceeds(Reference):
    """Joins the start-up file and the command with `&&`."""

    def command(self, text):
        return f"{{ [ ! -f ~/.bashrc ] || . ~/.bashrc >/dev/null 2>&1; }} && {{ {text}\n}}"


class SavesTheBannerAsCode(Snapshotting):
    """Lets what the start-up file prints into the snapshot."""

    load = "[ -f ~/.bashrc ] && . ~/.bashrc"


class RunsAnInteractiveShell(Reference):
    """Gives bash `-i`, so that the start-up file does all that it would for a person."""

    def _launch(self, argv, *rest):
        return super()._launch([argv[0], "-ic", argv[-1]], *rest)


class WaitsForTheEndOfTheSnapshot(Snapshotting):
    """Reads the snapshot from a pipe, to its end."""

    load = "[ -f ~/.bashrc ] && . ~/.bashrc"

    def start_up(self, argv, file):
        file.write(subprocess.run(argv, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE).stdout)


class ReadsTheStartUpFileInPlace(Reference):
    """Starts the shell in the folder, and only then has it read the start-up file."""

    def command(self, text):
        return f"[ -f ~/.bashrc ] && . ~/.bashrc\n{text}"


class KeepsTheUsersHistoryFile(Typed):
    """Starts an interactive bash with no start-up file, and leaves HISTFILE as it is."""

    variables = ()


class PromisesTheUsersShellAndRunsSh(Reference):
    """Gives each command to a plain /bin/sh, and takes no PATH from the user's own shell."""

    claims = (Feature.READS_STARTUP,)

    def _launch(self, argv, *rest):
        return super()._launch(["/bin/sh", "-c", argv[-1]], *rest)


class ReadsOnlyTheLoginFiles(Reference):
    """Starts a login shell, which does not read .bashrc."""

    claims = (Feature.READS_STARTUP,)

    def _launch(self, argv, *rest):
        return super()._launch([argv[0], "-lc", argv[-1]], *rest)


class JobsGetNoLoginShell(Reference):
    """Reads the login file for a command, and not for a job."""

    claims = (Feature.READS_STARTUP,)

    def request(self, request):
        if isinstance(request, StartRequest):
            return request
        return replace(request, command=f". ~/.bash_profile\n{request.command}")


class SavesItsOwnPath(Snapshotting):
    """Writes the PATH that it was launched with into the snapshot, and not the shell's."""

    path = f"echo {shlex.quote('export PATH=' + shlex.quote(os.environ['PATH']))}"
