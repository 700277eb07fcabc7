"""A runner that has each command write to a file in the temporary folder, and reads that."""

import os
import shlex
import tempfile
from dataclasses import replace
from pathlib import Path

from agent_shell_contract.protocol import Feature, Refused
from faults.sound.references import Reference


class ThroughAFile(Reference):
    claims = (Feature.MERGED_STREAMS,)
    disclaims = (Feature.BACKGROUND, Feature.INPUT, Feature.PTY)

    def open(self, request):
        self.folder = Path(tempfile.mkdtemp())
        return super().open(request)

    def new_file(self):
        self.folder.mkdir(exist_ok=True)
        descriptor, name = tempfile.mkstemp(dir=self.folder)
        os.close(descriptor)
        return Path(name)

    def wrapped(self, text, file):
        return f"{{ {text}\n}} >>{shlex.quote(str(file))} 2>&1"

    def check_room(self):
        if not os.statvfs(tempfile.gettempdir()).f_bavail:
            raise Refused("there is no space for the output")

    def run(self, request):
        try:
            self.check_room()
            file = self.new_file()
            result = super().run(replace(request, command=self.wrapped(request.command, file)))
            text = file.read_text("utf-8", "replace")
            self.discard(file)
        except OSError as error:
            raise Refused(str(error)) from error
        return replace(result, stdout=text + result.stderr, stderr="")

    def discard(self, file):
        file.unlink()
