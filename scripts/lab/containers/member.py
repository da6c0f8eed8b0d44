"""A member's API server, and a watched copy of what its nodes need to know."""
import asyncio
import json
import ssl
from pathlib import Path

import aiohttp

from addresses import Addresses


class Member:
    def __init__(self, folder: Path, name: str, port: int) -> None:
        self.folder, self.name, self.addresses = folder, name, Addresses(port)
        self.seen: dict[str, dict[str, dict]] = {}  # by resource, then by uid
        self._change = asyncio.Event()
        self._watches: list[asyncio.Task] = []
        tls = ssl.create_default_context(cafile=folder / "ca.crt")
        tls.load_cert_chain(folder / "admin.crt", folder / "admin.key")
        self._api = aiohttp.ClientSession(
            f"https://127.0.0.1:{port}",
            connector=aiohttp.TCPConnector(ssl=tls),
            read_bufsize=2**22,
            timeout=aiohttp.ClientTimeout(),
        )

    def marked(self, state: str) -> bool:
        return self.path(state).exists()

    def path(self, suffix: str) -> Path:
        return self.folder / f"{self.name}.{suffix}"

    def find(self, kind: str, namespace: str, name: str) -> dict | None:
        return next(
            (o for o in self.seen[kind].values() if (o["metadata"]["namespace"], o["metadata"]["name"]) == (namespace, name)),
            None,
        )

    async def call(self, method: str, path: str, body: dict | None = None) -> dict:
        """Tries until the server answers, as a kubelet does through an outage."""
        kind = "application/merge-patch+json" if method == "PATCH" else "application/json"
        while True:
            try:
                async with self._api.request(
                    method, "/api/v1/" + path, data=body and json.dumps(body), headers={"Content-Type": kind}
                ) as reply:
                    return await reply.json()
            except aiohttp.ClientError:
                await asyncio.sleep(1)

    async def patch(self, kind: str, target: dict, change: dict, part: str = "") -> dict:
        meta = target["metadata"]
        scope = f"namespaces/{meta['namespace']}/" if "namespace" in meta else ""
        return await self.call("PATCH", f"{scope}{kind}/{meta['name']}{part}", {"metadata": {"uid": meta["uid"]}, **change})

    async def changed(self) -> None:
        await self._change.wait()
        await asyncio.sleep(0.05)
        self._change.clear()

    async def watch(self, *kinds: str) -> None:
        self._watches = [asyncio.create_task(self._follow(kind)) for kind in kinds]
        while len(self.seen) < len(kinds):
            await asyncio.sleep(0.1)

    async def _follow(self, kind: str) -> None:
        while True:
            try:
                listed = await self.call("GET", kind)
                self.seen[kind] = {o["metadata"]["uid"]: o for o in listed["items"]}
                self._change.set()
                async with self._api.get(
                    f"/api/v1/{kind}?watch=1&resourceVersion={listed['metadata']['resourceVersion']}"
                ) as reply:
                    async for line in reply.content:
                        event = json.loads(line)
                        self.seen[kind][uid := event["object"]["metadata"]["uid"]] = event["object"]
                        if event["type"] == "DELETED":
                            del self.seen[kind][uid]
                        self._change.set()
            except (aiohttp.ClientError, KeyError, ValueError):
                await asyncio.sleep(1)
