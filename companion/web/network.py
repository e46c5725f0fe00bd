"""This machine's sockets, names and addresses. Nothing here sends a packet."""

import socket
import struct
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Any, Final
from weakref import WeakSet

MOST_CONNECTIONS: Final = 256
WAITING: Final = 2048  # connections that the server has yet to accept

_BUFFER: Final = 32 * 1024
_UNREAD_FOR_MS: Final = 60_000
_SIOCGIFADDR: Final = 0x8915
_ROUTES: Final = Path("/proc/net/route")
_RESOLVER: Final = Path("/etc/resolv.conf")
# Routers put these after a machine's name. Any other domain may be a stranger's, who could point
# the same name at the box and so let a web site read the page.
_HOME_DOMAINS: Final = (
    *("local", "lan", "home", "localdomain", "internal", "home.arpa"),
    *("fritz.box", "speedport.ip"),
)


class _Listener(socket.socket):
    """A server takes every connection that comes, each with a file that the journal may need."""

    def __init__(self, fileno: int) -> None:
        self._clients: WeakSet[socket.socket] = WeakSet()
        super().__init__(fileno=fileno)

    def accept(self) -> tuple[socket.socket, Any]:
        client, address = super().accept()
        if sum(other.fileno() >= 0 for other in self._clients) >= MOST_CONNECTIONS:
            client.close()
            raise ConnectionAbortedError
        self._clients.add(client)
        return client, address

    def close(self) -> None:
        """A live stream never ends by itself."""
        for client in list(self._clients):
            with suppress(OSError):
                client.shutdown(socket.SHUT_RDWR)
        super().close()


def listen(host: str, port: int) -> socket.socket:
    """Each connection inherits these options, which bound what a stalled client can hold."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    plain = socket.create_server(
        (host, port), family=family, backlog=WAITING, dualstack_ipv6=host == "::"
    )
    listener = _Listener(plain.detach())
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _BUFFER)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _BUFFER)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    # asyncio would set this, but only on a socket that was made with an explicit protocol.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    with suppress(AttributeError, OSError):  # only Linux has it
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNREAD_FOR_MS)
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE, _UNREAD_FOR_MS // 1000)
    return listener


def url_of(listener: socket.socket) -> str | None:
    """None while the machine has no address at which `listener` can be reached."""
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        host = lan_address()
    if not (host and _is_own_address(host)):
        return None
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def is_loopback(host: str) -> bool:
    return host in ("localhost", "127.0.0.1", "::1")


def is_this_machine(host: str) -> bool:
    """Asked afresh each time, because a Pi's address comes late and may change."""
    name = socket.gethostname().lower()
    label, _, domain = host.partition(".")
    is_named = label == name.partition(".")[0] and (
        host in (name, label) or domain in _HOME_DOMAINS or domain in _search_domains()
    )
    return is_named or is_loopback(host) or _is_own_address(host)


def lan_address() -> str | None:
    """The IPv4 address on the default route, or else on any: a hotspot has no default route."""
    import fcntl  # The simulator never asks, and so runs where there is none.

    for interface in _routed_interfaces():
        with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
            answer = fcntl.ioctl(probe, _SIOCGIFADDR, struct.pack("40s", interface))
            address = ip_address(answer[20:24])
            if not address.is_loopback:
                return str(address)
    return None


def _search_domains() -> Iterator[str]:
    """Those that this network's own router has handed out."""
    with suppress(OSError):
        for line in _RESOLVER.read_text("ascii", "replace").lower().splitlines():
            if line.startswith(("search", "domain")):
                yield from (domain.rstrip(".") for domain in line.split()[1:])


def _routed_interfaces() -> Iterator[bytes]:
    # The service may not open a netlink socket, which `socket.if_nameindex` needs.
    with suppress(OSError):
        routes = [line.split() for line in _ROUTES.read_bytes().splitlines()[1:]]
        for route in sorted(routes, key=lambda route: (int(route[7], 16) != 0, int(route[6]))):
            yield route[0]


def _is_own_address(host: str) -> bool:
    """The kernel binds only to an address that is its own."""
    try:
        family = socket.AF_INET6 if ip_address(host).version == 6 else socket.AF_INET
        with socket.socket(family, socket.SOCK_DGRAM) as probe:
            probe.bind((host, 0))
    except (ValueError, OSError):
        return False
    return True
