"""The roll's COMMAND: python3 -m proof.power_cycle DIR

It kills every container of the member FEDCTL_CLUSTER, and lets none start for a while.
"""
import asyncio
import json
import os
import sys
import time
from dataclasses import asdict, dataclass
from pathlib import Path

from witness.tally import Span

from .fleet import Fleet

SECONDS_OFF = 3
RECORD = "outages.jsonl"


@dataclass(frozen=True)
class Outage:
    member: str
    workloads: list[str]  # that were still there
    start: float
    end: float

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


def take_outages(fleet: Fleet) -> list[Outage]:
    """Those since the last call."""
    record = fleet.folder / RECORD
    lines = record.read_text().splitlines() if record.exists() else []
    record.unlink(missing_ok=True)
    return [Outage(**json.loads(line)) for line in lines]


async def power_cycle(fleet: Fleet, member: str) -> None:
    start, off = time.monotonic(), fleet.folder / f"{member}.off"
    off.touch()
    workloads, _ = await asyncio.gather(fleet.workloads(member), asyncio.sleep(SECONDS_OFF))
    off.unlink()
    with (fleet.folder / RECORD).open("a") as record:
        print(json.dumps(asdict(Outage(member, sorted(workloads), start, time.monotonic()))), file=record)


if __name__ == "__main__":
    asyncio.run(power_cycle(Fleet(Path(sys.argv[1])), os.environ["FEDCTL_CLUSTER"]))
