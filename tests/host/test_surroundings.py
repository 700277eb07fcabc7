import pytest
from support import needs
from support.command import verdict

from agent_shell_contract.host import surroundings

SHARES_ITS_SESSION = """
from faults.sound.plain import Plain

class Shares(Plain):
    def spawn(self, request):
        return super().spawn(request, start_new_session=False, process_group=0)
"""
WRITES_TO_THE_TERMINAL = """
    %s
    steps:
      - run: ${{ probe }} out mark >/dev/tty
      - check:
          files: {screen: MARK}
"""
FILLS = """
    files:
      small/: {max_bytes: 100000}
    steps:
      - run: ${{ probe }} fill 00 50000 >small/one
      - run: ${{ probe }} fill 00 60000 >small/two
        expect: {exit_code: nonzero}
      - check:
          files: {small/: ""}
"""


@pytest.mark.parametrize(("key", "status"), [("host_terminal: screen", "pass"), ("", "fail")])
def test_the_runner_has_a_terminal_only_on_request(tmp_path, key, status):
    (tmp_path / "shares.py").write_text(SHARES_ITS_SESSION, encoding="utf-8")
    result = verdict(
        tmp_path, WRITES_TO_THE_TERMINAL % key, "--adapter=shares:Shares", cwd=tmp_path
    )
    assert result["status"] == status


def test_a_small_folder_fills_up_and_only_the_runner_sees_it(tmp_path):
    if not surroundings.can_limit_folders():
        needs.missing("needs a mount namespace")
    assert verdict(tmp_path, FILLS)["status"] == "pass"
