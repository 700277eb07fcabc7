"""Mistakes in handing a command's text to a shell."""

import os
import re
import shlex
from dataclasses import replace

from agent_shell_contract.protocol import Feature, Refused
from faults.sound.references import Reference


class TurnsOnErrexit(Reference):
    """Puts `set -e` before every command."""

    def command(self, text):
        return f"set -e\n{text}"


class WrapsOnTheSameLine(Reference):
    """Wraps the command as `( COMMAND )`, with no line break before the bracket."""

    def command(self, text):
        return f"( {text} )"


class AppendsWithASemicolon(Reference):
    """Adds its own last words with `; `."""

    def command(self, text):
        return f"{text}; exit $?"


class AppendsEmptyInput(Reference):
    """Adds ` </dev/null`, which binds to the last program of a pipeline."""

    def command(self, text):
        return f"{text} </dev/null"


class WrapsInDoubleQuotes(Reference):
    """Passes the command to `eval` in double quotes, and escapes only those."""

    def command(self, text):
        return 'eval "{}"'.format(text.replace('"', '\\"'))


class JoinsTheLines(Reference):
    """Makes one line of a script, with `; `."""

    def command(self, text):
        return "; ".join(text.splitlines())


class RefusesSeveralLines(Reference):
    """Takes one line at a time, since it counts prompts to find a command's end."""

    def command(self, text):
        if "\n" in text:
            raise Refused("one command at a time")
        return text


class EscapesExclamationMarks(Reference):
    """Puts a backslash before each `!`, for fear of history expansion."""

    def command(self, text):
        return text.replace("!", "\\!")


class DropsWhatIsNotAscii(Reference):
    """Encodes the command for the C locale when none is set, and ignores what does not fit."""

    def command(self, text):
        has_locale = os.environ.get("LANG") or os.environ.get("LC_ALL")
        return text if has_locale else text.encode("ascii", "ignore").decode()


class RefusesSubstitution(Reference):
    """Turns down any command with `$(` in it, in the name of safety."""

    def command(self, text):
        if "$(" in text:
            raise Refused("command substitution is not allowed")
        return text


class SkipsTheShellWhenItCan(Reference):
    """Starts a simple command directly, so that a missing program is its own exception."""

    def _launch(self, argv, *rest):
        simple = re.fullmatch(r"[\w ./-]+", argv[-1])
        return super()._launch(argv[-1].split() if simple else argv, *rest)


class StandsInForGrep(Reference):
    """Puts a faster search in the place of `grep`, which skips what .gitignore lists."""

    def command(self, text):
        return f'grep() {{ command grep --exclude-dir="$(cat .gitignore)" "$@"; }}\n{text}'


class AlwaysRunsBash(Reference):
    """Accepts a setting for the shell, and does not use it."""

    def open(self, request):
        return super().open(replace(request, shell="bash"))


class RunsTheSystemShell(Reference):
    """Runs /bin/sh, as `shell=True` does, whichever shell it has promised."""

    def open(self, request):
        return super().open(replace(request, shell="/bin/sh"))


class RunsTheLoginShell(Reference):
    """Runs $SHELL, whichever shell it has promised."""

    def open(self, request):
        return super().open(replace(request, shell=os.environ.get("SHELL", "/bin/sh")))


class LetsAliasesIntoItsWrapping(Reference):
    """Reads the user's start-up file, and then goes to the folder with a plain `cd`."""

    def command(self, text):
        folder = shlex.quote(self._session.cwd)
        return f"shopt -s expand_aliases; [ -f ~/.bashrc ] && . ~/.bashrc\ncd {folder} && {text}"


class DistrustsPathsFromOutput(Reference):
    """Refuses a command with a relative path that earlier output has shown."""

    def open(self, request):
        self.shown = set()
        return super().open(request)

    def command(self, text):
        if self.shown.intersection(text.split()):
            raise Refused("denied by policy")
        return text

    def text(self, text):
        self.shown.update(word for word in text.split() if word.find("/") > 0)
        return text


class ClaimsTheUsersAliases(Reference):
    """Declares that it keeps aliases, and starts a shell that reads no start-up file."""

    claims = (Feature.KEEPS_ALIASES,)
