"""Run the suite on a real runner from `asc install`, in isolation.

    real_runner.py NAME [ASC_RUN_ARGUMENT...]   run this checkout's suite on the runner
    real_runner.py --fuzz NAME [ARGUMENT...]    run `asc fuzz` on it
    real_runner.py --exec NAME -- COMMAND...    run any command in the same isolation
    real_runner.py --install NAME...            only install; `all` for every runner
    real_runner.py --installed NAME             exit 0 if it is installed, and 1 if not

NAME may be NAME@VERSION or NAME@latest, and may end in +SHELL, such as +zsh, for an account with
that login shell. A run has an empty temporary HOME, a minimal environment and no network but
loopback. Where the network cannot be taken away the script stops, unless it is given
--allow-network. With --exec its program is on PATH, and `python` imports its library.
One that runs commands in a container gets the private daemon of engine.py, and an image of that.
--exec and --install also take the names in SDKS, such as sdk/vendors, which tests are written on.

What `asc install` would only ask for, this takes from conda-forge: Node.js, a newer Python, and uv.
It also allows the builds that a profile lists.
"""

import fcntl
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from scripts import engine, isolation

from agent_shell_contract import install as installer
from agent_shell_contract import registry
from agent_shell_contract.errors import UsageError
from agent_shell_contract.host.cache import Installation
from agent_shell_contract.host.cache import folder as cache_folder
from agent_shell_contract.install import releases
from agent_shell_contract.records.catalog import BUILT_IN
from agent_shell_contract.records.packages import LATEST, Npm, Package, PyPI, release

CHECKOUT = Path(__file__).resolve().parents[2]
# -P: nothing in the current folder may stand in for this checkout or for the runner.
ASC = ("-P", "-m", "agent_shell_contract")
NODE = "nodejs=24"
UV = "uv=0.12"
# Those that the tests drive beside the tested ones.
OLD_RELEASES = ("pydantic-ai-harness@0.36.0", "pydantic-ai-harness@0.4.0")
# These ask for a newer Node.js than conda-forge has. Their notes in reports/ say so.
ON_OLDER_NODE = ("agent/letta-code",)
# These talk to a server of their own, which their image must have.
SERVER_IMAGES = {"swe-rex-docker": "asc-swe-rex"}
NAMES_A_COPY = re.compile(r"(--adapter-option=)?(executable|command)=")
INSTALLS_AT_ONCE = 3
SYSTEM_PATH = ("/usr/bin", "/bin")


@dataclass(frozen=True)
class Runner:
    #: With its version, so that no copy that the machine already had can be meant.
    name: str
    #: A reference has none.
    installation: Installation | None
    #: That of the account in which it runs, if not this account's own.
    login_shell: str = ""

    @property
    def image(self) -> str | None:
        """The one that it is given, if it runs commands in a container."""
        record = BUILT_IN.get(registry.split(self.name)[0])
        if not (record and "container" in record.features.split()):
            return None
        return SERVER_IMAGES.get(record.name, "asc-python" if record.package else "asc-debian")


@dataclass(frozen=True)
class NpmLibraries(Npm):
    companions: tuple[str, ...] = ()

    @property
    def pins(self) -> tuple[str, ...]:
        return (*super().pins, *self.companions)


# They are no runners, so `asc install` has no name for them.
SDKS = {
    "sdk/mcp-node": NpmLibraries(
        "@modelcontextprotocol/server",
        "2.6.0",
        program="",
        binary="@modelcontextprotocol/server/package.json",
        companions=("zod@4.7.0",),
    ),
    "sdk/mcp-python": PyPI("mcp", "2.4.1"),
    "sdk/tsx": Npm("tsx", "4.23.18", program="tsx"),
    "sdk/vendors": PyPI(
        "openai", "3.77.0", companions=("anthropic==2.25.0", "google-genai==3.12.0")
    ),
    "sdk/vercel": NpmLibraries(
        "ai",
        "7.1.24",
        program="",
        binary="ai/package.json",
        companions=(
            "@ai-sdk/openai@4.0.145",
            "@ai-sdk/anthropic@4.0.129",
            "@ai-sdk/google@4.0.137",
            "zod@4.7.0",
        ),
    ),
}


