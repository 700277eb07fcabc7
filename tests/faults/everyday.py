"""Mistakes of a wrapper or a parser that treats some ordinary commands specially."""

import re
import shlex
from dataclasses import replace

from agent_shell_contract.protocol import Crashed, Refused
from faults.sound.output_file import ThroughAFile
from faults.sound.references import Reference


class PutsAnAssignmentFirst(Reference):
    """Sets a variable of its own by writing `NAME=value` before the command."""

    def command(self, text):
        return f"AGENT=1 {text}"


class KeepsItsFileInAVariable(ThroughAFile):
    """Copies the output to the path in `$out`, once the command has run in the same shell."""

    def wrapped(self, text, file):
        kept = shlex.quote(f"{file}.part")
        move = f'__status=$?; [ -e "$out" ] && mv {kept} "$out"; exit $__status'
        return f"out={shlex.quote(str(file))}; {{ {text}\n}} >{kept} 2>&1; {move}"


class QuotesEachWordAgain(Reference):
    """Splits a command that has no operator into words, and quotes each."""

    def command(self, text):
        return text if re.search(r"[;&|<>$(\n]", text) else shlex.join(shlex.split(text))


class TakesAnyAmpersandForAJob(Reference):
    """Returns at once from a command with a single `&` anywhere in it."""

    def command(self, text):
        return f"{{ {text}\n}} >/dev/null 2>&1 &" if re.search("(?<!&)&(?!&)", text) else text


class SplitsAtEverySemicolon(Reference):
    """Takes `; cd FOLDER` out of the text to do it itself, also from between quotes."""

    def command(self, text):
        return re.sub(r"; cd \w+", "", text)


class DropsBlankLinesAndComments(Reference):
    """Tidies a script line by line, with no regard for quotes."""

    def command(self, text):
        return re.sub(r"(?m)^\s*(#.*)?\n", "", text)


class StartsAWatchdogInTheShell(Reference):
    """Has the command's own shell start a job that watches over it."""

    def command(self, text):
        return f'sleep 60 >/dev/null 2>&1 & trap "kill $!" EXIT\n{text}'


class FindsItsMarkerInTheTrace(Reference):
    """Reads the exit code after the first sight of its marker, in either stream."""

    def command(self, text):
        return f"exec 2>&1\n{text}\nprintf '__END__%s' $?"

    def result(self, result):
        text, _, code = result.stdout.partition("__END__")
        return replace(result, stdout=text, exit_code=int(code) if code.isdecimal() else None)


class ChecksInputAsACommand(Reference):
    """Holds text for a job to its rule of one command at a time."""

    def send(self, job, text):
        if len(text.splitlines()) > 1:
            raise Refused("cannot run several commands at once")
        super().send(job, text)


class AddsFlagsToSudo(Reference):
    """Has every `sudo` read a password from its input, also one that was told never to ask."""

    def command(self, text):
        return re.sub(r"\bsudo ", "sudo -S ", text)


class DropsWhatFollowsAJob(Reference):
    """Takes a line with `nohup … &` for a job alone, and cuts it off at the `&`."""

    def command(self, text):
        return re.sub(r"(\bnohup .* &) .*", r"\1", text)


class QuotesTheBracesOfAPipeline(Reference):
    """Takes a command with a pipe apart, and puts its braces back as ordinary words."""

    def command(self, text):
        return re.sub(r"(?<!\S)([{}])(?!\S)", r"'\1'", text) if " | " in text else text


class PutsNohupBeforeAJob(Reference):
    """Writes `nohup` before a job's text, whatever its first word is."""

    def start(self, request):
        return super().start(replace(request, command=f"nohup {request.command}"))


class DiesAtANul(Reference):
    """Does not catch what starting a process throws at a NUL in its arguments."""

    def command(self, text):
        if "\0" in text:
            raise Crashed("an argument must not have null bytes")
        return text


class ReportsSuccessForWhatItCannotParse(Reference):
    """Adds its report of the exit code only where its parser, which knows no arrays, succeeds."""

    def command(self, text):
        return f"{text}\ntrue" if "=()" in text else text
