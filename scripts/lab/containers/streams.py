"""The kubelet's endpoints: logs, and exec in versions 4 and 5 of the channel protocol. Only 5 can close standard input."""
import asyncio
import contextlib
import json
import ssl
from asyncio.subprocess import DEVNULL, PIPE, Process

from aiohttp import WSMsgType, web

from container import Container
from member import Member
from pods import Pod

STDIN, STDOUT, STDERR, STATUS, CLOSE = 0, 1, 2, 3, 255
V4, V5 = "v4.channel.k8s.io", "v5.channel.k8s.io"
LOSSY_AFTER = 8 << 20


def exit_status(code: int) -> dict:
    if code == 0:
        return {"metadata": {}, "status": "Success"}
    return {
        "metadata": {},
        "status": "Failure",
        "reason": "NonZeroExitCode",
        "message": f"command terminated with exit code {code}",
        "details": {"causes": [{"reason": "ExitCode", "message": str(code)}]},
    }


class Exec:
    """Joins a process to a WebSocket. As on a real node, the process outlives its stream."""

    def __init__(self, member: Member, request: web.Request, socket: web.WebSocketResponse, process: Process) -> None:
        self.member, self.request, self.socket, self.process = member, request, socket, process
        self.carried = 0

    async def relay(self) -> None:
        await self._send(STDOUT if self.process.stdout else STDERR if self.process.stderr else STATUS, b"")
        finished = asyncio.create_task(self._finish())
        await self._feed()
        await asyncio.shield(finished)

    async def _feed(self) -> None:
        stdin = self.process.stdin
        async for message in self.socket:
            if not stdin or message.type != WSMsgType.BINARY or not message.data:
                continue
            if message.data[0] == STDIN:
                self._count(message.data)
                with contextlib.suppress(OSError):
                    stdin.write(message.data[1:])
                    await stdin.drain()
            elif message.data == bytes([CLOSE, STDIN]) and self.socket.ws_protocol == V5:
                stdin.close()
        if stdin:
            stdin.close()

    async def _finish(self) -> None:
        await asyncio.gather(self._forward(STDOUT, self.process.stdout), self._forward(STDERR, self.process.stderr))
        await self._send(STATUS, json.dumps(exit_status(await self.process.wait())).encode())
        await self.socket.close()

    async def _forward(self, channel: int, source: asyncio.StreamReader | None) -> None:
        while source and (data := await source.read(32768)):
            self._count(data)
            await self._send(channel, data)

    async def _send(self, channel: int, data: bytes) -> None:
        with contextlib.suppress(OSError):
            await self.socket.send_bytes(bytes([channel]) + data)

    def _count(self, data: bytes) -> None:
        self.carried += len(data)
        if self.carried > LOSSY_AFTER and self.member.marked("lossy") and self.request.transport:
            self.request.transport.abort()


async def serve(member: Member, port: int, pods: dict[str, Pod]) -> None:
    def find(request: web.Request) -> Container:
        at = request.match_info
        for pod in pods.values():
            if (pod.meta["namespace"], pod.meta["name"]) == (at["namespace"], at["pod"]) and at["container"] in pod.containers:
                return pod.containers[at["container"]]
        raise web.HTTPNotFound(text=f"container not found ({at['container']})")

    async def logs(request: web.Request) -> web.Response:
        log = find(request).log
        return web.Response(body=log.read_bytes() if log.exists() else b"")

    async def execute(request: web.Request) -> web.StreamResponse:
        if not (container := find(request)).pid:
            raise web.HTTPNotFound(text=f"container not running ({container.name})")
        stdin, stdout, stderr = (PIPE if request.query.get(name) else DEVNULL for name in ("input", "output", "error"))
        process = await container.exec(request.query.getall("command"), stdin, stdout, stderr)
        socket = web.WebSocketResponse(protocols=(V5, V4), compress=False)
        await socket.prepare(request)
        await Exec(member, request, socket, process).relay()
        return socket

    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH, cafile=member.folder / "ca.crt")
    tls.load_cert_chain(member.folder / "server.crt", member.folder / "server.key")
    tls.verify_mode = ssl.CERT_REQUIRED
    app = web.Application()
    app.router.add_route("*", "/exec/{namespace}/{pod}/{container}", execute)
    app.router.add_get("/containerLogs/{namespace}/{pod}/{container}", logs)
    runner = web.AppRunner(app)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", port, ssl_context=tls).start()
