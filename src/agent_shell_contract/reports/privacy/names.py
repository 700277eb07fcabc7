"""Tells from a name whether its value is a secret: that of a variable, a key or a flag."""

import functools
import itertools
import re

#: Each name of a secret has one of these in it.
CUES = "key|token|secret|pass|pw|auth|cred|cookie"

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_SECRET = re.compile(
    r"(token|secrets?|passw(or)?d|pass ?phrase|credentials?|cookie|authorization|[a-z]{2}[ h]pass"
    r"|[a-z] (pwd?|auth$|creds)|(api|access|secret|private|license|master|signing|encryption"
    r"|account|subscription) ?keys?)\b"
)
# These mean a secret at the end of a name in capitals. Elsewhere `key` and `pass` are anything.
_VAGUE = frozenset({"key", "pass", "pw", "pwd", "auth"})
# TOKEN_FILE says where a secret is, and PASSWORD_MIN_LENGTH what it is like.
_ABOUT = re.compile(
    r"\b(file|path|dir|sock|url|uri|endpoint|host|port|domain|name|user|username|type|method|mode"
    r"|provider|backend|helper|command|store|format|header|prefix|plugin|env|var|stdin|prompt|count"
    r"|length|size|limit|usage|budget|timeout|ttl|expiry|expires|at|enabled|required|error)s?$"
    r"|(?<!secret) id$|\bpub(lic)? key|^(old)?pwd$"
)
_NO_VALUE = re.compile(
    r"(?i:true|false|yes|no|on|off|null|none|nil|undefined|unset|required|optional|str|string"
    r"|enabled|disabled|bearer|basic|include|omit|same-origin)|.{0,3}|[\W_]+|[xX.]+|<.*>|\[.*\]"
)
_REFERENCE = re.compile(r"""['"]*(\$([{($]|env:|[A-Z_][A-Z\d_]*\b|[a-z_]+$)|%\w+%|\{\{|`)""")
_PATH = re.compile(r"(~|\.{0,2})/[\w./ -]*|[A-Za-z]:\\.*")
_URL = re.compile(r"[a-z][a-z\d+]*://")


def is_secret(name: str, value: str) -> bool:
    if not _could_be_secret(value):
        return False
    words = _words(name)
    # A runner's wrapper may pass on the working directory in hexadecimal.
    if _ABOUT.search(words) or (words.endswith("pwd") and value.startswith(b"/".hex())):
        return False
    if _SECRET.search(words):
        return True
    if name.isupper() and words.rpartition(" ")[2] in _VAGUE:
        return True
    return not _VAGUE.isdisjoint(words.split()) and looks_random(value)


def _could_be_secret(value: str) -> bool:
    """A URL is no secret as a whole, though its password is."""
    if _NO_VALUE.fullmatch(value) or _URL.match(value):
        return False
    return not _PATH.fullmatch(value) or looks_generated(value.replace("/", ""), 30)


def is_reference(value: str) -> bool:
    """Whether it only stands for a value, as `$TOKEN` does."""
    return bool(_REFERENCE.match(value))


def looks_random(text: str) -> bool:
    """Whether letters and digits take turns, as in a key or a hash, and not as in `utf8-sig`."""
    return len(text) >= 8 and len(re.findall(r"[A-Za-z]\d|\d[A-Za-z]", text)) >= 3


def looks_generated(text: str, shortest: int) -> bool:
    """Whether digits and both cases are mixed throughout, as in no hash, UUID or word."""
    if len(text) < shortest or not re.fullmatch(r"[\w+/=-]+", text, re.ASCII):
        return False
    kinds = [kind for kind, _ in itertools.groupby((c.isupper(), c.islower()) for c in text)]
    return len(set(kinds)) == 3 and len(kinds) >= len(text) / 2


@functools.lru_cache(maxsize=1024)
def _words(name: str) -> str:
    return " ".join(_WORD.findall(name)).lower()
