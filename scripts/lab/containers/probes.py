"""Readiness probes, with their periods, timeouts and thresholds."""
import asyncio
from collections.abc import AsyncIterator

import aiohttp

from container import Container


async def readiness(container: Container, address: str) -> AsyncIterator[bool]:
    """Yields each change of a container that has just started, and so is not ready."""
    if not (probe := container.spec.get("readinessProbe")):
        yield True
        return
    await asyncio.sleep(probe.get("initialDelaySeconds", 0))
    ready, disagreed = False, 0
    while True:
        disagreed = 0 if await passes(probe, container, address) == ready else disagreed + 1
        if disagreed == probe["failureThreshold" if ready else "successThreshold"]:
            ready, disagreed = not ready, 0
            yield ready
        await asyncio.sleep(probe["periodSeconds"])


async def passes(probe: dict, container: Container, address: str) -> bool:
    def port(check: dict) -> int:
        named = {each.get("name"): each["containerPort"] for each in container.spec.get("ports", [])}
        return named.get(check["port"], check["port"])

    try:
        async with asyncio.timeout(probe["timeoutSeconds"]):
            if check := probe.get("exec"):
                return await (await container.exec(check["command"])).wait() == 0
            if check := probe.get("httpGet"):
                url = f"http://{address}:{port(check)}/{check['path'].lstrip('/')}"
                async with aiohttp.request("GET", url, allow_redirects=False) as reply:
                    return reply.status < 400
            if check := probe.get("tcpSocket"):
                (await asyncio.open_connection(address, port(check)))[1].close()
                return True
            return False
    except (OSError, aiohttp.ClientError):
        return False
