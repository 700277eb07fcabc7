"""What a run is asked to do. The command line and the Python API both fill this in."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from agent_shell_contract.catalog import DEFAULT
from agent_shell_contract.errors import UsageError

#: Fixtures mostly wait, so this is well above the number of cores.
DEFAULT_JOBS = 16


@dataclass(frozen=True, kw_only=True)
class Options:
    paths: tuple[str, ...] = ()
    adapter: str | None = None
    adapter_command: str | None = None
    adapter_options: Mapping[str, str] = field(default_factory=dict)
    shell: str | None = None
    fixtures: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    level: str | None = None
    #: A JSON report, from which `rerun.narrowed` fills in `failed_ids`, and `paths` if need be.
    failed_in: str | None = None
    failed_ids: frozenset[str] | None = None
    jobs: int = DEFAULT_JOBS
    repeat: int = 1
    time_scale: float = 1
    keep: bool = False
    #: Slips that the caller has noticed in what it was given.
    warnings: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.adapter is not None and self.adapter_command is not None:
            raise UsageError("give either --adapter or --adapter-command, not both")
        if self.level not in (None, "must", "should"):
            raise UsageError(f"--level {self.level!r} is neither must nor should")
        for flag, count in (("--jobs", self.jobs), ("--repeat", self.repeat)):
            if not (isinstance(count, int) and 1 <= count <= 99999):
                raise UsageError(f"{flag} {count!r} is not a whole number from 1 to 99999")
        if not (isinstance(self.time_scale, int | float) and 0.01 <= self.time_scale <= 1000):
            raise UsageError(f"--time-scale {self.time_scale!r} is not a number from 0.01 to 1000")

    @property
    def adapter_name(self) -> str:
        return DEFAULT if self.adapter is None else self.adapter

    def flags(self) -> tuple[str, ...]:
        """The flags of `asc run` that it takes to see a verdict of this run again."""
        flags = ["--adapter", self.adapter_name]
        if self.adapter_command:
            flags = ["--adapter-command", self.adapter_command]
        for key, value in self.adapter_options.items():
            flags += ["--adapter-option", f"{key}={value}"]
        if self.shell:
            flags += ["--shell", self.shell]
        if self.time_scale != 1:
            flags += ["--time-scale", f"{self.time_scale:g}"]
        return tuple(flags)
