"""Who listens on which TCP port. It is read from the OS's tables, so no server is disturbed."""

import os
import socket
from collections.abc import Iterable
from ipaddress import ip_address
from typing import Any

import psutil

from agent_shell_contract.processes.unreadable import unless_unreadable


def of_process(process: psutil.Process, only_loopback: bool = False) -> tuple[int, ...]:
    with unless_unreadable():
        return _listening(process.net_connections("tcp"), only_loopback)
    return ()


def is_taken(port: int) -> bool:
    """Say whether any process of this machine listens on a loopback port."""
    with unless_unreadable():
        return port in _listening(psutil.net_connections("tcp"), only_loopback=True)
    # macOS shows the whole table to root alone. There, a port that cannot be had is taken.
    with socket.socket() as trial:
        trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            trial.bind(("127.0.0.1", port))
        except OSError:
            return True
    return False


def has_another_network(process: psutil.Process) -> bool:
    """Say whether it is in a network namespace whose ports are not in our tables."""
    with unless_unreadable():
        return os.readlink(f"/proc/{process.pid}/ns/net") != os.readlink("/proc/self/ns/net")
    return False


def _listening(connections: Iterable[Any], only_loopback: bool) -> tuple[int, ...]:
    addresses = (each.laddr for each in connections if each.status == psutil.CONN_LISTEN)
    return tuple(sorted({port for ip, port in addresses if not only_loopback or _is_local(ip)}))


def _is_local(text: str) -> bool:
    address = ip_address(text.removeprefix("::ffff:"))
    return address.is_loopback or address.is_unspecified
