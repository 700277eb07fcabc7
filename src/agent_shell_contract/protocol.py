"""The records, features and errors of the adapter protocol. ADAPTERS.md describes the wire."""

import re
import signal
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

PROTOCOL_VERSION = 1
SENTINEL = "ASC_HOST_SENTINEL"
MAX_STARTUP_SECONDS = 10
#: The attribute in which a function may list its features.
FUNCTION_FEATURES = "asc_features"
#: The request that tells a function's worker, and no other, that the function has no timeout.
NO_TIMEOUT = "no_timeout"


class Feature(StrEnum):
    SHELL = "shell"
    BACKGROUND = "background"
    INPUT = "input"
    PTY = "pty"
    STDIN = "stdin"
    CWD = "cwd"
    ENV = "env"
    CANCEL = "cancel"
    PARALLEL = "parallel"
    CLEAN_ENV = "clean-env"
    STICKY_CWD = "sticky-cwd"
    STICKY_ENV = "sticky-env"
    TTY = "tty"
    JOB_TTY = "job-tty"
    MERGED_STREAMS = "merged-streams"
    INPUT_NEEDS_PTY = "input-needs-pty"
    STOP_NEEDS_PTY = "stop-needs-pty"
    IDLE_TIMEOUT = "idle-timeout"
    SOFT_TIMEOUT = "soft-timeout"
    PROCESS = "process"
    SILENT_CANCEL = "silent-cancel"
    LASTING_JOBS = "lasting-jobs"
    NO_EXIT_CODE = "no-exit-code"
    FAILURE_ONLY = "failure-only"
    SESSION_TIMEOUT = "session-timeout"
    FIXED_TIMEOUT = "fixed-timeout"
    CLIENT_TIMEOUT = "client-timeout"
    OPEN_STDIN = "open-stdin"
    KEEPS_ALIASES = "keeps-aliases"
    TOOL_CALLS = "tool-calls"
    JOB_NOTICES = "job-notices"
    NOTICES_IN_TURN = "notices-in-turn"
    NOTICES_AFTER_POLL = "notices-after-poll"
    READS_STARTUP = "reads-startup"
    STOPS_BY_KILL = "stops-by-kill"
    CONTAINER = "container"
    KEPT_CONTAINER = "kept-container"
    LASTING_CONTAINER = "lasting-container"
    REMOTE = "remote"
    # Each of these two traits has a feature for either answer, so that an adapter may declare
    # neither, and leave it to be observed.
    INHERITS_ENV = "inherits-env"
    FILTERS_ENV = "filters-env"
    KEEPS_STRAYS = "keeps-strays"
    ENDS_STRAYS = "ends-strays"


MEANINGS: Mapping[Feature, str] = {
    Feature.SHELL: "runs the shell that `open` names",
    Feature.BACKGROUND: "has `start`, `poll` and `stop`",
    Feature.INPUT: "has `send`",
    Feature.PTY: "gives a command a terminal on request",
    Feature.STDIN: "takes input for one command",
    Feature.CWD: "takes a folder for one command",
    Feature.ENV: "takes more variables for one command",
    Feature.CANCEL: "can be interrupted by its user",
    Feature.PARALLEL: "has `run_together`: it takes calls at once, and may run them in turn",
    Feature.CLEAN_ENV: "takes a whole environment at `open`",
    Feature.STICKY_CWD: "keeps `cd` for later commands",
    Feature.STICKY_ENV: "keeps `export` for later commands",
    Feature.TTY: "gives every command a terminal",
    Feature.JOB_TTY: "gives every job a terminal, so that a job has one stream",
    Feature.MERGED_STREAMS: "does not tell stdout from stderr",
    Feature.INPUT_NEEDS_PTY: "takes input only on a terminal, so `asc` asks for one before `send`",
    Feature.STOP_NEEDS_PTY: "can stop a command only on a terminal, so `asc` asks for one first",
    Feature.IDLE_TIMEOUT: "counts its timeout from the last output",
    Feature.SOFT_TIMEOUT: "does not kill at its timeout, so the adapter asks it to stop",
    Feature.PROCESS: "is a program with a process of its own, whose `pid` is the result of `open`",
    Feature.SILENT_CANCEL: "gives no answer to a cancelled call, as MCP has it",
    Feature.LASTING_JOBS: "keeps its jobs running after `close`, for a later session to stop",
    Feature.NO_EXIT_CODE: "never tells how a command ended",
    Feature.FAILURE_ONLY: "tells failure from success, with no number; the adapter reports 1",
    Feature.SESSION_TIMEOUT: "has one timeout for a whole session, which `open` gives it",
    Feature.FIXED_TIMEOUT: "always times out after `min_timeout` seconds, whatever is asked",
    Feature.CLIENT_TIMEOUT: "leaves the timeout to its client, whose cancel MCP lets it ignore",
    Feature.OPEN_STDIN: "leaves a command's input open, so that the model can type into it later",
    Feature.KEEPS_ALIASES: "loads the user's aliases and functions",
    Feature.TOOL_CALLS: "takes its command as a named argument of a tool call",
    Feature.JOB_NOTICES: "has `listen`: it promises to tell the model when a job has ended",
    Feature.NOTICES_IN_TURN: "promises a notice with a later result, and no new turn for it",
    Feature.NOTICES_AFTER_POLL: "tells the model of a job's end even if a poll has shown it",
    Feature.READS_STARTUP: "reads some of the user's shell start-up files",
    Feature.STOPS_BY_KILL: "has no call that stops a job, so the adapter runs `kill`",
    Feature.CONTAINER: "runs commands in a container, which has the `mounts` of `open`",
    Feature.KEPT_CONTAINER: "keeps a container running between commands",
    Feature.LASTING_CONTAINER: "leaves its container after `close`, for a later session",
    Feature.REMOTE: "runs commands on another host, which shares `asc`'s temporary directory",
    Feature.INHERITS_ENV: "passes the variables that it was launched with on to commands",
    Feature.FILTERS_ENV: "passes only a known few of the variables that it was launched with",
    Feature.KEEPS_STRAYS: "lets a `nohup … &` job live on when its command returns",
    Feature.ENDS_STRAYS: "ends a `nohup … &` job when its command returns",
}
#: With either, commands do not run where the adapter does.
ELSEWHERE = frozenset({Feature.CONTAINER, Feature.REMOTE})
#: Features of which no runner has both.
EXCLUSIVE = (
    (Feature.INHERITS_ENV, Feature.FILTERS_ENV),
    (Feature.KEEPS_STRAYS, Feature.ENDS_STRAYS),
    (Feature.NO_EXIT_CODE, Feature.FAILURE_ONLY),
)


