"""One scenario under the witness: the commands that it ran, what was seen, and which expectations failed."""
import asyncio
import contextlib
import os
import re
import shlex
import signal
import time
from asyncio.subprocess import DEVNULL, PIPE, STDOUT
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from dataclasses import dataclass, field

from witness.client import Witness
from witness.tally import PARTS, STORES, Observation, Request, Span

from . import balancer, phases, reports
from .fleet import ROOT, Broken, Fleet
from .power_cycle import Outage, take_outages

LEAST_RATE = 50
SECONDS_BEFORE, SECONDS_AFTER = 3, 3
COMMAND_TIMEOUT = 900
FAILED, REFUSED, KILLED = 1, 3, -signal.SIGKILL
IDLE = ("pending", "done")
ROLL_PHASE = re.compile(r"cluster/(\S+) ([a-z-]+) \(step \d+ of \d+\)$")


@dataclass(frozen=True)
class Run:
    """A command that has ended, with each line of its output at the time when it came."""

    words: tuple[str, ...]
    status: int
    span: Span
    lines: tuple[tuple[float, str], ...]

    @property
    def output(self) -> str:
        return "".join(line for _, line in self.lines)

    @property
    def ending(self) -> str:
        return "".join(line for _, line in self.lines[-12:])

    def phases(self) -> list[tuple[str, Span]]:
        """A roll's phases as it logged them, or else the whole command."""
        logged = [(at, found[1], found[2]) for at, line in self.lines if (found := ROLL_PHASE.search(line))]
        ends = [at for at, _, _ in logged[1:]] + [self.span.end]
        phases = [(f"{phase} {member}", Span(at, end)) for (at, member, phase), end in zip(logged, ends) if phase not in IDLE]
        return phases or [("refused" if self.status == REFUSED else self.words[1], self.span)]


@dataclass
class Trial:
    scenario: str
    tool: str
    observation: Observation = field(init=False)
    runs: list[Run] = field(default_factory=list)
    pauses: list[reports.Pause] = field(default_factory=list)
    probes: int = 0
    failed_probes: int = 0
    killed_in: list[str] = field(default_factory=list)
    outages: list[Outage] = field(default_factory=list)
    lost: list[Request] = field(default_factory=list)
    load: float = 0
    unmet: list[str] = field(default_factory=list)

    @property
    def two_writers(self) -> list[tuple[str, Span]]:
        return [(store, span) for store in STORES for span in self.observation.two_writers(store)]

    @property
    def failed_outside_pauses(self) -> list[Request]:
        return self.observation.failed_outside(
            {store: [each.span for each in self.pauses if each.part == store] for store in STORES}
        )

    def expect(self, holds: object, what: str) -> None:
        if not holds:
            self.unmet.append(what)

    def result(self) -> dict:
        """Its entry in results.json, which is a row of the table in docs/proof.md.

        Times are seconds from the start of the observation. twoWriters counts the times that there were two, killedIn names
        the phases in which fedctl was killed, and unmet has the expectations that failed.
        """
        seen = self.observation

        def at(moment: float) -> float:
            return round(moment - seen.span.start, 2)

        return {
            "scenario": self.scenario,
            "tool": self.tool,
            "requests": len(seen.requests),
            "failed": len(seen.failed),
            "failedOutsidePauses": len(self.failed_outside_pauses),
            "acknowledged": len(seen.acknowledged),
            "lost": len(self.lost),
            "twoWriters": len(self.two_writers),
            "failedByPart": {part: sum(request.part == part for request in seen.failed) for part in PARTS},
            "longestGapSeconds": {part: round(seen.longest_gap(part), 2) for part in PARTS},
            "twoWritersSeconds": round(sum(span.seconds for _, span in self.two_writers), 2),
            "pauses": [
                {"part": each.part, "at": at(each.span.start), "seconds": round(each.span.seconds, 2)} for each in self.pauses
            ],
            "killedIn": self.killed_in,
            "seconds": at(seen.span.end),
            "rate": round(seen.rate, 1),
            "load": round(self.load, 1),
            "unmet": self.unmet,
            "failures": [
                {"at": at(request.span.start), "part": request.part, "cause": request.failure}
                for request in sorted(seen.failed, key=lambda request: request.span)
            ],
        }


