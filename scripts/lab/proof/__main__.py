"""python3 -m proof WORK ROUNDS [DIR]. scripts/prove starts it, in namespaces of its own."""
import asyncio
import json
import os
import shutil
import signal
import sys
import time
from pathlib import Path

from witness.client import Unreadable, Witness

from . import balancer, scenarios
from .fleet import Broken, Fleet
from .table import table
from .timeline import timeline
from .trial import Bench, Trial

STARTED = time.monotonic()


def say(words: str) -> None:
    print(f"prove: {time.monotonic() - STARTED:3.0f} s  {words}", file=sys.stderr, flush=True)


async def run_scenarios(fleet: Fleet, rounds: dict[str, list[scenarios.Scenario]], trials: list[Trial]) -> None:
    say(f"starting {'a whole Karmada' if fleet.is_karmada else 'the stand-in'}, its members and the shop")
    await fleet.up()
    gateways = await fleet.gateways()
    bench = Bench(fleet, Witness(balancer.SHOP, [(address, balancer.GATEWAY_PORT) for address in gateways.values()]), trials)
    async with balancer.running(gateways, fleet.folder / "haproxy.log"):
        for name, each_round in rounds.items():
            await scenarios.bring_home(bench)
            await balancer.await_shop()
            say(name)
            for scenario in each_round:
                await scenario(bench)


def save(out: Path, fleet: Fleet, trials: list[Trial], passed: bool) -> None:
    setting = {"controlPlane": "karmada" if fleet.is_karmada else "stand-in", "cores": len(os.sched_getaffinity(0))}
    (out / "results.json").write_text(json.dumps([trial.result() | setting for trial in trials], indent=2) + "\n")
    (out / "timeline.svg").unlink(missing_ok=True)
    if trials:
        (out / "timeline.svg").write_text(timeline(trials))
    (out / "logs").mkdir(exist_ok=True)
    for log in fleet.folder.glob("commands.log") if passed else [*fleet.folder.glob("*.log"), *fleet.folder.glob("*.logs/*")]:
        shutil.copy(log, out / "logs" / str(log.relative_to(fleet.folder)).replace("logs/", ""))


async def main(work: Path, choice: str, out: Path | None) -> int:
    fleet, trials, problems = Fleet(work), list[Trial](), []
    rounds = scenarios.rounds(choice, fleet.is_karmada)
    try:
        await run_scenarios(fleet, rounds, trials)
    except (Broken, Unreadable) as cause:
        problems.append(f"the run stopped: {cause}")
    finally:
        await fleet.down()
    problems += [f"{trial.tool} {trial.scenario}: expected that {what}" for trial in trials for what in trial.unmet]
    if out:
        save(out, fleet, trials, passed=not problems)
    print(table([trial.result() for trial in trials]), flush=True)
    for problem in problems:
        print(f"FAILED: {problem}", file=sys.stderr)
    say("failed" if problems else "every expectation holds")
    return 1 if problems else 0


signal.signal(signal.SIGINT, signal.SIG_DFL)
sys.exit(asyncio.run(main(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3]) if sys.argv[3:] else None)))
