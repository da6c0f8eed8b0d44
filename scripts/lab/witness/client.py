"""The witness's requests. They are plain HTTP/1.0, so that each has a fresh connection and no library tries one twice."""
import asyncio
import contextlib
import functools
import hashlib
import itertools
import json
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from dataclasses import dataclass

from .tally import STORES, Observation, Request, Span

Address = tuple[str, int]

PER_SECOND = {"catalogue": 48, "orders": 6, "uploads": 6}
CANARIES_PER_SECOND = 4
SIZES = {"orders": 256, "uploads": 16384}
TIMEOUT = 20.0
# A request that the machine keeps from being sent for longer is left out, and so lowers the rate. A burst would hide that.
LATEST = 1.0


class Unreadable(Exception):
    """The shop does not say whether it has a write, which is neither kept nor lost."""


@dataclass(frozen=True)
class Reply:
    status: int
    headers: dict[str, str]
    body: bytes


async def ask(address: Address, method: str, path: str, body: bytes = b"") -> Reply:
    """Raises OSError, which a timeout is too, unless a whole reply arrives."""
    async with asyncio.timeout(TIMEOUT):
        reader, writer = await asyncio.open_connection(*address)
        with contextlib.closing(writer):
            writer.write(f"{method} {path} HTTP/1.0\r\nHost: shop\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body)
            head, whole, content = (await reader.read()).partition(b"\r\n\r\n")
    first, *lines = head.decode("latin-1").split("\r\n")
    headers = {name.lower(): value.strip() for name, _, value in (line.partition(":") for line in lines)}
    if not whole or not first[9:12].isdigit() or headers.get("content-length", str(len(content))) != str(len(content)):
        raise ConnectionAbortedError("the reply is cut short")
    return Reply(int(first[9:12]), headers, content)


def contents(store: str, number: int) -> bytes:
    return hashlib.shake_128(f"{store}/{number}".encode()).digest(SIZES[store])


def fault_in(reply: Reply, part: str) -> str:
    if not 200 <= reply.status < 300:
        return f"HTTP {reply.status}"
    if part in STORES:
        return "" if reply.headers.get("writer") else "no writer is named"
    with contextlib.suppress(ValueError):
        if json.loads(reply.body):
            return ""
    return "no products"


async def send(address: Address, part: str, number: int) -> Request:
    start = time.monotonic()
    try:
        if part in STORES:
            reply = await ask(address, "PUT", f"/{part}/{number}", contents(part, number))
        else:
            reply = await ask(address, "GET", "/catalogue/products.json")
    except OSError as error:
        return Request(part, Span(start, time.monotonic()), type(error).__name__, number)
    member, writer = reply.headers.get("member", ""), reply.headers.get("writer", "")
    return Request(part, Span(start, time.monotonic()), fault_in(reply, part), number, member, writer)


async def on_schedule(per_second: float, request: Callable[[], Awaitable[Request]], stop: asyncio.Event) -> list[Request]:
    """No request waits for another, so a slow shop gets as many as a quick one."""
    due, sent = time.monotonic(), []
    while not stop.is_set():
        now = time.monotonic()
        due = max(due, now - LATEST)
        while due <= now:
            sent.append(asyncio.ensure_future(request()))
            due += 1 / per_second
        await asyncio.sleep(due - time.monotonic())
    return await asyncio.gather(*sent)


class Witness:
    def __init__(self, shop: Address, gateways: Iterable[Address]) -> None:
        self._shop, self._gateways = shop, list(gateways)
        self._numbers = itertools.count(1)  # 0 is the canaries'

    @contextlib.asynccontextmanager
    async def watching(self) -> AsyncIterator[asyncio.Future[Observation]]:
        """Uses the shop for as long as the block runs. The observation is there once the block is left."""
        stop = asyncio.Event()
        observation = asyncio.create_task(self._watch(stop))
        try:
            yield observation
        finally:
            stop.set()
            await observation

    async def _watch(self, stop: asyncio.Event) -> Observation:
        start = time.monotonic()
        requests = asyncio.gather(
            *(on_schedule(rate, functools.partial(self._use, part), stop) for part, rate in PER_SECOND.items())
        )
        # The load balancer may hide a second writer, so each member is also offered writes directly.
        offers = (functools.partial(send, gateway, store, 0) for gateway in self._gateways for store in STORES)
        canaries = asyncio.gather(*(on_schedule(CANARIES_PER_SECOND, offer, stop) for offer in offers))
        await stop.wait()
        span = Span(start, time.monotonic())
        return Observation(span, tuple(itertools.chain(*await requests)), tuple(itertools.chain(*await canaries)))

    async def _use(self, part: str) -> Request:
        return await send(self._shop, part, next(self._numbers) if part in STORES else 0)

    async def missing(self, acknowledged: Iterable[Request], patience: float = 30) -> list[Request]:
        """The writes that the shop no longer has, byte for byte."""
        few = asyncio.Semaphore(8)

        async def is_kept(write: Request) -> bool:
            async with few:
                return await self._read(f"/{write.part}/{write.number}", patience) == contents(write.part, write.number)

        writes = list(acknowledged)
        return [write for write, kept in zip(writes, await asyncio.gather(*map(is_kept, writes))) if not kept]

    async def _read(self, path: str, patience: float) -> bytes | None:
        deadline = time.monotonic() + patience
        while True:
            try:
                reply = await ask(self._shop, "GET", path)
                if reply.status in (200, 404):
                    return reply.body if reply.status == 200 else None
                cause = f"HTTP {reply.status}"
            except OSError as error:
                cause = repr(error)
            if time.monotonic() >= deadline:
                raise Unreadable(f"{path} cannot be read back: {cause}")
            await asyncio.sleep(0.5)
