"""Mistakes in looking after one persistent shell."""

from agent_shell_contract.runners.reference import persistent_shell
from agent_shell_contract.runners.reference.persistent_shell import PtyReference, shell
from faults.sound.references import patch


class _KnowsHowItBegan(PtyReference):
    def open(self, request):
        pid = super().open(request)
        self.at_first = self._surroundings
        return pid


class RestartsFromScratch(_KnowsHowItBegan):
    """Replaces its shell after a timeout with one that knows nothing of the old."""

    def run(self, request):
        result = super().run(request)
        if result.timed_out:
            self._surroundings = self.at_first
        return result


class NeverClearsItsBuffer(PtyReference):
    """Keeps one buffer for the terminal, and does not empty it between commands."""

    def hello(self):
        patch(shell._Screen, "clear", lambda screen: None)
        return super().hello()


class LeavesThePagerOn(PtyReference):
    """Gives commands a terminal, and does not tell git to skip its pager."""

    def hello(self):
        patch(persistent_shell, "_UNATTENDED", {"GIT_EDITOR": "false"})
        return super().hello()


class LeavesTheEditorOn(PtyReference):
    """Turns off the pager, and forgets the editor."""

    def hello(self):
        patch(persistent_shell, "_UNATTENDED", {"PAGER": "cat", "GIT_PAGER": "cat"})
        return super().hello()


class EndsTheWholeSessionAtATimeout(PtyReference):
    """Clears up after a timeout by ending everything on its terminal."""

    def run(self, request):
        result = super().run(request)
        if result.timed_out:
            self._shells.pop().close()
        return result


class JobsStartFromScratch(_KnowsHowItBegan):
    """Starts a job as the session began, whatever its shell has done since."""

    def start(self, request):
        now, self._surroundings = self._surroundings, self.at_first
        try:
            return super().start(request)
        finally:
            self._surroundings = now
