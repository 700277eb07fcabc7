"""Install a real runner at its pinned version, and run the suite on it in isolation.

    real_runner.py NAME [ASC_RUN_ARGUMENT...]   run this checkout's suite on the runner
    real_runner.py --exec NAME -- COMMAND...    run any command in the same isolation
    real_runner.py --install NAME...            only install; `all` for every runner
    real_runner.py --installed NAME             exit 0 if it is installed, and 1 if not
    real_runner.py --list                       show the runners, their pins and their folders

A run has an empty temporary HOME, a minimal environment and no network but loopback. Where the
network cannot be taken away the script stops, unless it is given --allow-network. With --exec,
$NODE_MODULES names the folder of the runner's npm packages, if it has any.

The pins are in catalog.py and in the profiles. Environments are kept under $ASC_RUNNERS, by
default ~/.cache/agent-shell-contract/runners; any may be deleted while nothing uses it.
"""

import fcntl
import hashlib
import json
import os
import platform
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from agent_shell_contract.catalog import Runner
from agent_shell_contract.packages import Npm, PyPI
from agent_shell_contract.suite import registry

# The products of the examples in docs/profiles.md. They have no adapter, and are for --exec.
EXAMPLES = {
    "example/pi": Npm("@earendil-works/pi-coding-agent", "1.10.0", "pi"),
    "example/commands": Npm("mcp-server-commands", "0.5.0", "mcp-server-commands"),
}
BUILT_IN = registry.runners() | {k: Runner(k, "", "", "", npm) for k, npm in EXAMPLES.items()}
CHECKOUT = Path(__file__).resolve().parents[2]
NODE = "nodejs=24"
UV = "uv==0.13.15"
INSTALLS_AT_ONCE = 3
SYSTEM_PATH = ("/usr/bin", "/bin")

# Runs in the new network namespace: brings loopback up, then becomes the command. It uses the
# ioctl because small images have no `ip`. Python ignores two signals at start-up, and the command
# would inherit that.
RAISE_LOOPBACK = """
import fcntl, os, signal, socket, struct, sys
SIOCSIFFLAGS, IFF_UP = 0x8914, 1
with socket.socket() as handle:
    fcntl.ioctl(handle, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
for number in (signal.SIGPIPE, signal.SIGXFSZ):
    signal.signal(number, signal.SIG_DFL)
os.execv(sys.argv[1], sys.argv[1:])
"""


class SetupError(Exception):
    """Nothing could be run. The message says why, and what to do."""


@dataclass(frozen=True)
class Environment:
    """A folder of installed packages.

    It is named for its pins, so a change of pins never pulls files from under a run in progress,
    and checkouts with different pins can share the cache.
    """

    label: str
    pins: Sequence[str]
    build: Callable[[Path], None]

    @property
    def folder(self) -> Path:
        digest = hashlib.sha256(json.dumps(self.pins).encode()).hexdigest()
        return cache_folder() / f"{self.label}-{digest[:8]}"

    @property
    def stamp(self) -> Path:
        return self.folder / "asc-pins.json"

    def install(self) -> Path:
        """Build the folder unless it is complete, and return it."""
        if self.stamp.exists():
            return self.folder
        cache_folder().mkdir(parents=True, exist_ok=True)
        with open(f"{self.folder}.lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not self.stamp.exists():
                print(f"installing {self.folder}", file=sys.stderr)
                started = time.monotonic()
                if self.folder.exists():
                    shutil.rmtree(self.folder)
                self.build(self.folder)
                self.stamp.write_text(json.dumps(self.pins, indent=2) + "\n")
                seconds = time.monotonic() - started
                print(f"installed {self.label} in {seconds:.0f} s", file=sys.stderr)
        return self.folder


def find_runner(name: str) -> Runner:
    if name not in BUILT_IN:
        raise SetupError(f"unknown runner {name!r}; choose from {', '.join(BUILT_IN)}")
    return BUILT_IN[name]


def cache_folder() -> Path:
    chosen = os.environ.get("ASC_RUNNERS") or "~/.cache/agent-shell-contract/runners"
    return Path(chosen).expanduser().resolve()


def core_dependencies() -> list[str]:
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))
    return sorted(project["project"]["dependencies"])


