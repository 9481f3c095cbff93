"""The application on a socket."""

import socket
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from threading import Thread

import uvicorn

from karaka.errors import KarakaError
from karaka.integrations.server.app import create_app
from karaka.integrations.server.guards import is_loopback
from karaka.integrations.server.limits import Limits
from karaka.labeler import Labeler
from karaka.views.role_names import NO_ROLESETS, Rolesets

_SHUTDOWN_SECONDS = 10


class Server:
    """Listens from the moment it is made, and answers once it runs. Port 0 takes a free one."""

    def __init__(
        self,
        labeler: Labeler,
        host: str = "127.0.0.1",
        port: int = 8000,
        *,
        limits: Limits | None = None,
        allowed_hosts: Collection[str] = (),
        rolesets: Rolesets = NO_ROLESETS,
    ) -> None:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            self._socket = socket.create_server((host, port), family=family)
        except OSError as error:
            cause = (error.strerror or str(error)).partition(" (")[0].lower()
            raise KarakaError(
                f"cannot listen on {host}, port {port}: {cause}; choose another --host or --port"
            ) from error
        # Otherwise each small answer waits 40 ms for the client to acknowledge its headers.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        address, port = self._socket.getsockname()[:2]
        self.is_local = is_loopback(address)
        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
        self.url = f"http://[{shown}]:{port}" if ":" in shown else f"http://{shown}:{port}"
        # A server that is open to a network cannot know the names by which it is reached.
        hosts = allowed_hosts or (() if self.is_local else ("*",))
        config = uvicorn.Config(
            create_app(labeler, limits or Limits(), hosts, rolesets),
            log_level="warning",
            ws="none",
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        self._uvicorn = uvicorn.Server(config)

    def run(self) -> None:
        """Serve until interrupted."""
        with self._socket:
            self._uvicorn.run([self._socket])

    @contextmanager
    def in_background(self) -> Iterator[str]:
        """Serve from a thread while the block runs, and give the URL."""
        thread = Thread(target=self.run)
        thread.start()
        try:
            yield self.url
        finally:
            self._uvicorn.should_exit = True
            thread.join()
