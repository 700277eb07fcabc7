"""What a run is asked to do, beside which runner it is about."""

from dataclasses import dataclass

from agent_shell_contract.errors import UsageError
from agent_shell_contract.records.options import RunnerOptions

#: Fixtures mostly wait, so this is well above the number of cores.
DEFAULT_JOBS = 16


@dataclass(frozen=True, kw_only=True)
class Options(RunnerOptions):
    paths: tuple[str, ...] = ()
    fixtures: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    level: str | None = None
    #: A JSON report, from which `rerun.narrowed` fills in `failed_ids`, and `paths` if need be.
    failed_in: str | None = None
    failed_ids: frozenset[str] | None = None
    jobs: int = DEFAULT_JOBS
    repeat: int = 1
    keep: bool = False
    reuse: bool = True
    #: The ids of all chosen fixtures, for a caller that waits for each in turn.
    order: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.level not in (None, "must", "should"):
            raise UsageError(f"--level {self.level!r} is neither must nor should")
        for flag, count in (("--jobs", self.jobs), ("--repeat", self.repeat)):
            if not (isinstance(count, int) and 1 <= count <= 99999):
                raise UsageError(f"{flag} {count!r} is not a whole number from 1 to 99999")
