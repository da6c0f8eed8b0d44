"""HAProxy in front of the fleet, with the shop's own configuration."""
import asyncio
import contextlib
import csv
import os
from collections.abc import AsyncIterator
from pathlib import Path

from witness.tally import PARTS

from .fleet import AT_HOME, MEMBERS, PORT, ROOT, until

SHOP = ("127.0.0.1", PORT + 20)
ADMIN = ("127.0.0.1", PORT + 21)
GATEWAY_PORT = 8080
ENVIRONMENT = {"SHOP": "%s:%d" % SHOP, "HAPROXY": "%s:%d" % ADMIN}


@contextlib.asynccontextmanager
async def running(gateways: dict[str, str], log: Path) -> AsyncIterator[None]:
    """A new HAProxy, which sends to every member in which a part is healthy. The shop must be at home."""
    env = os.environ | ENVIRONMENT | {member.upper(): address for member, address in gateways.items()}
    with log.open("ab") as out:
        process = await asyncio.create_subprocess_exec(
            "haproxy", "-db", "-f", ROOT / "examples/shop/haproxy.cfg", env=env, stdout=out, stderr=out, start_new_session=True
        )
    try:
        await await_shop()
        yield
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.terminate()
        await process.wait()


async def await_shop() -> None:
    await until(healthy, {member: set(PARTS) & AT_HOME[member].keys() for member in MEMBERS}, "HAProxy to find the shop at home")


async def healthy() -> dict[str, set[str]]:
    """For each member, the parts that HAProxy's checks have not marked down there. Empty while HAProxy starts."""
    try:
        reader, writer = await asyncio.open_connection(*ADMIN)
    except ConnectionRefusedError:
        return {}
    with contextlib.closing(writer):
        writer.write(b"show stat -1 4 -1\n")
        servers = list(csv.DictReader((await reader.read()).decode().removeprefix("# ").splitlines()))
    up = [server for server in servers if server["status"].startswith("UP")]
    return {member: {each["pxname"].removeprefix("shop.") for each in up if each["svname"] == member} for member in MEMBERS}
