"""The process in which `api.run` has the engine run.

It reads one request, and writes the events of `api.events`, or an error, all as pickles.
Anything more on its input, or the end of it, interrupts the run.
"""

import _thread
import os
import pickle
import sys
import threading

from agent_shell_contract.baseline import Baseline
from agent_shell_contract.processes.interruption import Interruption
from agent_shell_contract.records.results import Report
from agent_shell_contract.reports.privacy import Privacy
from agent_shell_contract.suite import engine
from agent_shell_contract.suite.api import Begun


def main() -> None:
    arguments = pickle.load(sys.stdin.buffer)
    with Interruption() as interruption:
        threading.Thread(target=_interrupt_on_input, daemon=True).start()
        try:
            baseline = None if arguments.baseline is None else Baseline.read(arguments.baseline)
            outcome = engine.run(arguments.options, baseline, interruption, _begin, _send)
        except Exception as error:
            _send(error)
        else:
            report = Privacy.of_run(outcome.report).heading(outcome.report)
            # A signal to this process is not the caller's Ctrl-C: it gets the partial report.
            _send(outcome.error if isinstance(outcome.error, Exception) else report)


def _begin(report: Report) -> None:
    _send(Begun(Privacy.of_run(report).heading(report)))


def _interrupt_on_input() -> None:
    os.read(0, 1)
    _thread.interrupt_main()


def _send(message: object) -> None:
    sys.stdout.buffer.write(pickle.dumps(message))
    sys.stdout.buffer.flush()
