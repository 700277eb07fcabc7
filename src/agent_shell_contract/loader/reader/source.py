"""From a file's bytes, however an editor saved them, to text with LF line ends."""

import json
import re

from agent_shell_contract.loader.reader import limits
from agent_shell_contract.loader.reader.document import Document, Unreadable

_FORBIDDEN = "\0-\x08\x0b-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff"
# YAML allows these, but the parser turns them into something else.
_RARE_BREAKS = "\x85\u2028\u2029"


def fill(document: Document, data: bytes | None) -> None:
    """Give a document the text of `data`, or else of its file."""
    limit = limits.FILE_BYTES * document.format.scale
    try:
        if data is None:
            with open(document.path, "rb") as file:
                data = file.read(limit + 1)
        if len(data) > limit:
            fix = document.format.fix("size", "shorten it")
            raise Unreadable(f"this file is larger than the limit of {limit >> 20} MiB; {fix}")
        _keep(document, data.decode(json.detect_encoding(data)))
    except OSError as error:
        raise Unreadable(f"cannot read this file: {error.strerror}") from None
    except UnicodeDecodeError as error:
        _keep(document, error.object[: error.start].decode(error.encoding))
        guess = " (it may be Latin-1 or Windows-1252)" if error.encoding == "utf-8" else ""
        raise Unreadable(
            f"byte 0x{error.object[error.start]:02X} is not valid {error.encoding.upper()}{guess}; "
            "save the file with the encoding UTF-8",
            len(document.text),
        ) from None
    refused = _FORBIDDEN + (_RARE_BREAKS if document.format.exact else "")
    if found := re.search(f"[{refused}]", document.text):
        code = f"{ord(found[0]):04X}"
        raise Unreadable(
            f"the control character U+{code} cannot stand in a YAML file; "
            f'remove it, or write it inside double quotes as "\\u{code}"',
            found.start(),
        )


def _keep(document: Document, text: str) -> None:
    document.newline = "\r\n" if "\r\n" in text else "\n"
    document.text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
