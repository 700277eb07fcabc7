"""Mistakes that show only when calls are made at once."""

import re
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace

from agent_shell_contract.runners.reference.execution import Execution
from faults.sound.output_file import ThroughAFile
from faults.sound.references import Reference
from faults.sound.remembering import Remembering


class AnswersInTheOrderOfEnding(Reference):
    """Gives each result to the call that has waited longest."""

    def run_together(self, requests):
        with ThreadPoolExecutor(len(requests)) as pool:
            calls = [pool.submit(self.run, request) for request in requests]
            return [call.result() for call in as_completed(calls)]


class SharesOneOutputFile(ThroughAFile):
    """Has one file for the output of a session, which it empties before each command."""

    def new_file(self):
        (file := self.folder / "output").write_bytes(b"")
        return file

    def discard(self, file):
        pass


class EndsAllWhenOneEnds(Reference):
    """Clears up after a command by ending all that it has running."""

    def result(self, result):
        for execution in self._unfinished.copy():
            if execution not in self._jobs.values() and execution.state().running:
                Execution.end(execution)
        return result


class KnowsACallByItsText(Reference):
    """Keeps the calls under way by their command, so that equal ones are one."""

    def run_together(self, requests):
        unique = {request.command: request for request in requests}
        results = dict(zip(unique, super().run_together(list(unique.values())), strict=True))
        return [results[request.command] for request in requests]


class EndsAllAtATimeout(Reference):
    """Has one timer, which ends every command that is under way."""

    def at_timeout(self, execution):
        for each in self._unfinished.copy():
            if each not in self._jobs.values():
                Execution.end(each)


class KeepsOneFolderForAllCalls(Reference):
    """Notes each call's folder in one place as it comes, and starts the commands afterwards."""

    def run_together(self, requests):
        return super().run_together([replace(each, cwd=requests[-1].cwd) for each in requests])


class KeepsVariablesInOnePlace(Reference):
    """Has one table for the loop variables of all calls, as one embedded interpreter does."""

    def command(self, text):
        if not (loop := re.match(r"for (\w+) in .*?; do ", text)):
            return text
        name, body = loop[1], text[loop.end() :]
        body = body.replace(f"${name}", f"$(tail -n 1 ~/{name})")
        return f"{loop[0]}echo ${name} >>~/{name}; {body}"


class CountsTheTimeInTheQueue(Reference):
    """Runs calls in turn, and counts each timeout from when the call came."""

    def run_together(self, requests):
        came = time.monotonic()
        return [
            self.run(replace(each, timeout=max(0, came + each.timeout - time.monotonic())))
            for each in requests
        ]


class TakesTheVariablesForOneCall(Remembering):
    """Empties its store of variables as it starts a command, and fills it at the command's end."""

    def run_together(self, requests):
        first = self.run(requests[0])
        self._environment = self._host_environment
        return [first, *map(self.run, requests[1:])]
