"""Passes a request on to an API server, and its answer back as it comes."""
import asyncio
from collections.abc import Callable
from typing import cast

import aiohttp
from aiohttp import web
from multidict import CIMultiDict
from yarl import URL

from kube.api import Api

Headers = CIMultiDict[str]


def failure(code: int, reason: str, message: str) -> web.Response:
    status = {"kind": "Status", "apiVersion": "v1", "status": "Failure", "code": code, "reason": reason, "message": message}
    return web.json_response(status, status=code)


def content_headers(request: web.Request) -> Headers:
    return CIMultiDict(
        (name, request.headers[name]) for name in ("Accept", "Content-Type", "User-Agent") if name in request.headers
    )


async def relay(
    request: web.Request, api: Api, target: str, headers: Headers, body: bytes, edit_line: Callable[[bytes], bytes] | None = None
) -> web.StreamResponse:
    try:
        reply = await api.session.request(
            request.method, URL(api.url + target, encoded=True), headers=headers, data=body or None, allow_redirects=False
        )
    except (aiohttp.ClientError, OSError) as error:
        return failure(503, "ServiceUnavailable", f"error trying to reach service: {error}")
    async with reply:
        kept = [(name, value) for name in ("Content-Type", "Retry-After", "Warning") for value in reply.headers.getall(name, [])]
        response = web.StreamResponse(status=reply.status, headers=CIMultiDict(kept))
        try:
            await response.prepare(request)
            while part := await (reply.content.readline() if edit_line else reply.content.readany()):
                await response.write(edit_line(part) if edit_line else part)
        except (aiohttp.ClientError, OSError):
            # An answer that was cut off must not look whole.
            if request.transport:
                request.transport.abort()
        return response


class Splice(asyncio.Protocol):
    """Writes what it receives to the other connection, and reads that one no faster than it can write to its own."""

    def __init__(self, other: asyncio.Transport) -> None:
        self._other, self.closed = other, asyncio.Event()

    def data_received(self, data: bytes) -> None:
        self._other.write(data)

    def pause_writing(self) -> None:
        self._other.pause_reading()

    def resume_writing(self) -> None:
        self._other.resume_reading()

    def connection_lost(self, error: Exception | None) -> None:
        self._other.close()
        self.closed.set()


async def relay_upgrade(request: web.Request, api: Api, target: str, headers: Headers) -> web.StreamResponse:
    """After the request's head it passes bytes both ways, so WebSocket and SPDY are alike to it."""
    client = cast(asyncio.Transport, request.transport)
    handshake = [
        (name, value) for name, value in request.headers.items() if name.lower().startswith(("sec-websocket-", "x-stream-"))
    ]
    fields = [
        ("Host", "127.0.0.1"),
        ("Connection", "Upgrade"),
        ("Upgrade", request.headers["Upgrade"]),
        *handshake,
        *headers.items(),
    ]
    try:
        server, _ = await asyncio.get_running_loop().create_connection(lambda: Splice(client), "127.0.0.1", api.port, ssl=api.tls)
    except OSError as error:
        return failure(503, "ServiceUnavailable", f"error dialing backend: {error}")
    splice = Splice(server)
    client.set_protocol(splice)
    server.write("\r\n".join([f"{request.method} {target} HTTP/1.1", *map(": ".join, fields), "", ""]).encode())
    await splice.closed.wait()
    request.protocol.connection_lost(None)
    return web.Response()