def call(*command: str | Path, env: Mapping[str, str] | None = None) -> str:
    """Run a step of the set-up. Its output is shown only if it fails."""
    # The working folder is the cache, so that no project's settings steer an installer.
    done = subprocess.run(
        command,
        cwd=cache_folder(),
        env=env,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode != 0:
        shown = shlex.join(map(str, command))
        raise SetupError(f"{shown} exited {done.returncode}:\n{done.stdout}{done.stderr}".rstrip())
    return done.stdout


def package_label(pin: str) -> str:
    """`@scope/name@1.0` gives `scope-name`, and `name==1.0` gives `name`."""
    return re.split(r"[@=<>~\[]", pin.removeprefix("@"))[0].replace("/", "-")


def base_python() -> Path:
    """This script's interpreter, outside any virtual environment, which may be short-lived."""
    return Path(getattr(sys, "_base_executable", sys.executable)).resolve()


def conda_environment(pin: str) -> Environment:
    def build(folder: Path) -> None:
        if shutil.which("micromamba") is None:
            raise SetupError(f"{pin} comes from conda-forge: put micromamba on PATH")
        channel = ("--override-channels", "-c", "conda-forge")
        call("micromamba", "create", "-y", "-p", folder, *channel, pin)

    return Environment(package_label(pin), [pin], build)


def uv_environment() -> Environment:
    def build(folder: Path) -> None:
        call(base_python(), "-m", "venv", folder)
        call(folder / "bin/python", "-m", "pip", "install", UV)

    return Environment("uv", [UV], build)


def pip_environment(package: PyPI | None, beside: Sequence[str]) -> Environment:
    own = package.pins if package else ()
    without_deps = own[:1] if package and package.no_deps else ()
    packages = [*own[len(without_deps) :], *beside]
    version = package and package.python

    def build(folder: Path) -> None:
        python = base_python()
        if version:
            python = conda_environment(f"python={version}").install() / "bin/python"
        uv = uv_environment().install() / "bin/uv"
        call(python, "-m", "venv", "--without-pip", folder)
        install = (uv, "pip", "install", "--compile-bytecode", "--python", folder / "bin/python")
        call(*install, *packages)
        if without_deps:
            call(*install, "--no-deps", *without_deps)

    pins = [
        f"python {version or base_python()}",
        *(f"--no-deps {pin}" for pin in without_deps),
        *packages,
    ]
    return Environment(package_label(own[0]) if own else "core", pins, build)


def python_environment(runner: Runner) -> Environment:
    """Where asc runs, and so where a library must be."""
    package = runner.package
    library = package if isinstance(package, PyPI) and not package.program else None
    return pip_environment(library, core_dependencies())


def program_environment(runner: Runner) -> Environment | None:
    """A program from PyPI stands alone, as with pipx: its pins may conflict with asc's."""
    package = runner.package
    return pip_environment(package, ()) if isinstance(package, PyPI) and package.program else None


def npm_environment(runner: Runner) -> Environment:
    def build(folder: Path) -> None:
        node = conda_environment(NODE).install() / "bin"
        env = {**os.environ, "PATH": os.pathsep.join([str(node), *os.get_exec_path()])}
        flags = ("--ignore-scripts", "--no-audit", "--no-fund", "--save-exact")
        folder.mkdir()
        call(node / "npm", "install", "--prefix", folder, *flags, *runner.package.pins, env=env)
        # npm passes over an optional package that it cannot fetch, and the binaries are such.
        for name, program in programs(runner, folder / "node_modules").items():
            if not os.access(program, os.X_OK):
                raise SetupError(f"npm installed no {name} for this platform: expected {program}")

    return Environment(package_label(runner.package.pins[0]), [NODE, *runner.package.pins], build)


def programs(runner: Runner, node_modules: Path) -> dict[str, Path]:
    machine = platform.machine()
    architecture = {"x86_64": "x64", "aarch64": "arm64"}.get(machine, machine)
    if not (name := runner.package.program):
        return {}
    path = runner.package.binary.format(program=name, platform=f"{sys.platform}-{architecture}")
    return {name: node_modules / path}


def on_node(runner: Runner) -> bool:
    return isinstance(runner.package, Npm)


def environments(runner: Runner) -> list[Environment]:
    node = [conda_environment(NODE), npm_environment(runner)] if on_node(runner) else []
    return [*filter(None, [python_environment(runner), program_environment(runner)]), *node]


def install(runner: Runner) -> None:
    for environment in environments(runner):
        environment.install()


def node_modules(runner: Runner) -> Path:
    return npm_environment(runner).folder / "node_modules"


def linked_programs(runner: Runner) -> dict[str, Path]:
    if on_node(runner):
        node = conda_environment(NODE).folder / "bin/node"
        return {"node": node, **programs(runner, node_modules(runner))}
    if alone := program_environment(runner):
        return {runner.package.program: alone.folder / "bin" / runner.package.program}
    return {}


def adapter_arguments(runner: Runner) -> list[str]:
    options = dict(runner.options)
    if on_node(runner) and not runner.package.program:
        options["package"] = str(node_modules(runner) / runner.package.name)
    return ["--adapter", runner.name, *(f"--adapter-option={k}={v}" for k, v in options.items())]


def make_overlay(runner: Runner, folder: Path) -> list[str]:
    """Join the runner's packages and this checkout's source in `folder`; return the PATH for it.

    PYTHONPATH would leak into the commands under test, and a .pth file in the cached environment
    would be fought over by two checkouts. So each run has an empty virtual environment of its own.
    """
    installed = python_environment(runner).folder
    call(installed / "bin/python", "-m", "venv", "--without-pip", folder)
    site_packages = next(folder.glob("lib/python*/site-packages"))
    packages = installed / site_packages.relative_to(folder)
    (site_packages / "asc.pth").write_text(
        f"{CHECKOUT / 'src'}\nimport site; site.addsitedir({str(packages)!r})\n", encoding="utf-8"
    )
    for name, program in linked_programs(runner).items():
        # A dead link would let the search go on to a client that the machine already had.
        if not os.access(program, os.X_OK):
            raise SetupError(f"{program} is missing: delete its environment and run again")
        (folder / "bin" / name).symlink_to(program)
    return [str(folder / "bin"), str(installed / "bin"), *SYSTEM_PATH]


def without_network(allow_network: bool) -> list[str]:
    """The words to put before a command so that it has only loopback."""
    reason = "unshare is not on PATH"
    if unshare := shutil.which("unshare"):
        user = [] if os.geteuid() == 0 else ["--map-root-user"]
        prefix = [unshare, "--net", *user, sys.executable, "-I", "-S", "-c", RAISE_LOOPBACK]
        trial = subprocess.run([*prefix, sys.executable, "-V"], capture_output=True, text=True)
        if trial.returncode == 0:
            return prefix
        reason = trial.stderr.strip().rpartition("\n")[2]
    problem = f"cannot take the network away ({reason})"
    if not allow_network:
        raise SetupError(f"{problem}; give --allow-network to run with it")
    print(f"{problem}; running with it", file=sys.stderr)
    return []


def run_to_end(command: Sequence[str], env: Mapping[str, str]) -> int:
    """Outlive the command, whatever ends it, so that its HOME can be removed."""
    with subprocess.Popen(command, env=env) as child:
        previous = {
            number: signal.signal(number, lambda number, _: child.send_signal(number))
            for number in (signal.SIGTERM, signal.SIGHUP)
        }
        # The terminal sends Ctrl-C to the command too; a second would cut its clean-up short.
        previous[signal.SIGINT] = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            code = child.wait()
        finally:
            for number, handler in previous.items():
                signal.signal(number, handler)
    return code if code >= 0 else 128 - code


def run_isolated(
    runner: Runner,
    command: Sequence[str],
    *,
    allow_network: bool = False,
    variables: Mapping[str, str] | None = None,
) -> int:
    """Install the runner if need be, run `command` beside it, and return the exit code."""
    prefix = without_network(allow_network)
    install(runner)
    # Something that the runner left alive may still be writing there.
    with tempfile.TemporaryDirectory(prefix="asc-runner-", ignore_cleanup_errors=True) as scratch:
        home = Path(scratch, "home")
        home.mkdir()
        path = os.pathsep.join(make_overlay(runner, Path(scratch, "venv")))
        program = shutil.which(command[0], path=path)
        if program is None:
            raise SetupError(f"{command[0]} is not a program in the environment of {runner.name}")
        env = {"HOME": str(home), "PATH": path, "LANG": "C.UTF-8", **(variables or {})}
        return run_to_end([*prefix, program, *command[1:]], env)


def run_suite(runner: Runner, arguments: Sequence[str], *, allow_network: bool = False) -> int:
    # -P: nothing in the current folder may stand in for this checkout or for the runner.
    asc = ["python", "-P", "-m", "agent_shell_contract"]
    command = [*asc, "run", *adapter_arguments(runner), *arguments]
    return run_isolated(runner, command, allow_network=allow_network)


def describe(runner: Runner) -> str:
    needed = environments(runner)
    state = "installed" if all(each.stamp.exists() for each in needed) else "not installed"
    pins = " ".join(runner.package.pins if runner.package else ())
    heading = f"{runner.name:22}{state:15}{pins}".rstrip()
    return "\n".join([heading, *(f"    {each.folder}" for each in needed)])


def dispatch(arguments: Sequence[str]) -> int:
    end = arguments.index("--") if "--" in arguments else len(arguments)
    allow_network = "--allow-network" in arguments[:end]
    words = [word for word in arguments[:end] if word != "--allow-network"]
    match [*words, *arguments[end:]]:
        case ["-h" | "--help"]:
            print(__doc__)
        case ["--list"]:
            print("\n".join(map(describe, BUILT_IN.values())))
        case ["--installed", name]:
            return int(not all(each.stamp.exists() for each in environments(find_runner(name))))
        case ["--install", *names] if names:
            chosen = BUILT_IN.values() if "all" in names else list(map(find_runner, names))
            with ThreadPoolExecutor(INSTALLS_AT_ONCE) as pool:
                list(pool.map(install, chosen))
        case ["--exec", name, "--", *command] if command:
            runner = find_runner(name)
            variables = {"NODE_MODULES": str(node_modules(runner))} if on_node(runner) else {}
            return run_isolated(runner, command, allow_network=allow_network, variables=variables)
        case [name, *rest] if not name.startswith("-"):
            return run_suite(find_runner(name), rest, allow_network=allow_network)
        case _:
            print(__doc__, file=sys.stderr)
            return 2
    return 0


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        return dispatch(sys.argv[1:] if arguments is None else arguments)
    except (SetupError, OSError) as error:
        print(f"real_runner.py: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
