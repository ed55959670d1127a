"""The application, which answers only its own page and programs on this machine."""

from __future__ import annotations

import mimetypes
import os
import re
import socket
from collections.abc import Callable
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from untwist.advice import advice
from untwist.errors import InputError
from untwist.web.jobs import Api, answer

_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]{1,5})?")
_HEADERS = [
    (b"content-security-policy", b"default-src 'self'; base-uri 'none'; frame-ancestors 'none'"),
    (b"x-content-type-options", b"nosniff"),
    (b"cache-control", b"no-cache"),
]
_MOST_CONNECTIONS = 512
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def _guarded(app: ASGIApp) -> ASGIApp:
    """Another site can point a name at this machine or post to it; Host and Origin give it away."""

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        target = app
        if not _LOOPBACK.fullmatch(host):
            target = answer(403, {"error": "the Host must be localhost or 127.0.0.1"})
        elif headers.get("origin", f"http://{host}") != f"http://{host}":
            target = answer(403, {"error": "requests from other sites are refused"})
        await target(scope, receive, send_with_headers)

    return guard


def application() -> ASGIApp:
    # Python guesses types from Windows' registry, and browsers refuse a file of the wrong type.
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    page = StaticFiles(directory=Path(__file__).with_name("static"), html=True)
    return _guarded(Starlette(routes=[Route("/api/{name}", Api()), Mount("/", page)]))


def serve(port: int, ready: Callable[[str], object]) -> None:
    """Port 0 picks a free one. `ready` is given the page's address."""
    # Naming the protocol is what makes asyncio send small answers without delay.
    with socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP) as listener:
        if os.name == "posix":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            listener.bind(("127.0.0.1", port))
        except OSError as error:
            raise InputError(
                f"port {port} cannot be used: {error.strerror}"
                + advice("; choose another with {port}")
            ) from None
        listener.listen()
        config = uvicorn.Config(
            application(),
            log_level="error",
            lifespan="off",
            ws="none",
            limit_concurrency=_MOST_CONNECTIONS,
            timeout_graceful_shutdown=0,
        )
        ready(f"http://127.0.0.1:{listener.getsockname()[1]}/")
        uvicorn.Server(config).run([listener])
