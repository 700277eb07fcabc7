import contextlib
import subprocess
import time

import psutil
from support.command import ASC, environment, write_fixture


def test_a_gigabyte_of_output_leaves_asc_and_the_reference_small(tmp_path):
    body = """
        steps:
          - run: ${{ probe }} out first flood out 1G out last
            timeout: 600
            expect:
              truncated: true
              stdout: {contains: [FIRST, LAST]}
    """
    peaks = {}
    with subprocess.Popen([*ASC, "run", write_fixture(tmp_path, body)], env=environment()) as run:
        while run.poll() is None:
            with contextlib.suppress(psutil.Error):
                for process in (psutil.Process(run.pid), *psutil.Process(run.pid).children()):
                    peaks[process.pid] = max(peaks.get(process.pid, 0), process.memory_info().rss)
            time.sleep(0.02)
    assert run.returncode == 0
    assert len(peaks) >= 2
    assert max(peaks.values()) < 150 << 20
