"""Run a command beside a private Docker daemon, which ends with it.

    engine.py COMMAND...   with `docker` on PATH, DOCKER_HOST set, and the images below
    engine.py --install    only fetch the engine and build the images

It needs Debian and root. The daemon and the command share new network, mount and PID namespaces,
with only loopback. Debian's packages are unpacked into asc's cache, and none is installed.

    asc-debian     bash, coreutils, git, ps and sshd, with no Python
    asc-python     the same, with Debian's Python
    asc-busybox    a static BusyBox alone
"""

import contextlib
import fcntl
import hashlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from scripts import isolation

from agent_shell_contract.host.cache import folder as cache_folder

ENGINE = ("docker.io", "containerd", "runc", "tini")
_BASE = (
    "base-files base-passwd bash coreutils dash diffutils findutils git grep gzip hostname libc-bin"
    " mawk ncurses-base openssh-server perl-base procps sed tar util-linux zsh"
)
IMAGES = {"asc-debian": _BASE, "asc-python": f"{_BASE} python3", "asc-busybox": "busybox-static"}
IMAGE_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
#: What the packages' own scripts would have set up.
_CONFIGURE = {
    "usr/share/base-passwd/passwd.master": "etc/passwd",
    "usr/share/base-passwd/group.master": "etc/group",
    "usr/share/base-files/profile": "etc/profile",
    "usr/bin/mawk": "usr/bin/awk",
}
FOLDER = cache_folder().with_name(
    f"engine-{hashlib.sha256(repr((ENGINE, IMAGES, _CONFIGURE)).encode()).hexdigest()[:8]}"
)
START_SECONDS = 60
_CONTAINERD = """
version = 2
root = "/run/containerd-data"
disabled_plugins = ["io.containerd.internal.v1.opt", "io.containerd.grpc.v1.cri"]
"""


def lack():
    """Say why there can be no engine here, if so."""
    if sys.platform != "linux" or not shutil.which("apt-get") or os.geteuid():
        return "the private Docker daemon needs Debian, and root"
    return None


def is_installed():
    return (FOLDER / "complete").exists()


def install():
    FOLDER.mkdir(parents=True, exist_ok=True)
    with open(FOLDER / "lock", "w") as lock, tempfile.TemporaryDirectory() as scratch:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if is_installed():
            return
        print("fetching Docker, and building its images", file=sys.stderr)
        # The machine's own libraries serve the engine, if it has them.
        _unpack(ENGINE, FOLDER / "engine", Path(scratch, "engine"), "--reinstall")
        init = FOLDER / "engine/usr/bin/docker-init"
        init.unlink(missing_ok=True)
        init.symlink_to("tini-static")
        for name, packages in IMAGES.items():
            root = Path(scratch, name)
            _lay_out(root)
            _unpack(
                packages.split(), root, Path(scratch, "images"), "-oDir::State::status=/dev/null"
            )
            _configure(root)
            subprocess.run(["tar", "-C", root, "-cf", FOLDER / f"{name}.tar", "."], check=True)
        (FOLDER / "complete").touch()


def _unpack(packages, root, downloads, *options):
    """Unpack them with what they depend on."""
    shutil.rmtree(downloads, ignore_errors=True)
    (downloads / "partial").mkdir(parents=True)
    root.mkdir(exist_ok=True)
    quiet = ("-qq", "-oAPT::Sandbox::User=root", "-oDebug::NoLocking=1")
    get = ("install", "--yes", "--download-only", "--no-install-recommends")
    place = f"-oDir::Cache::archives={downloads}"
    subprocess.run(["apt-get", *quiet, place, *options, *get, *packages], check=True)
    for package in downloads.glob("*.deb"):
        with subprocess.Popen(
            ["dpkg-deb", "--fsys-tarfile", package], stdout=subprocess.PIPE
        ) as tar:
            unused = (f"--exclude=./usr/share/{name}" for name in ("doc", "locale", "man"))
            unpack = ["tar", "-x", "--keep-directory-symlink", *unused, "-C", root]
            subprocess.run(unpack, stdin=tar.stdout, check=True)


def _lay_out(root):
    for name in ("bin", "sbin", "lib", "lib64"):
        (root / "usr" / name).mkdir(parents=True)
        (root / name).symlink_to(f"usr/{name}")
    for name in ("etc", "root", "tmp"):
        (root / name).mkdir()
    (root / "tmp").chmod(0o1777)


def _configure(root):
    for source, target in _CONFIGURE.items():
        if (root / source).exists():
            shutil.copy(root / source, root / target)
    if (busybox := root / "bin/busybox").exists():
        for name in subprocess.check_output([busybox, "--list"], text=True).split():
            with contextlib.suppress(FileExistsError):
                (root / "bin" / name).symlink_to("busybox")
    if (root / "bin/python3").exists():
        (root / "bin/python").symlink_to("python3")


