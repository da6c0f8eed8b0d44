"""The stand-in's own HTTPS server, to which kube-apiserver turns for admission and for all of cluster.karmada.io."""
import ssl
from collections.abc import Awaitable, Callable
from pathlib import Path

from aiohttp import web

from kube.api import Api

from . import admission
from .cluster_api import ROOT, ClusterApi
from .clusters import Member
from .proxy import MemberProxy
from .relay import failure

OPEN = (admission.PATH, "/healthz")


@web.middleware
async def only_aggregator(
    request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
) -> web.StreamResponse:
    """Only kube-apiserver may say who the user is, and it has checked that user's rights."""
    subject = (request.get_extra_info("peercert") or {}).get("subject")
    if request.path in OPEN or subject == ((("commonName", "front-proxy"),),):
        return await handler(request)
    return failure(401, "Unauthorized", "Unauthorized")


async def healthz(request: web.Request) -> web.Response:
    return web.Response(text="ok")


async def serve(folder: Path, port: int, karmada: Api, members: dict[str, Member]) -> None:
    app = web.Application(middlewares=[only_aggregator], client_max_size=2**24)
    app.router.add_get("/healthz", healthz)
    app.router.add_post(admission.PATH, admission.review)
    app.router.add_route("*", ROOT + "/clusters/{name}/proxy{path:.*}", MemberProxy(karmada, members).forward)
    app.add_routes(ClusterApi(karmada).routes())
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH, cafile=folder / "ca.crt")
    tls.load_cert_chain(folder / "server.crt", folder / "server.key")
    tls.verify_mode = ssl.CERT_OPTIONAL
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", port, ssl_context=tls).start()
