"""The kubelet's exec endpoint, in versions 4 and 5 of the channel protocol. Only version 5 can close standard input."""
import asyncio, contextlib, json, ssl

from aiohttp import WSMsgType, web

from member import Member
from pods import Pod

STDIN, STDOUT, STDERR, STATUS, CLOSE = 0, 1, 2, 3, 255


async def serve(member: Member, port: int, pods: dict[str, Pod]) -> None:
    async def run(request: web.Request) -> web.StreamResponse:
        at, asked = request.match_info, request.query
        pod = next((p for p in pods.values() if (p.meta["namespace"], p.meta["name"]) == (at["namespace"], at["pod"])), None)
        if not (container := pod and pod.containers.get(at["container"])) or not container.pid:
            raise web.HTTPNotFound(text=f"container not found ({at['container']})")
        socket = web.WebSocketResponse(protocols=("v5.channel.k8s.io", "v4.channel.k8s.io"), compress=False)
        await socket.prepare(request)
        pipe = lambda name: asyncio.subprocess.PIPE if asked.get(name) else asyncio.subprocess.DEVNULL
        process, carried = (
            await container.exec(asked.getall("command"), stdin=pipe("input"), stdout=pipe("output"), stderr=pipe("error")),
            0,
        )

        def count(data: bytes) -> None:
            nonlocal carried
            carried += len(data)
            if carried > 8 << 20 and member.marked("lossy") and request.transport:
                request.transport.abort()

        async def send(channel: int, source: asyncio.StreamReader | None) -> None:
            while source and (data := await source.read(32768)):
                count(data)
                with contextlib.suppress(OSError):  # as on a real node, the command outlives its stream
                    await socket.send_bytes(bytes([channel]) + data)

        async def finish() -> None:
            await asyncio.gather(send(STDOUT, process.stdout), send(STDERR, process.stderr))
            code = await process.wait()
            failure = {
                "status": "Failure",
                "reason": "NonZeroExitCode",
                "message": f"command terminated with exit code {code}",
                "details": {"causes": [{"reason": "ExitCode", "message": str(code)}]},
            }
            with contextlib.suppress(OSError):
                await socket.send_bytes(
                    bytes([STATUS]) + json.dumps({"metadata": {}, **(failure if code else {"status": "Success"})}).encode()
                )
            await socket.close()

        await socket.send_bytes(bytes([STDOUT if process.stdout else STDERR if process.stderr else STATUS]))
        finished = asyncio.create_task(finish())
        async for message in socket:
            with contextlib.suppress(OSError):
                if message.type == WSMsgType.BINARY and process.stdin and message.data[0] == STDIN:
                    count(message.data)
                    process.stdin.write(message.data[1:])
                    await process.stdin.drain()
                elif process.stdin and message.data == bytes([CLOSE, STDIN]) and socket.ws_protocol == "v5.channel.k8s.io":
                    process.stdin.close()
        if process.stdin:
            process.stdin.close()
        await asyncio.shield(finished)
        return socket

    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH, cafile=member.folder / "ca.crt")
    tls.load_cert_chain(member.folder / "server.crt", member.folder / "server.key")
    tls.verify_mode = ssl.CERT_REQUIRED
    app = web.Application()
    app.router.add_route("*", "/exec/{namespace}/{pod}/{container}", run)
    runner = web.AppRunner(app)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", port, ssl_context=tls).start()
