"""The process in which `api.run` has the engine run.

It reads one request, and writes the events of `api.events`, or an error, all as pickles.
Anything more on its input, or the end of it, interrupts the run.
"""

import _thread
import os
import pickle
import sys
import threading
from dataclasses import replace

from agent_shell_contract.baseline import Baseline
from agent_shell_contract.processes.interruption import Interruption
from agent_shell_contract.records.results import Report, Result
from agent_shell_contract.reports.privacy import Privacy
from agent_shell_contract.suite import engine
from agent_shell_contract.suite.api import Begun


def main() -> None:
    arguments = pickle.load(sys.stdin.buffer)
    privacy = Privacy.of_host(arguments.options.flags())

    def begin(report: Report) -> None:
        nonlocal privacy
        privacy = Privacy.of_run(report)
        _send(Begun(privacy.report(report)))

    def redacted(result: Result) -> Result:
        return replace(privacy.result(result), file=result.file)  # The caller may open it.

    with Interruption() as interruption:
        threading.Thread(target=_interrupt_on_input, daemon=True).start()
        try:
            baseline = None if arguments.baseline is None else Baseline.read(arguments.baseline)
            outcome = engine.run(
                arguments.options, baseline, interruption, begin, lambda r: _send(redacted(r))
            )
            # A signal to this process is not the caller's Ctrl-C: it gets the partial report.
            if isinstance(outcome.error, Exception):
                raise outcome.error
        except Exception as error:
            error.args = privacy.secrets_only.record(error.args)
            _send(error)
        else:
            heading = privacy.report(replace(outcome.report, results=()))
            _send(replace(heading, results=tuple(map(redacted, outcome.report.results))))


def _interrupt_on_input() -> None:
    os.read(0, 1)
    _thread.interrupt_main()


def _send(message: object) -> None:
    sys.stdout.buffer.write(pickle.dumps(message))
    sys.stdout.buffer.flush()
