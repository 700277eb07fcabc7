"""Finds the secrets that a text gives away itself, by their shape or by the name before them.

Each expression begins with fixed characters, for which `re` can search quickly.
"""

import re
from collections.abc import Iterator

from agent_shell_contract.reports.privacy import names

#: Where something begins and ends in a text.
Span = tuple[int, int]

_VENDOR_KEY = re.compile(
    r"(?:sk-|[sr]k_(?:live|test)_|whsec_|gh[pousr]_|github_pat_|gl(?:pat|rt|dt|ptt)-|xox[a-z]-"
    r"|xapp-|AIza|ya29\.|GOCSPX-|hf_|npm_|pypi-AgE|gsk_|xai-|pplx-|r8_|tvly-|nvapi-|lsv2_|dckr_pat_"
    r"|do[opr]_v1_|shp(?:at|ss|ca)_|hv[sb]\.|lin_api_|ntn_|sbp_|tskey-|sntry[su]_|ATATT|SG\.(?=\S{22}\.)"
    r"|AGE-SECRET-KEY-)(?P<rest>[\w-]{8,}(?:\.[\w-]{16,})*)",
    re.ASCII,
)
_SHAPES = [
    re.compile(expression, re.ASCII)
    for expression in (
        r"(?P<secret>A[KS]IA[A-Z\d]{16})\b",
        r"(?P<secret>eyJ(?<![\w-]{3}-eyJ)[\w-]{10,4000}+\.[\w-]{2,}+(?:\.[\w-]+)*)",
        r"://[^\s/:@\"']{0,200}+:(?P<secret>[^\s/\"']{1,500})@[\w\[]",
        r"://[^\s/:@\"']{1,200}+:(?!\d+/)(?P<secret>[^\s@\"']{1,500}+)@\w",
        r"://(?P<secret>(?=[a-zA-Z_-]{0,60}\d)[\w-]{20,200}+):?@\w",
        r"hooks\.slack\.com/\w+/(?P<secret>[\w/]{20,})",
        r"/api/webhooks/\d+/(?P<secret>[\w-]{20,})",
        r"[?&](?:sig|X-Amz-Signature|X-Goog-Signature)=(?P<secret>[\w%+/=-]{16,})",
        r"curl [^\n|;]{0,300}?(?<= )(?:-u ?|--user[ =])[\"']?[^\s:]*+:(?P<secret>[^\s\"']+)",
        r"mysql\w{0,5} [^\n|;]{0,300}?(?<= )-p[\"']?(?P<secret>[^\s\"']+)",
        r"sshpass -p ?[\"']?(?P<secret>[^\s\"']+)",
        r"docker login [^\n|;]{0,300}?(?<= )-p [\"']?(?P<secret>[^\s\"']+)",
        r"login \S{1,200}+\s+password (?P<secret>\S+)",
    )
]

# The lines of a key, also in JSON, and with what `cat -n`, a diff or a comment puts before them.
_KEY_LINES = r"(?:(?:[^A-Za-z]|\\[nrt]){1,20}?(?:[A-Za-z\d+/=]{16,}+|[A-Za-z-]+: [\w,-]+))*"
_KEY_BEGINS = re.compile(
    rf"-----BEGIN [A-Z\d ]{{0,30}}PRIVATE KEY(?: BLOCK)?-----(?P<secret>{_KEY_LINES}"
    r"(?:[^-]{0,60}(?=-----END)|(?:\s|\\n)[A-Za-z\d+/=]+(?=\[?…|\Z))?)"
)
_KEY_ENDS = re.compile(r"-----END [A-Z\d ]{0,30}PRIVATE KEY")
# To be matched against the text backwards: the beginning of the key was cut off.
_LAST_KEY_LINES = re.compile(r"(?:\s|[nr]\\)*+(?:[A-Za-z\d+/=]+(?:\s|\\r?\\?)*+)+")
_LONGEST_KEY = 16_000

# These two are matched against the text in lower case.
_HEADER = re.compile(
    r"""authorization\\?["']?(?:: ?|=)\\?["']?[a-z]+ (?P<token>[\w.~+/=:-]{4,})"""
    r"""|bearer (?P<bearer>(?=[a-z.-]{0,40}[\d_])[\w.~+/=-]{8,}|[a-z]{20,})"""
    r"""|cookie: (?P<cookies>[\w.-]+=[^\r\n"'\\]+)"""
)
_COLOUR = r"(?:\x1b\[[\d;]*[mk])*+"
_NAME_AND_SIGN = re.compile(
    rf"""(?:{names.CUES})[\w-]{{0,40}}+(?P<close>{_COLOUR}(?:\\*["']\]?)?{_COLOUR})"""
    rf"""(?P<sign>=(?!=)|[ \t]*(?::=?|=>?)(?![:=])[ \t]*|,\s*|[ \t]+|>){_COLOUR}""",
    re.ASCII,
)
_NAME_BEGINS = re.compile(r"(?:\\[nrt]|\x1b\[[\d;]*[mK])?([\w-]*)\Z", re.ASCII)
_UNQUOTED = r"""(?:[^\s"'`\\<\x1b;&]|\\[^nrt"]|;(?!\w+=)|(?<!&)&(?!&|\w+=))"""
# The beginning of a bare value tells what it is. To read each to its end could take quadratic time.
_VALUE = re.compile(
    r"""\\"(?P<escaped>(?:[^"\\\n]++|\\\\\\"|\\[^"])*+)\\"|"(?P<double>(?:[^"\\\n]++|\\.)*+)"|"""
    rf"""\$?'(?P<single>[^'\n]*+)'|\\?["']?(?P<bare>{_UNQUOTED}{{1,80}}+)"""
)
_REST = re.compile(f"{_UNQUOTED}*+")
_PUNCTUATION = ";,.)}]"
_LINE_BEGINS = re.compile(r"""(?:\A|[\n{,]|\\n)[\s"'-]*\Z""")
_LINE_ENDS = re.compile(r"""[ \t]*(?:\Z|[\r\n#,}"]|\\[nr])""")
_PROSE = frozenset({"flag", "option", "argument", "must", "needs", "requires", "with", "instead"})

