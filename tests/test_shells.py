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
    in_reach = {id for id, said in verdicts_of("subprocess-reference").items() if said == "pass"}
    unwritten = {id for id in ids(seen, "skip") if "no command for pwsh" in seen[id]["message"]}
    assert "signal-sigpipe-default" in unwritten
    assert in_reach - unwritten <= ids(seen, "pass")
    assert len(ids(seen, "pass")) >= 215
