"""Tells when fedctl has stored a phase on the control plane, so that it can be killed there."""
import asyncio
import contextlib
import json
from collections.abc import AsyncIterator, Collection, Iterator

from .fleet import HOME, Fleet

WATCHED = ("resourcebinding/postgres-statefulset", f"cluster/{HOME}")


def phases_in(stored: dict) -> Iterator[str]:
    annotations = stored["metadata"].get("annotations", {})
    move, copy, traffic, roll = (
        json.loads(annotations.get(f"fedctl.io/{key}", "{}")) for key in ("moving", "copy", "traffic", "roll")
    )
    if move:
        yield "moving"
    if copy:
        yield "starting" if copy["stage"] == "running" and "pause" in copy else copy["stage"]
    if copy.get("stage") == "stopped" and not any(
        each.get("status", {}).get("readyReplicas") for each in stored["status"]["aggregatedStatus"]
    ):
        yield "down"
    if traffic:
        yield f"{traffic['stage']}-{traffic['position']}"
    if roll:
        yield roll["phase"]


class Phases:
    """Those that the database's move, and its home's traffic and roll, have entered since the watch began."""

    def __init__(self) -> None:
        self.entered = set[str]()
        self._changed = asyncio.Condition()

    async def reach(self, any_of: Collection[str]) -> None:
        async with self._changed:
            await self._changed.wait_for(lambda: not self.entered.isdisjoint(any_of))

    async def follow(self, lines: asyncio.StreamReader, before: set[str]) -> None:
        async for line in lines:
            now = phases_of(line)
            async with self._changed:
                self.entered |= now - before
                self._changed.notify_all()
            before = now


def phases_of(line: bytes) -> set[str]:
    return set(phases_in(json.loads(line)))


@contextlib.asynccontextmanager
async def watching(fleet: Fleet) -> AsyncIterator[Phases]:
    phases = Phases()
    async with contextlib.AsyncExitStack() as stack:
        for name in WATCHED:
            lines = await stack.enter_async_context(fleet.watch(name))
            stack.callback(asyncio.create_task(phases.follow(lines, phases_of(await lines.readline()))).cancel)
        yield phases
