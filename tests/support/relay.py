"""An adapter that only forwards, to a runner that does not descend from it.

relay.py SOCKET                 be that adapter
relay.py SOCKET --own-pid       the same, but name its own process as the runner's
relay.py --daemon ADAPTER...    start the runner itself, and let it leave its parent
"""

import json
import os
import shlex
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import contextmanager


def served(target):
    """The command line of an adapter program, for a class or a function."""
    code = "import sys; from agent_shell_contract.adapters.serve import main; main(sys.argv[1:])"
    return [sys.executable, "-c", code, target]


def flags(*arguments):
    return ["--adapter-command", shlex.join([sys.executable, __file__, *arguments])]


@contextmanager
def listening(argv, env):
    """Start `argv` for each connection, as a child of the test's. Yield the socket's path."""
    runners = []

    def accept():
        while True:
            connection, _ = server.accept()
            with connection:
                if done.is_set():
                    return
                pipes = {"stdin": connection, "stdout": connection}
                runners.append(subprocess.Popen(argv, env=env, start_new_session=True, **pipes))

    done = threading.Event()
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as server:
        server.bind(path := os.path.join(folder, "relay"))
        server.listen()
        thread = threading.Thread(target=accept)
        thread.start()
        try:
            yield path
        finally:
            done.set()
            _connected(path).close()
            thread.join()
            for runner in runners:
                runner.wait(60)  # Each ends with its input.


def _connected(path):
    connection = socket.socket(socket.AF_UNIX)
    connection.connect(path)
    return connection


def _daemon(argv):
    ours, theirs = socket.socketpair()
    subprocess.run(["setsid", "--fork", *argv], stdin=theirs, stdout=theirs, check=True)
    theirs.close()
    return ours


def main(first, *rest):
    connection = _daemon(rest) if first == "--daemon" else _connected(first)

    def forward():
        for line in sys.stdin.buffer:
            connection.sendall(line)
        connection.shutdown(socket.SHUT_WR)

    threading.Thread(target=forward, daemon=True).start()
    for line in connection.makefile("rb"):
        reply = json.loads(line)
        if "--own-pid" in rest and "pid" in reply.get("result", {}):
            reply["result"]["pid"] = os.getpid()
        print(json.dumps(reply), flush=True)
    os._exit(0)  # A thread may still be reading the input, which an ordinary exit aborts over.


if __name__ == "__main__":
    main(*sys.argv[1:])