class Bench:
    """Runs commands on the fleet, and keeps the writes that the shop owes its customers."""

    def __init__(self, fleet: Fleet, witness: Witness, trials: list[Trial]) -> None:
        self.fleet, self._trials = fleet, trials
        self._witness, self._owed = witness, list[Request]()
        self._current, self._state = Trial("", ""), fleet.folder / "state"
        self._programs = {
            "fedctl": os.environ["FEDCTL"],
            "karmadactl": os.path.join(os.environ.get("KARMADA_BIN", ""), "karmadactl"),
        }

    def forget_writes(self) -> None:
        self._owed.clear()

    @contextlib.asynccontextmanager
    async def trial(self, scenario: str, tool: str = "fedctl") -> AsyncIterator[Trial]:
        """Watches the block, and then reads back every write that is owed, those of earlier trials too."""
        trial = self._current = Trial(scenario, tool)
        began = time.time()
        async with self._witness.watching() as observation:
            await asyncio.sleep(SECONDS_BEFORE)
            yield trial
            await self.fleet.settle()
            await asyncio.sleep(SECONDS_AFTER)
        trial.observation, trial.outages, trial.load = observation.result(), take_outages(self.fleet), os.getloadavg()[0]
        self._current, reported = Trial("", ""), reports.read(self._state, began)
        trial.pauses = reports.pauses(reported)
        trial.probes, trial.failed_probes = reports.probes(reported, "requests"), reports.probes(reported, "failed")
        self._owed += trial.observation.acknowledged
        trial.lost = await self._witness.missing(self._owed)
        self._owed = list(set(self._owed) - set(trial.lost))
        trial.expect(trial.observation.rate >= LEAST_RATE, f"the witness sends {LEAST_RATE} requests a second")
        trial.expect(
            {write.part for write in trial.observation.acknowledged} == set(STORES), "orders and uploads are acknowledged"
        )
        self._trials.append(trial)

    async def run(self, *words: str) -> Run:
        run = await self.attempt(*words)
        if run.status:
            raise Broken(f"{shlex.join(words)} exited {run.status}, and ended with:\n{run.ending}")
        return run

    async def kill_in_each(self, wanted: Collection[str], *words: str) -> None:
        """Runs the command again and again, and kills it whenever it has stored another of these phases."""
        async with phases.watching(self.fleet) as stored:
            while due := [phase for phase in wanted if phase not in stored.entered]:
                run = await self.attempt(*words, killed_when=lambda: stored.reach(due))
                hit = [phase for phase in due if phase in stored.entered]
                if run.status != KILLED or not hit:
                    raise Broken(f"{shlex.join(words)} exited {run.status} before {', '.join(due)}:\n{run.ending}")
                self._current.killed_in += hit

    async def attempt(self, *words: str, killed_when: Callable[[], Awaitable[object]] = asyncio.Future) -> Run:
        env = os.environ | balancer.ENVIRONMENT
        env |= {"KUBECONFIG": str(self.fleet.kubeconfig), "XDG_STATE_HOME": str(self._state)}
        start, lines = time.monotonic(), []
        # Linux shares the CPU among sessions, so in one of its own the tool takes nothing from the witness's share.
        process = await asyncio.create_subprocess_exec(
            self._programs[words[0]],
            *words[1:],
            cwd=ROOT,
            env=env,
            stdin=DEVNULL,
            stdout=PIPE,
            stderr=STDOUT,
            start_new_session=True,
        )
        assert process.stdout

        async def kill_in_time() -> None:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(killed_when(), COMMAND_TIMEOUT)
            process.kill()

        killer = asyncio.create_task(kill_in_time())
        async for line in process.stdout:
            lines.append((time.monotonic(), line.decode(errors="replace")))
        killer.cancel()
        run = Run(words, await process.wait(), Span(start, time.monotonic()), tuple(lines))
        with (self.fleet.folder / "commands.log").open("a") as log:
            log.write(f"$ {shlex.join(words)}\n")
            log.writelines(f"{at - start:6.1f}  {line}" for at, line in lines)
            log.write(f"{run.span.seconds:6.1f}  exit {run.status}\n\n")
        self._current.runs.append(run)
        return run