# What is left of a word on either side of a cut that was made before the text came here.
_AT_A_CUT = re.compile(r"…(?:\]|(?<!\[…))(?P<after>[\w+/=-]*)|\[…", re.ASCII)
_LAST_WORD = re.compile(r"[\w+/=-]*\Z", re.ASCII)
_AFTER_AN_ESCAPE = re.compile(r"(?:\\[nrt]|%[\dA-F]{2}|\x1b\[[\d;]*[A-Za-z])\Z")


def find(text: str) -> Iterator[Span]:
    # With one character for each, whatever `lower` would make of it.
    lower = text.encode("ascii", "replace").lower().decode()
    yield from _shapes(text)
    yield from _private_keys(text)
    yield from (found.span(found.lastgroup or 0) for found in _HEADER.finditer(lower))
    at = 0
    while found := _NAME_AND_SIGN.search(lower, at):
        if span := _named(text, found):
            yield span
        at = span[1] if span else found.end()
    yield from _halves(text)


def begins_word(text: str, at: int) -> bool:
    before = text[max(0, at - 20) : at]
    return not before[-1:].isalnum() or bool(_AFTER_AN_ESCAPE.search(before))


def _shapes(text: str) -> Iterator[Span]:
    for found in _VENDOR_KEY.finditer(text):
        # `npm_config_registry` and `sk-learn-examples` have words where a key has none.
        if begins_word(text, found.start()) and _is_key_like(found["rest"]):
            yield found.span()
    for shape in _SHAPES:
        for found in shape.finditer(text):
            if not names.is_reference(found["secret"]):
                yield found.span("secret")


def _is_key_like(text: str) -> bool:
    return names.looks_random(text) or bool(re.search(r"[A-Za-z\d]{20}|\d{8}|[a-z]{3}\d{3}", text))


def _private_keys(text: str) -> Iterator[Span]:
    for found in _KEY_BEGINS.finditer(text):
        yield _trimmed(text, *found.span("secret"))
    for found in _KEY_ENDS.finditer(text):
        end = found.start()
        before = text[max(0, end - _LONGEST_KEY) : end].rpartition("-----")[2]
        if (lines := _LAST_KEY_LINES.match(before[::-1])) and names.looks_random(lines[0]):
            yield _trimmed(text, end - lines.end(), end)


def _trimmed(text: str, start: int, end: int) -> Span:
    inner = text[start:end]
    return end - len(inner.lstrip()), start + len(inner.rstrip())


def _named(text: str, found: re.Match[str]) -> Span | None:
    """Find the value after a name and its sign, if it is a secret."""
    if not (given := _VALUE.match(text, found.end())):
        return None
    begins = _NAME_BEGINS.search(text, max(0, found.start() - 60), found.start("close"))
    assert begins and given.lastgroup
    name, sign, start = begins[1], found["sign"].strip(), given.start(given.lastgroup)
    value, before = given[given.lastgroup], text[max(0, begins.start(1) - 20) : begins.start(1)]
    if is_bare := given.lastgroup == "bare":
        value = value.rstrip(_PUNCTUATION)
    end = start + len(value)
    if name.startswith("-"):
        is_value = not (value.startswith("-") or value in _PROSE or value == name[2:].upper())
    elif sign == ">":
        is_value = before.endswith("<") and text.startswith("</", end)
    elif sign in ("", ","):  # As in "401 for key 9fQ2xLm7".
        is_value = not sign and names.looks_random(value) and len(value) >= 12
    elif is_bare and found["sign"] == ":":  # As in a header, and not as in `${TOKEN:+set}`.
        is_value = names.looks_random(value)
    elif is_bare and found["sign"] != "=":
        # Not as in `token = read(file)`, "unexpected token: then" or "PASS: test_login".
        alone = _LINE_BEGINS.search(before) and _LINE_ENDS.match(text, end)
        is_code = re.match(r"[A-Za-z_.]+[(\[]|[a-z_]+\.[a-z_]+$", value)
        is_value = not is_code and name != "PASS" and bool(alone or not value.isalpha())
    else:
        is_value = True
    if not is_value or names.is_reference(value) or not names.is_secret(name, value):
        return None
    if is_bare and (rest := _REST.match(text, start)):
        end = start + len(rest[0].rstrip(_PUNCTUATION))
    return start, end


def _halves(text: str) -> Iterator[Span]:
    for found in _AT_A_CUT.finditer(text):
        before = _LAST_WORD.search(text, max(0, found.start() - 200), found.start())
        assert before
        for start, end in (before.span(), found.span("after")):
            if names.looks_generated(text[start:end], 8):
                yield start, end
