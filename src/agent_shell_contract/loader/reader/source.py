"""From a file's bytes, however an editor saved them, to text with LF line ends."""

import codecs
import re
from pathlib import Path

from agent_shell_contract.loader.reader import limits
from agent_shell_contract.loader.reader.document import Unreadable

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# What YAML forbids, and the three rare line breaks that the parser would turn into something else.
_UNWRITABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")


def read(path: Path) -> str:
    try:
        with open(path, "rb") as file:
            # Asking for the whole limit at once would allocate it for every small file.
            data = file.read(1 << 14)
            if len(data) == 1 << 14:
                data += file.read(limits.FILE_BYTES)
    except OSError as error:
        raise Unreadable(f"cannot read this file: {error.strerror}") from None
    if len(data) > limits.FILE_BYTES:
        raise Unreadable(
            f"this file is larger than the limit of {limits.FILE_BYTES >> 20} MiB; "
            "generate long text with 'values'"
        )
    return decode(data)


def decode(data: bytes) -> str:
    encoding = _encoding(data)
    try:
        text = _tidy(data.decode(encoding))
    except UnicodeDecodeError as error:
        before = _tidy(data[: error.start].decode(encoding))
        guess = " (it may be Latin-1 or Windows-1252)" if encoding == "utf-8" else ""
        raise Unreadable(
            f"byte 0x{data[error.start]:02X} is not valid {encoding.upper()}{guess}; "
            "save the file with the encoding UTF-8",
            before,
            len(before),
        ) from None
    if found := _UNWRITABLE.search(text):
        code = f"{ord(found[0]):04X}"
        raise Unreadable(
            f"the control character U+{code} cannot stand in a YAML file; "
            f'remove it, or write it inside double quotes as "\\u{code}"',
            text,
            found.start(),
        )
    return text


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # With no mark, YAML goes by the zero bytes of the first characters, which are ASCII.
    zeros = tuple(byte == 0 for byte in data[:4])
    wide = {(False, True, False, True): "utf-16-le", (True, False, True, False): "utf-16-be"}
    return next((name for pattern, name in wide.items() if pattern == zeros), "utf-8")


def _tidy(text: str) -> str:
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
