"""What every request must pass: who may call, and how much they may send."""

from collections.abc import Collection
from ipaddress import ip_address
from urllib.parse import urlsplit

from fastapi.responses import JSONResponse
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from karaka.integrations.server.limits import Limits, too_large

_POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"
# Swagger UI starts from an inline script.
_DOCS_POLICY = f"{_POLICY}; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'"


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def host_name(address: str) -> str:
    """The host of `name:port` or of a URL, in lower case; empty if there is none."""
    try:
        return urlsplit(address if "://" in address else f"//{address}").hostname or ""
    except ValueError:
        return ""


class SameSite:
    """Keeps other websites out, and keeps the pages from loading anything of theirs.

    Any site that the user visits can send requests to loopback. They carry its `Origin` or,
    if it points its own name at 127.0.0.1, its `Host`.
    """

    def __init__(self, app: ASGIApp, hosts: Collection[str]) -> None:
        self._app = app
        self._any_host = "*" in hosts
        self._hosts = {host_name(host) for host in hosts} - {"", "*"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                is_docs = _route(scope) == "/docs"
                headers["Content-Security-Policy"] = _DOCS_POLICY if is_docs else _POLICY
                headers["X-Content-Type-Options"] = "nosniff"
                headers["Cache-Control"] = "no-store"
            await send(message)

        refusal = self._refusal(Headers(scope=scope))
        app = JSONResponse({"detail": refusal}, 403) if refusal else self._app
        return await app(scope, receive, send_with_policy)

    def _refusal(self, headers: Headers) -> str | None:
        address, origin = headers.get("host", ""), headers.get("origin")
        host = host_name(address)
        if not (self._any_host or is_loopback(host) or host in self._hosts):
            return f"this server does not answer to the name {host!r}; see --allow-host"
        if origin is None or origin.partition("://")[2] == address:
            return None
        # Behind a proxy the page's origin is the public name, and `Host` may be the private one.
        return (
            None if host_name(origin) in self._hosts else "other websites may not call this server"
        )


class BodyLimit:
    """Stops reading a body at its limit, whether or not it declared its length."""

    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self._app, self._limits = app, limits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        if _route(scope) == "/jobs":
            what, limit = "the file", self._limits.upload_bytes
            advice = "split it, or label it with the command karaka label"
        else:
            what, limit = "the request", self._limits.body_bytes
            advice = "send fewer texts at a time, or upload a file to /jobs"
        declared, received = int(Headers(scope=scope).get("content-length", 0)), 0

        async def receive_within_limit() -> Message:
            nonlocal received
            if declared <= limit:
                message = await receive()
                received += len(message.get("body", b""))
                if received <= limit:
                    return message
            raise too_large(what, limit, advice)

        return await self._app(scope, receive_within_limit, send)


def _route(scope: Scope) -> str:
    return scope["path"].removeprefix(scope.get("root_path", ""))