def prefix(*images, server=None):
    """The words to put before a command. Each image takes a second or two to load.

    `server` is the NAME of a NAME.Dockerfile beside this script, and its context. That is built
    too, and the daemon has its default bridge, without which no port can be published. The bridge
    leads nowhere but to this namespace.
    """
    apart = ("--net", "--mount", "--pid", "--fork", "--mount-proc", "--kill-child")
    script = [sys.executable, __file__, "--inside", str(FOLDER), ",".join(images)]
    script += map(str, server or ("", ""))
    return [shutil.which("unshare"), *apart, *isolation.WITH_LOOPBACK, *script]


def inside(folder, images, server, context, command):
    """Be pid 1: when this ends, so does every process of the daemon's."""
    subprocess.run(["mount", "-t", "tmpfs", "tmpfs", "/run"], check=True)
    # A runner's message may name `docker`, and a published report must not name the cache.
    Path("/run/engine").symlink_to(folder / "engine")
    programs = ("/run/engine/usr/bin", "/run/engine/usr/sbin")
    os.environ["PATH"] = os.pathsep.join([*programs, os.environ["PATH"]])
    os.environ["DOCKER_HOST"] = "unix:///run/asc-docker.sock"
    group = f"asc-{os.urandom(6).hex()}"
    try:
        _start_daemon(group, bridge=bool(server))
        for name in images:
            change = f"--change=ENV PATH={IMAGE_PATH}"
            load = ["docker", "import", change, folder / f"{name}.tar", name]
            subprocess.run(load, stdout=subprocess.DEVNULL, check=True)
        if server:
            file = Path(__file__).with_name(f"{server}.Dockerfile")
            build = ["docker", "build", "--quiet", f"--tag={server}", f"--file={file}", context]
            subprocess.run(build, stdout=subprocess.DEVNULL, check=True)
        child = subprocess.Popen(command)
        with isolation.outliving(child):
            while (ended := os.wait())[0] != child.pid:
                pass
        return isolation.as_a_shell_says(os.waitstatus_to_exitcode(ended[1]))
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # A second Ctrl-C would leave the groups.
        _remove_control_groups(group)


def _start_daemon(group, bridge):
    # Left to themselves, the two would write in /etc/docker and /opt/containerd.
    Path("/run/daemon.json").write_text('{"deprecated-key-path": "/run/key.json"}')
    Path("/run/containerd.toml").write_text(_CONTAINERD)
    # Of this network namespace alone. Without it every `docker run` prints a warning.
    Path("/proc/sys/net/ipv4/ip_forward").write_text("1")
    options = ["--iptables=false", "--ip-forward=false", "--log-driver=none"]
    options += [] if bridge else ["--bridge=none"]
    # Its data is in memory, and its control groups beneath ours.
    own = ["--data-root=/run/data", "--config-file=/run/daemon.json", f"--cgroup-parent={group}"]
    with open("/run/dockerd.log", "wb") as log:
        apart = {
            "stdin": subprocess.DEVNULL,
            "stdout": log,
            "stderr": log,
            "start_new_session": True,
        }
        subprocess.Popen(["containerd", "--config=/run/containerd.toml"], **apart)
        sockets = ["--containerd=/run/containerd/containerd.sock", "-H", os.environ["DOCKER_HOST"]]
        daemon = subprocess.Popen(["dockerd", *options, *own, *sockets], **apart)
    deadline = time.monotonic() + START_SECONDS
    while subprocess.run(["docker", "version"], capture_output=True).returncode:
        if daemon.poll() is not None or time.monotonic() > deadline:
            sys.exit(f"dockerd did not start:\n{Path('/run/dockerd.log').read_text()[-2000:]}")
        time.sleep(0.1)


def _remove_control_groups(group):
    """No namespace takes these with it. One can be removed only once it is empty."""
    assert os.getpid() == 1, "only in a PID namespace of its own is every process ours"
    with contextlib.suppress(ProcessLookupError, ChildProcessError):
        os.kill(-1, signal.SIGKILL)
        while True:
            os.wait()
    for parent, _, _ in os.walk("/sys/fs/cgroup", topdown=False):
        if group in Path(parent).parts:
            with contextlib.suppress(OSError):
                os.rmdir(parent)


def main(words):
    match words:
        case ["--inside", folder, images, server, context, *command]:
            return inside(Path(folder), filter(None, images.split(",")), server, context, command)
        case [] | ["-h" | "--help"]:
            return print(__doc__)
    if why := lack():
        sys.exit(f"engine.py: {why}")
    install()
    if words != ["--install"]:
        command = [*prefix(*IMAGES), *words]
        os.execv(command[0], command)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