def find_runner(word: str) -> Runner:
    word, _, login_shell = word.partition("+")
    if word in SDKS:
        return Runner(word, Installation(SDKS[word]))
    name, version = registry.split(word)
    if (runner := registry.runner(name)).package is None and version is None:
        return Runner(name, None, login_shell)
    tools = {"PATH": installer_path(runner.package)} if runner.package and version == LATEST else {}
    with mock.patch.dict(os.environ, tools):
        place = releases.place_of(runner, version)
    return Runner(f"{name}@{place.package.version}", place, login_shell)


def call(*command: str | Path, env: Mapping[str, str] | None = None) -> None:
    """Run a step of the set-up. Its output is shown only if it fails."""
    done = subprocess.run(
        command, env=env, stdin=subprocess.DEVNULL, capture_output=True, errors="replace"
    )
    if done.returncode != 0:
        raise UsageError(f"{command[0]} exited {done.returncode}:\n{done.stdout}{done.stderr}")


def tool_stamp(pin: str) -> Path:
    digest = hashlib.sha256(json.dumps([pin]).encode()).hexdigest()
    return cache_folder() / f"{pin.partition('=')[0]}-{digest[:8]}" / "asc-pins.json"


def tool(pin: str) -> Path:
    """Get a package from conda-forge if need be, and return the folder of its programs."""
    folder = (stamp := tool_stamp(pin)).parent
    cache_folder().mkdir(parents=True, exist_ok=True)
    with open(f"{folder}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not stamp.exists():
            if shutil.which("micromamba") is None:
                raise UsageError(f"{pin} comes from conda-forge: put micromamba on PATH")
            shutil.rmtree(folder, ignore_errors=True)
            channel = ("--override-channels", "-c", "conda-forge")
            call("micromamba", "create", "-y", "-p", folder, *channel, pin)
            stamp.write_text(json.dumps([pin]))
    return folder / "bin"


def is_installed(runner: Runner) -> bool:
    if (place := runner.installation) is None:
        return True
    return place.complete and (isinstance(place.package, PyPI) or tool_stamp(NODE).exists())


def installer_path(package: Package) -> str:
    pins = [NODE] if isinstance(package, Npm) else [UV]
    if isinstance(package, PyPI) and sys.version_info < release(package.python or "3"):
        pins.append(f"python={package.python}")
    return os.pathsep.join([*(str(tool(pin)) for pin in pins), *os.get_exec_path()])


def install(runner: Runner) -> None:
    if is_installed(runner):
        return
    path = installer_path(runner.installation.package)
    print(f"installing {runner.name}", file=sys.stderr)
    if runner.name in SDKS:
        with mock.patch.dict(os.environ, PATH=path):
            installer.install(runner.installation)
        return
    env = {**os.environ, "PATH": path}
    if registry.split(runner.name)[0] in ON_OLDER_NODE:
        env["npm_config_force"] = "true"
    call(sys.executable, *ASC, "install", "--allow-build", runner.name, env=env)


def make_overlay(place: Installation | None, folder: Path, exposed: bool) -> list[str]:
    """Make a Python with this checkout's source in `folder`, and return the PATH for it.

    PYTHONPATH would leak into the commands under test, so each run has an empty virtual environment
    of its own. If `exposed`, that has the runner too, where a user's own copy would be.
    """
    package = place and place.package
    library = exposed and isinstance(package, PyPI) and not package.program
    call(place.python if library else sys.executable, "-m", "venv", "--without-pip", folder)
    site_packages = next(folder.glob("lib/python*/site-packages"))
    lines = [str(CHECKOUT / "src")]
    if library:
        theirs = place.folder / site_packages.relative_to(folder)
        lines.append(f"import site; site.addsitedir({str(theirs)!r})")
    lines.append(sysconfig.get_path("purelib"))
    (site_packages / "asc.pth").write_text("\n".join(lines) + "\n", encoding="utf-8")
    if isinstance(package, Npm):
        (folder / "bin/node").symlink_to(tool(NODE) / "node")
    if package and package.program:
        (folder / "bin" / package.program).symlink_to(place.entry)
    return [str(folder / "bin"), *SYSTEM_PATH]


def beside_an_engine(runner: Runner) -> list[str]:
    if why := engine.lack():
        raise UsageError(why)
    engine.install()
    if runner.image in SERVER_IMAGES.values():
        return engine.prefix("asc-python", server=(runner.image, runner.installation.folder))
    return engine.prefix(runner.image, "asc-busybox")


def run_isolated(
    runner: Runner, command: Sequence[str], allow_network: bool, exposed: bool = False
) -> int:
    """Install the runner if need be, run `command` beside it, and return the exit code."""
    prefix = beside_an_engine(runner) if runner.image else isolation.without_network(allow_network)
    install(runner)
    place, login_shell = runner.installation, runner.login_shell
    # Something that the runner left alive may still be writing there.
    with tempfile.TemporaryDirectory(prefix="asc-runner-", ignore_cleanup_errors=True) as scratch:
        home = Path(scratch, "home")
        home.mkdir()
        path = os.pathsep.join(make_overlay(place, Path(scratch, "venv"), exposed))
        program = shutil.which(command[0], path=path)
        if program is None:
            raise UsageError(f"{command[0]} is not a program in the environment of {runner.name}")
        env = {"HOME": str(home), "PATH": path, "LANG": "C.UTF-8"}
        if place:
            env["ASC_RUNNERS"] = str(cache_folder())
        if login_shell:
            prefix = [*isolation.with_login_shell(login_shell, Path(scratch)), *prefix]
        words = [*prefix, program, *command[1:]]
        with subprocess.Popen(words, env=env) as child, isolation.outliving(child):
            return isolation.as_a_shell_says(child.wait())


def run_asc(verb: str, name: str, words: Sequence[str], allow_network: bool) -> int:
    runner = find_runner(name)
    adapter = registry.split(runner.name)[0] if any(map(NAMES_A_COPY.match, words)) else runner.name
    words = [f"--adapter-option=image={runner.image}", *words] if runner.image else words
    return run_isolated(runner, ["python", *ASC, verb, "--adapter", adapter, *words], allow_network)


def dispatch(arguments: Sequence[str]) -> int:
    end = arguments.index("--") if "--" in arguments else len(arguments)
    allow_network = "--allow-network" in arguments[:end]
    words = [word for word in arguments[:end] if word != "--allow-network"]
    match [*words, *arguments[end:]]:
        case ["-h" | "--help"]:
            print(__doc__)
        case ["--installed", name]:
            return int(not is_installed(find_runner(name)))
        case ["--install", *names] if names:
            everything = (*registry.runners(), *OLD_RELEASES, *SDKS)
            chosen = list(map(find_runner, everything if "all" in names else names))
            # These change this process's PATH for a while, so no thread may run beside them.
            for runner in chosen:
                if runner.name in SDKS:
                    install(runner)
            with ThreadPoolExecutor(INSTALLS_AT_ONCE) as pool:
                # Not `map`, which after one failure would leave the rest uninstalled.
                for each in [pool.submit(install, runner) for runner in chosen]:
                    each.result()
        case ["--exec", name, "--", *command] if command:
            return run_isolated(find_runner(name), command, allow_network, exposed=True)
        case ["--fuzz", name, *rest]:
            return run_asc("fuzz", name, rest, allow_network)
        case [name, *rest] if not name.startswith("-"):
            return run_asc("run", name, rest, allow_network)
        case _:
            print(__doc__, file=sys.stderr)
            return 2
    return 0


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        return dispatch(sys.argv[1:] if arguments is None else arguments)
    except (UsageError, OSError) as error:
        print(f"real_runner.py: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
