"""One API server of the lab, as its admin."""
import asyncio
import contextlib
import json
import ssl
from collections.abc import AsyncIterator, Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import aiohttp

from .objects import Key, Object, key_of, name_of, namespace_of

Handler = Callable[[Object | None, Object], None]
"""Is given an object as it was, if it is not new, and as it is. A deleted one is given as if it were new."""


class ApiError(Exception):
    def __init__(self, code: int, message: str) -> None:
        super().__init__(message)
        self.code = code


@dataclass(frozen=True)
class Kind:
    api_version: str
    name: str

    @staticmethod
    def of(obj: Object) -> "Kind":
        return Kind(obj["apiVersion"], obj["kind"])

    def new(self, key: Key) -> Object:
        metadata = {"name": key[1]} | ({"namespace": key[0]} if key[0] else {})
        return {"apiVersion": self.api_version, "kind": self.name, "metadata": metadata}


class Cache:
    """The objects of one kind. They are shared, so change only a copy."""

    def __init__(self) -> None:
        self.objects: dict[Key, Object] = {}
        self.version = 0
        self._advanced = asyncio.Event()

    def __iter__(self) -> Iterator[Object]:
        return iter(list(self.objects.values()))

    def get(self, key: Key) -> Object | None:
        return self.objects.get(key)

    def advance(self, version: str) -> None:
        self.version = int(version)
        self._advanced.set()
        self._advanced = asyncio.Event()

    async def reach(self, version: int) -> None:
        try:
            while self.version < version:
                await asyncio.wait_for(self._advanced.wait(), 10)
        except asyncio.TimeoutError:
            raise ApiError(504, "the watch has fallen behind") from None


