"""The whole suite on the reference, in the shell of Windows."""

import pytest
from support import needs
from support.command import results
from support.references import verdicts_of
from support.shells import WINDOWS, unexpected

pytestmark = pytest.mark.skipif(WINDOWS, reason="there PowerShell is the default shell")


def ids(seen, status):
    return {id for id, result in seen.items() if result["status"] == status}


@pytest.mark.alone
@pytest.mark.heavy(seconds=150)
def test_the_suite_passes_in_powershell():
    # PowerShell needs half a second of a core to start, and many fixtures time out after one.
    seen = results("--shell", needs.program("pwsh"), "--time-scale", 2, "--jobs", 4, timeout=1200)
    assert unexpected(seen) == []
    in_reach = [id for id, said in verdicts_of("subprocess-reference").items() if said == "pass"]
    assert len(ids(seen, "pass")) >= 0.8 * len(in_reach)
    assert "no command for pwsh" in seen["signal-sigpipe-default"]["message"]
