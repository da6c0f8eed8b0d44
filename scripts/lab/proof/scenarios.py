"""What is done to the shop, and what must then be true."""
import shlex
import sys
from collections.abc import Awaitable, Callable

from .fleet import AT_HOME, MEMBERS, until
from .trial import REFUSED, Bench, Trial

HOME = "member1"

# How traffic follows a move.
TRAFFIC = ("--before-release", "examples/shift-traffic.sh")

# fedctl copies no data, so what has some stays, together with what needs the database beside it.
STAYING = ("statefulset/postgres", "deployment/uploads", "deployment/orders", "cronjob/sales")
DATA = tuple(f"--skip=shop/{workload}" for workload in STAYING)
LEFT_AT_HOME = sorted(["gateway", *(workload.partition("/")[2] for workload in STAYING)])

# The CronJob's Job may be running.
ABANDON_DATA = ("--accept=data-left-behind", "--accept=restarts-work")


async def drain(bench: Bench) -> None:
    async with bench.trial("drain") as trial:
        refusal = await bench.attempt("fedctl", "drain", HOME, *TRAFFIC)
        safe = next((shlex.split(line) for line in refusal.output.splitlines() if line.startswith("fedctl drain")), ["false"])
        trial.runs += [refusal, await bench.run(*safe)]
        trial.stayed = sorted(await bench.fleet.workloads(HOME))
    trial.expect(
        refusal.status == REFUSED and "data-left-behind" in refusal.output, "a drain that would leave data behind is refused"
    )
    trial.expect(trial.stayed == LEFT_AT_HOME, f"only {', '.join(LEFT_AT_HOME)} stay")
    expect_no_harm(trial)


async def restore(bench: Bench) -> None:
    async with bench.trial("restore") as trial:
        trial.runs.append(await bench.run("fedctl", "restore", HOME, *TRAFFIC))
    trial.expect(await bench.fleet.layout() == AT_HOME, "everything runs where it did")
    expect_no_harm(trial)


async def roll(bench: Bench) -> None:
    command = (sys.executable, "-m", "proof.power_cycle", str(bench.fleet.folder))
    async with bench.trial("roll") as trial:
        trial.runs.append(await bench.run("fedctl", "roll", *MEMBERS, "--reason=proof", *TRAFFIC, *DATA, "--", *command))
    trial.stayed = sorted({workload for outage in trial.outages for workload in outage.workloads})
    trial.expect(tuple(outage.member for outage in trial.outages) == MEMBERS, "each member loses power once")
    trial.expect(trial.stayed == LEFT_AT_HOME, f"only {', '.join(LEFT_AT_HOME)} lose power")
    trial.expect(await bench.fleet.layout() == AT_HOME, "everything runs where it did")
    expect_no_harm(trial)


def expect_no_harm(trial: Trial) -> None:
    """A skipped database is down while its member is. That excuses the failures here, and hides them from no figure."""
    skipped_and_off = [outage.span for outage in trial.outages if "postgres" in outage.workloads]
    trial.expect(
        not trial.observation.failed_outside(trial.pauses + skipped_and_off), "no request fails, but to data that is stopped"
    )
    trial.expect(not trial.lost, "no acknowledged write is lost")
    trial.expect(not trial.two_writers, "there are never two writers")


async def control_traffic(bench: Bench) -> None:
    """Nothing tells HAProxy, so it sends to the old copy until its health checks fail."""
    async with bench.trial("control-traffic") as trial:
        trial.runs.append(await bench.run("fedctl", "drain", HOME, *DATA))
        trial.stayed = sorted(await bench.fleet.workloads(HOME))
    trial.expect(any(request.part == "catalogue" for request in trial.observation.failed), "the witness sees failed requests")
    trial.expect(not trial.lost, "no acknowledged write is lost")


async def control_data(bench: Bench) -> None:
    """--min-ready keeps both copies running for longer than the witness may go without a write to each."""
    async with bench.trial("control-data") as trial:
        trial.runs.append(await bench.run("fedctl", "drain", HOME, *TRAFFIC, *ABANDON_DATA, "--min-ready=1s"))
        trial.stayed = sorted(await bench.fleet.workloads(HOME))
    trial.expect({write.part for write in trial.lost} == {"orders", "uploads"}, "the witness sees lost orders and lost uploads")
    trial.expect(trial.two_writers, "the witness sees two writers")


async def taint_by_karmadactl(bench: Bench) -> None:
    async with bench.trial("drain", "karmadactl") as trial:
        trial.runs.append(await bench.run("karmadactl", "taint", "clusters", HOME, "maintenance=true:NoExecute"))
        await until(lambda: bench.fleet.workloads(HOME), {}, f"Karmada to empty {HOME}")


async def bring_home(bench: Bench) -> None:
    """Undoes a round unwatched, at any cost to the data."""
    if await bench.fleet.layout() != AT_HOME:
        await bench.run("fedctl", "restore", HOME, *ABANDON_DATA, "--delete-claims")
        await until(bench.fleet.layout, AT_HOME, "the shop to come home")
    bench.forget_writes()


Scenario = Callable[[Bench], Awaitable[None]]


def rounds(is_karmada: bool) -> list[list[Scenario]]:
    """Each round starts with the shop at home, a new HAProxy and no write owed."""
    return [[drain, restore, roll], [control_traffic], [control_data]] + ([[taint_by_karmadactl]] if is_karmada else [])