class Layer(StrEnum):
    """The part of a product that an adapter drives, and so what its verdicts are about."""

    MODEL = "model"
    API = "api"
    LIBRARY = "library"
    REFERENCE = "reference"


class Observe(StrEnum):
    """What `asc` is to find out by trial commands, for an adapter that wraps a mere function."""

    SHELL = "shell"
    SHELL_AND_FEATURES = "shell-and-features"


class Language(StrEnum):
    """What a runner is written in, where `asc` has advice for that."""

    PYTHON = "python"
    JAVASCRIPT = "javascript"


class Malformed(StrEnum):
    """What is wrong, in a tool call, with the argument that holds the command."""

    MISSING = "missing"
    MISNAMED = "misnamed"
    MISTYPED = "mistyped"


def why_forbidden(command: str, forbids: Mapping[str, str] | None) -> str | None:
    return next((why for each, why in (forbids or {}).items() if re.search(each, command)), None)


def signal_name(number: int) -> str:
    """Name a signal as results do. One that has no name here is `SIG` and its number."""
    return next((known.name for known in signal.Signals if known == number), f"SIG{number}")


@dataclass(frozen=True)
class Hello:
    """What an adapter says about itself and its runner."""

    name: str
    version: str
    runner: str
    features: frozenset[str]
    shell: str | None = None
    startup_seconds: float = 0
    max_jobs: int | None = None
    #: Feature → why the product has none, for the message of an `unsupported` result.
    lacks: Mapping[str, str] | None = None
    layer: Layer | None = None
    #: A few words on the launch mode, and on each setting that is not the default.
    mode: str | None = None
    #: The shortest timeout that the runner honours.
    min_timeout: float | None = None
    #: Feature → why the adapter cannot reach it, although the product has it.
    unreached: Mapping[str, str] | None = None
    #: The product's name with no version, the same from every adapter that drives it.
    product: str | None = None
    #: Regular expression → why the product's policy gives no answer to a command that has it.
    forbids: Mapping[str, str] | None = None
    observe: Observe | None = None
    #: If one launch of the runner can serve many sessions: the paths under HOME that it writes.
    reuse: Sequence[str] | None = None
    #: With `tool-calls`, the name of the argument that holds the command.
    command_argument: str | None = None
    #: A `Language`, or any other name.
    language: str | None = None


@dataclass(frozen=True)
class OpenRequest:
    cwd: str
    shell: str
    env: Mapping[str, str] | None = None
    #: With `session-timeout`, the timeout of every `run` of the session.
    timeout: float | None = None
    #: Directories beside `cwd` in which a sandbox is to let commands write.
    writable: Sequence[str] | None = None
    #: Whether to use the launch of the last such session, and to leave it running at `close`.
    reuse: bool = False
    #: With `container`, the directories to mount, writable and each at its own path.
    mounts: Sequence[str] | None = None
    #: With `container`, as NAME=VALUE: a label for what it starts without those mounts.
    label: str | None = None


@dataclass(frozen=True)
class RunRequest:
    command: str
    timeout: float
    cwd: str | None = None
    env: Mapping[str, str] | None = None
    stdin: str | None = None
    pty: bool = False
    cancel_after: float | None = None
    #: A `Malformed`. The result's `stdout` is then all that the model is told.
    malformed: str | None = None


@dataclass(frozen=True)
class StartRequest:
    command: str
    cwd: str | None = None
    env: Mapping[str, str] | None = None
    pty: bool = False


@dataclass(frozen=True)
class CommandResult:
    """The answer to `run`. `signal` is a name such as `SIGKILL`."""

    stdout: str
    stderr: str
    exit_code: int | None
    timed_out: bool = False
    truncated: bool = False
    signal: str | None = None
    #: The runner's own answer before parsing. Two answers that differ only in it are equal.
    raw: str | None = field(default=None, compare=False)


@dataclass(frozen=True)
class JobState:
    """The answer to `poll` and `stop`, with all output so far."""

    running: bool
    stdout: str
    stderr: str
    exit_code: int | None
    truncated: bool = False
    signal: str | None = None
    raw: str | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Notice:
    """What a runner has told the model, unasked, of a job's end."""

    text: str
    exit_code: int | None = None


class Refused(Exception):
    """The runner raised or refused. The message is the runner's own."""

    code = 1


class Crashed(Exception):
    """The runner died. Unlike a refusal, which shares its code, no fixture allows this."""

    code = 1


class Unavailable(Exception):
    """The runner is missing or its API has changed. The message says what to do about it."""

    code = 2
