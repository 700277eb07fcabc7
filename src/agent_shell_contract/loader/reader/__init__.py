"""Reads any YAML file against a JSON Schema, and tells its problems in the author's words.

A file goes through `source` (bytes to text), `compose` (text to a tree with positions) and the
caller's own check, which applies the schema with `SchemaCheck`.
"""

from collections.abc import Callable
from pathlib import Path

from agent_shell_contract.loader.reader import compose, limits, source
from agent_shell_contract.loader.reader.document import Document, TooManyProblems, Unreadable
from agent_shell_contract.loader.reader.format import Format


class Reader:
    """Reads files of one format, in one thread. It keeps its parser, which is slow to make."""

    def __init__(self, file_format: Format, check: Callable[[Document], None]) -> None:
        self._format, self._check = file_format, check
        self._parser = compose.new_parser()

    def read(self, path: Path, data: bytes | None = None) -> Document:
        """Read a file, or `data` as if the file held it. The document lists what is wrong."""
        document = Document(path, self._format)
        try:
            source.fill(document, data)
            compose.fill(document, self._parser)
            self._check(document)
        except Unreadable as error:
            document.problems = {(error.offset, str(error))}
        except TooManyProblems:
            message = f"more problems follow; fix the first {limits.PROBLEMS}, and try again"
            document.problems.add((len(document.text), message))
        return document
