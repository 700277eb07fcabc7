"""Joins this program's standard input and output to a connection on loopback.

    python -I -S relay.py         listen, and announce the port in a JSON-RPC notification
    python -I -S relay.py PORT    connect

An ACP client starts its agent itself, so the adapter cannot be that process. The client starts
the second form, the adapter the first, and each talks to the other as if to its own child.
"""

import contextlib
import os
import queue
import socket
import sys
import threading

LOOPBACK = "127.0.0.1"
LISTENING = "_asc/listening"


def main(arguments: list[str]) -> None:
    connections: queue.SimpleQueue[socket.socket] = queue.SimpleQueue()
    # Started first, so that the end of input ends a relay that nobody has connected to.
    threading.Thread(target=_forward_input, args=(connections,), daemon=True).start()
    with contextlib.suppress(OSError):
        connection = _connect(int(arguments[0])) if arguments else _accept()
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        connections.put(connection)
        while data := connection.recv(1 << 16):
            _write(data)
    os._exit(0)


def _connect(port: int) -> socket.socket:
    return socket.create_connection((LOOPBACK, port))


def _accept() -> socket.socket:
    with socket.create_server((LOOPBACK, 0)) as server:
        port = server.getsockname()[1]
        _write(f'{{"method": "{LISTENING}", "params": {{"port": {port}}}}}\n'.encode())
        return server.accept()[0]


def _forward_input(connections: queue.SimpleQueue[socket.socket]) -> None:
    connection = None
    with contextlib.suppress(OSError):
        while data := os.read(0, 1 << 16):
            connection = connection or connections.get()
            connection.sendall(data)
    os._exit(0)


def _write(data: bytes) -> None:
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    main(sys.argv[1:])