class Api:
    def __init__(self, folder: Path, port: int, agent: str) -> None:
        self.port, self.url = port, f"https://127.0.0.1:{port}"
        self.tls = ssl.create_default_context(cafile=folder / "ca.crt")
        self.tls.load_cert_chain(folder / "admin.crt", folder / "admin.key")
        self.session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(ssl=self.tls, limit=0),
            headers={"User-Agent": agent},
            skip_auto_headers=["Accept-Encoding", "Content-Type"],
            read_bufsize=2**22,
            timeout=aiohttp.ClientTimeout(),
        )
        self._plurals: dict[Kind, str] = {}
        self._caches: dict[Kind, Cache] = {}
        self._watches: dict[Kind, asyncio.Task[None]] = {}
        self._handlers: list[tuple[tuple[Kind, ...], Handler]] = []

    @contextlib.asynccontextmanager
    async def send(
        self, method: str, path: str, body: Object | None = None, headers: dict[str, str] | None = None
    ) -> AsyncIterator[aiohttp.ClientResponse]:
        content = {"Content-Type": "application/merge-patch+json" if method == "PATCH" else "application/json"}
        try:
            async with self.session.request(method, self.url + path, json=body, headers=content | (headers or {})) as reply:
                if reply.status >= 400:
                    is_status = reply.content_type == "application/json"
                    raise ApiError(reply.status, (await reply.json())["message"] if is_status else await reply.text())
                yield reply
        except (aiohttp.ClientError, OSError) as error:
            raise ApiError(0, f"{self.url} does not answer: {error}") from error

    async def request(self, method: str, path: str, body: Object | None = None) -> Object:
        async with self.send(method, path, body) as reply:
            return await reply.json()

    def on_change(self, handler: Handler, *kinds: Kind) -> None:
        """Calls the handler for changes of those kinds, or of all, once they are watched."""
        self._handlers.append((kinds, handler))

    async def watch(self, kind: Kind) -> Cache:
        if kind not in self._caches:
            path = await self._path(kind)
            if kind not in self._caches:
                self._caches[kind] = Cache()
                self._watches[kind] = asyncio.create_task(self._follow(kind, path))
        cache = self._caches[kind]
        await cache.reach(1)
        return cache

    async def serves(self, kind: Kind) -> bool:
        try:
            return bool(await self._path(kind))
        except ApiError as error:
            if error.code != 404:
                raise
            return False

    async def find(self, kind: Kind, key: Key) -> Object | None:
        return (await self.watch(kind)).get(key)

    def __getitem__(self, kind: Kind) -> Cache:
        """The cache of a kind that is being watched."""
        return self._caches[kind]

    async def save(self, current: Object | None, wanted: Object, subresource: str = "") -> Object:
        """Creates the object, or replaces it if it differs. That fails with 409 if it has changed or gone since it was read."""
        if current is None:
            return await self._write("POST", wanted, "", wanted)
        try:
            return current if wanted == current else await self._write("PUT", wanted, f"/{name_of(wanted)}{subresource}", wanted)
        except ApiError as error:
            raise ApiError(409 if error.code == 404 else error.code, str(error)) from None

    async def patch(self, obj: Object, patch: Object, subresource: str = "") -> Object:
        return await self._write("PATCH", obj, f"/{name_of(obj)}{subresource}", patch)

    async def delete(self, obj: Object, **options: object) -> None:
        options = {"propagationPolicy": "Background", "preconditions": {"uid": obj["metadata"]["uid"]}, **options}
        try:
            await self._write("DELETE", obj, f"/{name_of(obj)}", options)
        except ApiError as error:
            if error.code != 404:
                raise

    async def _write(self, method: str, obj: Object, suffix: str, body: Object) -> Object:
        """Returns once the cache shows the write, so that nothing is decided from what was there before."""
        kind = Kind.of(obj)
        written = await self.request(method, await self._path(kind, namespace_of(obj)) + suffix, body)
        written["metadata"].pop("managedFields", None)
        if kind in self._caches:
            await self._caches[kind].reach(int(written["metadata"].get("resourceVersion", 0)))
        return written

    async def _path(self, kind: Kind, namespace: str = "") -> str:
        root = f"/{'apis' if '/' in kind.api_version else 'api'}/{kind.api_version}"
        if kind not in self._plurals:
            served = (await self.request("GET", root))["resources"]
            self._plurals |= {Kind(kind.api_version, each["kind"]): each["name"] for each in served if "/" not in each["name"]}
        if kind not in self._plurals:
            raise ApiError(404, f'no matches for kind "{kind.name}" in version "{kind.api_version}"')
        return f"{root}{namespace and '/namespaces/'}{namespace}/{self._plurals[kind]}"

    async def _follow(self, kind: Kind, path: str) -> None:
        cache = self._caches[kind]
        while True:
            try:
                listed = await self.request("GET", path)
                self._replace(kind, listed["items"])
                cache.advance(listed["metadata"]["resourceVersion"])
                async with self.send("GET", f"{path}?watch=1&resourceVersion={cache.version}") as reply:
                    async for line in reply.content:
                        event = json.loads(line)
                        if event["type"] == "ERROR":
                            break
                        self._store(kind, event["object"], deleted=event["type"] == "DELETED")
                        cache.advance(event["object"]["metadata"]["resourceVersion"])
            except ApiError as error:
                if error.code == 404:
                    self._replace(kind, [])
                await asyncio.sleep(5 if error.code == 404 else 0.5)

    def _replace(self, kind: Kind, objects: list[Object]) -> None:
        cache = self._caches[kind]
        for key in cache.objects.keys() - set(map(key_of, objects)):
            self._store(kind, cache.objects[key], deleted=True)
        for obj in objects:
            self._store(kind, obj | {"apiVersion": kind.api_version, "kind": kind.name}, deleted=False)

    def _store(self, kind: Kind, obj: Object, deleted: bool) -> None:
        obj["metadata"].pop("managedFields", None)
        objects = self._caches[kind].objects
        old = objects.pop(key_of(obj), None)
        if not deleted:
            objects[key_of(obj)] = obj
        if deleted or old != obj:
            for kinds, handler in self._handlers:
                if not kinds or kind in kinds:
                    asyncio.get_running_loop().call_soon(handler, None if deleted else old, obj)
