import os
import shutil
import stat
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support.command import environment

from agent_shell_contract.errors import UsageError
from agent_shell_contract.reports import destination

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


def python(script, within=(), **keywords):
    preamble = "from agent_shell_contract.reports.destination import check, write\n"
    command = [*within, sys.executable, "-B", "-c", preamble + script]
    return subprocess.run(command, env=environment(PYTHONIOENCODING="ascii"), **keywords)


def test_checking_creates_nothing_and_writing_leaves_only_the_report(tmp_path):
    destination.check(tmp_path / "r.md")
    assert list(tmp_path.iterdir()) == []
    destination.write(tmp_path / "r.md", "é\n")
    assert [(p.name, p.read_bytes()) for p in tmp_path.iterdir()] == [("r.md", "é\n".encode())]


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("", "is empty"),
        (".", "it is a folder"),
        ("new/", "it is a folder"),
        ("none/r.json", "there is no folder"),
        ("file/r.json", "cannot write file/r.json"),
        ("x" * 300, "cannot write"),
    ],
    ids=lambda value: value[:20],
)
def test_a_place_that_cannot_be_written_is_refused_beforehand(tmp_path, monkeypatch, name, said):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "file").touch()
    with pytest.raises(UsageError, match=said):
        destination.check(name)


@posix
def test_a_file_keeps_its_mode_and_a_link_stays_a_link(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.write_text("old")
    target.chmod(0o640)
    link.symlink_to(target)
    destination.write(link, "new")
    assert link.is_symlink()
    assert (target.read_text(), stat.S_IMODE(target.stat().st_mode)) == ("new", 0o640)


@posix
def test_a_named_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    destination.check(pipe)
    with ThreadPoolExecutor() as pool:
        received = pool.submit(pipe.read_text)
        destination.write(pipe, "report")
    assert (received.result(), pipe.is_fifo()) == ("report", True)


@pytest.mark.parametrize("name", ["-", pytest.param("/dev/stdout", marks=posix)])
def test_standard_output_gets_utf8_after_what_is_already_there(tmp_path, name):
    (log := tmp_path / "log").write_bytes(b"earlier ")
    with log.open("ab") as stream:
        python(f"check({name!r}); print(end='a '); write({name!r}, '\\xe9')", stdout=stream)
    assert log.read_bytes() == "earlier a é".encode()


@posix
def test_running_out_of_room_leaves_the_old_report_whole(tmp_path):
    (tmp_path / "r.json").write_text("old")
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))\n"
    done = python(f"{limit}write('r.json', 'x' * 5000)", cwd=tmp_path, capture_output=True)
    assert b"UsageError: cannot write r.json: File too large; free some space" in done.stderr
    assert [(p.name, p.read_text()) for p in tmp_path.iterdir()] == [("r.json", "old")]


@posix
@pytest.mark.parametrize(("name", "said"), [("old", b"it is read-only"), ("new", b"the folder")])
def test_what_is_read_only_is_refused_beforehand(name, said):
    # Root may write anywhere, and any other user may not look into pytest's own folder.
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "old").touch(0o444)
        os.chmod(folder, 0o555)
        script = f"import os\nif not os.getuid(): os.setuid(65534)\ncheck({name!r})"
        assert said in python(script, cwd=folder, capture_output=True).stderr


@posix
def test_a_writable_file_in_a_read_only_folder_is_written_in_place():
    with tempfile.TemporaryDirectory() as folder:
        (old := Path(folder, "old")).write_text("a longer, older report")
        old.chmod(0o666)
        os.chmod(folder, 0o555)
        script = (
            "import os\nif not os.getuid(): os.setuid(65534)\ncheck('old'); write('old', 'new')"
        )
        python(script, cwd=folder, check=True)
        assert old.read_text() == "new"


@pytest.mark.skipif(not shutil.which("unshare"), reason="needs unshare")
@pytest.mark.parametrize("folder", ["rw", "ro"])
def test_a_bind_mount_is_written_in_place(tmp_path, folder):
    unshare = ["unshare", "--mount", *["--map-root-user"] * bool(os.getuid())]
    if subprocess.run([*unshare, "true"], capture_output=True).returncode:
        pytest.skip("needs a mount namespace")
    (tmp_path / "outside").write_text("a longer, older report")
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "r").touch()
    mounts = f"mount --bind -o {folder} in in && mount --bind outside in/r"
    within = [*unshare, "sh", "-c", f'{mounts} && exec "$@"', "sh"]
    python("check('in/r'); write('in/r', 'new')", within, cwd=tmp_path, check=True)
    assert ((tmp_path / "outside").read_text(), os.listdir(tmp_path / "in")) == ("new", ["r"])
