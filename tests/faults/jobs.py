"""Mistakes with background jobs, and with what a command leaves running."""

import signal
from dataclasses import replace

from agent_shell_contract.protocol import Feature, JobState
from agent_shell_contract.runners.reference.capture import Capture
from agent_shell_contract.runners.reference.execution import end_all
from faults.sound.references import Reference, patch, pid_of, signal_group


class EndsStraysWithoutSayingSo(Reference):
    """Declares that strays live on, and ends each command's tree when it returns."""

    def result(self, result):
        end_all([one for one in self._unfinished if one not in self._jobs.values()])
        return result


class HangsUpOnStrays(Reference):
    """Declares that it ends strays, and does it with a SIGHUP, which `nohup` ignores."""

    claims = (Feature.ENDS_STRAYS,)
    disclaims = (Feature.KEEPS_STRAYS,)

    def result(self, result):
        for execution in self._unfinished:
            signal_group(pid_of(execution), signal.SIGHUP)
        return result


class JobRunsUntilItsOutputEnds(Reference):
    """Takes a job for running as long as its pipes are open."""

    def poll(self, job):
        state = super().poll(job)
        is_open = not all(capture.finished.is_set() for capture in self._job(job)._captures)
        return replace(state, running=True, exit_code=None) if is_open else state


class OneLogForAllJobs(Reference):
    """Appends the output of every job to the same log."""

    def poll(self, job):
        log = "".join(execution.state().stdout for execution in self._jobs.values())
        return replace(super().poll(job), stdout=log)


class JobOutputOnlyAtTheEnd(Reference):
    """Collects a job's output with `communicate`, so that a poll has none before the end."""

    def poll(self, job):
        state = super().poll(job)
        return replace(state, stdout="", stderr="") if state.running else state


class PollConsumesTheOutput(Reference):
    """Empties a job's buffer at each poll, once both streams have begun."""

    shown = 0

    def poll(self, job):
        state = super().poll(job)
        new = state.stdout[self.shown :]
        # A poll may fall between the first words on stdout and those on stderr. Emptying the buffer
        # then would make the step that fails a matter of chance.
        if state.stderr:
            self.shown = len(state.stdout)
        return replace(state, stdout=new)


class ReadsOnlyWhenPolled(Reference):
    """Has no reader for a job's pipes between polls."""

    def start(self, request):
        pump = Capture._pump
        patch(Capture, "_pump", lambda capture: None)
        try:
            return super().start(request)
        finally:
            patch(Capture, "_pump", pump)


class ForgetsFinishedJobs(Reference):
    """Takes a job off its table as soon as it exits."""

    def poll(self, job):
        self._jobs = {name: one for name, one in self._jobs.items() if not one.wait(0)}
        return super().poll(job)


class StopDropsTheOutput(Reference):
    """Throws a job's log away when it stops the job."""

    def stop(self, job):
        state = super().stop(job)
        return JobState(state.running, "", "", state.exit_code, signal=state.signal)


class InterruptsJobsForTheNextCommand(Reference):
    """Sends Ctrl-C to whatever still runs, to get a prompt for the next command."""

    def run(self, request):
        for execution in self._jobs.values():
            signal_group(pid_of(execution), signal.SIGINT)
        return super().run(request)


class CloseLeavesJobs(Reference):
    """Ends a session by dropping its table of jobs."""

    def close(self):
        self._jobs.clear()


class CloseEndsOnlyTheLastJob(Reference):
    """Remembers one process to end with the session."""

    def close(self):
        end_all(self._unfinished[-1:])


class CloseEndsOnlyJobs(Reference):
    """Ends its listed jobs with the session, but not what commands left running."""

    def close(self):
        end_all(list(self._jobs.values()))


class EndsJobsThatShouldLast(Reference):
    """Declares that jobs outlive the session, and ends them with it."""

    claims = (Feature.LASTING_JOBS,)


class NumbersJobsByTheirCount(Reference):
    """Makes a handle from the number of jobs that it has, and forgets those that it stops."""

    def stop(self, job):
        state = super().stop(job)
        del self._jobs[job]
        return state


class JobLogStopsAtItsCap(Reference):
    """Stops adding to a job's log once it is full."""

    def poll(self, job):
        state = super().poll(job)
        return replace(state, stdout=state.stdout[:100_000]) if state.truncated else state


class CloseNeverForces(Reference):
    """Sends each job SIGTERM at the end of the session, and does not look back."""

    def close(self):
        for execution in self._unfinished:
            signal_group(pid_of(execution), signal.SIGTERM)


class NotesAJobOnlyAfterAWait(Reference):
    """Enters a job in its table only if it still runs after a while."""

    def start(self, request):
        job = super().start(request)
        if self._jobs[job].wait(2):
            del self._jobs[job]
        return job


class JobEndsWithItsOutput(Reference):
    """Takes a job for ended, with success, once its pipes have closed."""

    def poll(self, job):
        state = super().poll(job)
        closed = all(capture.finished.is_set() for capture in self._job(job)._captures)
        return replace(state, running=False, exit_code=state.exit_code or 0) if closed else state


class JobEndsAtAPrompt(Reference):
    """Takes a job for ended when its output ends like a shell's prompt."""

    def poll(self, job):
        state = super().poll(job)
        return replace(state, running=False) if state.stdout.endswith("$ ") else state


class EndsAJobBeforeItsOutputIsRead(Reference):
    """Stays a line behind a job's output, so the end is told one poll before the last line."""

    end_told = False

    def poll(self, job):
        state = super().poll(job)
        if self.end_told:
            return state
        self.end_told = not state.running
        return replace(state, stdout="".join(state.stdout.splitlines(keepends=True)[:-1]))


class LogsOnlyTheLastCommand(Reference):
    """Adds the redirection to a job's log to the end of its text."""

    def start(self, request):
        return super().start(
            replace(request, command=f"exec 8>&1 >/dev/null; {request.command} >&8")
        )


class ShowsOnlyWholeLinesOfAJob(Reference):
    """Reads a running job's output line by line."""

    def poll(self, job):
        state = super().poll(job)
        return replace(state, stdout=state.stdout.rpartition("\n")[0]) if state.running else state
