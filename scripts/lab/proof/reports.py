"""What fedctl itself says of its runs, from the Reports in its history. A run that was killed has one there too."""
import json
import time
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from witness.tally import Span

# The part of the shop that each workload with a volume stops.
STOPS = {"postgres": "orders", "uploads": "uploads"}


@dataclass(frozen=True, order=True)
class Pause:
    part: str
    span: Span


def on_monotonic_clock(stamp: str) -> float:
    return datetime.fromisoformat(stamp).timestamp() - time.time() + time.monotonic()


def read(state: Path, since: float) -> list[dict]:
    files = (file for file in sorted(state.glob("fedctl/history/*.json")) if file.stat().st_mtime >= since)
    return [json.loads(text) for file in files if (text := file.read_text())]


def pauses(reports: list[dict]) -> list[Pause]:
    """One whose end nobody has reported excuses nothing."""
    ends = {
        (copy["name"], copy["stopped"]): copy["resumed"]
        for each in reports
        for copy in each.get("copies", [])
        if "resumed" in copy
    }
    return sorted(
        Pause(STOPS[name], Span(on_monotonic_clock(stopped), on_monotonic_clock(end))) for (name, stopped), end in ends.items()
    )


def probes(reports: list[dict], count: str) -> int:
    return sum(probe[count] for report in reports for probe in report.get("probes", []))
