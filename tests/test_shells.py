"""The whole suite on the reference, in the shells of macOS and Windows."""

import pytest
from support import needs
from support.command import results
from support.shells import WINDOWS, unexpected

pytestmark = pytest.mark.skipif(WINDOWS, reason="there PowerShell is the default shell")


def ids(seen, status):
    return {id for id, result in seen.items() if result["status"] == status}


def test_the_suite_passes_as_on_macos_in_zsh_with_no_subreaper_and_a_linked_tmpdir(tmp_path):
    (tmp_path / "private").mkdir()
    (tmp_path / "tmp").symlink_to("private")
    env = {"ASC_PORTABLE": 1, "TMPDIR": tmp_path / "tmp"}
    seen = results("--shell", needs.program("zsh"), env=env)
    assert unexpected(seen) == []
    assert all(id.startswith("windows-") for id in ids(seen, "skip"))
    assert len(ids(seen, "pass")) >= 0.9 * len(seen)
    assert list((tmp_path / "private").glob("asc-*")) == []


@pytest.mark.alone
def test_the_suite_passes_in_powershell():
    # PowerShell needs half a second of a core to start, and many fixtures time out after one.
    seen = results("--shell", needs.program("pwsh"), "--time-scale", 2, "--jobs", 4, timeout=1200)
    assert unexpected(seen) == []
    assert len(ids(seen, "pass")) >= 0.8 * len(seen)
    assert "no command for pwsh" in seen["signal-sigpipe-default"]["message"]
