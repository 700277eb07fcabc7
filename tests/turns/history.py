"""What a clone knows of its commit, with no remote and no state of its own."""

import subprocess
from dataclasses import dataclass
from functools import cache

from support.command import ROOT

RECENT_COMMITS = 20


@dataclass(frozen=True)
class Commit:
    #: One more than its parent's.
    number: int
    #: The paths that it and the commits just before it changed, the newest first.
    changed: tuple[str, ...] = ()

    def by_change(self, about):
        """Given what paths each thing is about, list those that have changed, the newest first."""
        found = (
            key for path in self.changed for key in about if path.startswith(tuple(about[key]))
        )
        return list(dict.fromkeys(found))


@cache
def head(folder=ROOT):
    def git(*words):
        return subprocess.check_output(["git", *words], cwd=folder, encoding="utf-8").splitlines()

    # A shallow clone cannot count, and its oldest commit seems to have changed every file.
    if git("rev-parse", "--is-shallow-repository") == ["true"]:
        return Commit(int(git("rev-parse", "HEAD")[0][:8], 16))
    changed = git("log", f"-{RECENT_COMMITS}", "--no-merges", "--name-only", "--format=")
    return Commit(int(git("rev-list", "--count", "HEAD")[0]), tuple(dict.fromkeys(changed)))
