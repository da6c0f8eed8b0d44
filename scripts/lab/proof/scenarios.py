"""What is done to the shop, and what must then be true."""
import json
import sys
from collections.abc import Awaitable, Callable

from . import balancer
from .fleet import AT_HOME, HOME, MEMBERS, Layout, until
from .trial import FAILED, REFUSED, SECONDS_AFTER, Bench, Trial

TRAFFIC = ("--traffic=examples/traffic/haproxy.sh", "--traffic-wait=2s")
PROBES = tuple("--probe=http://%s:%d" % balancer.SHOP + path for path in ("/catalogue/products.json", "/orders/healthz"))
# The lab runs this machine's rsync, whatever the image.
COPY = ("--copy-data", "--mover-image=mover")
# The CronJob's Job may be running.
JOBS = "--wait-for-jobs=1m"

DRAIN = ("fedctl", "drain", HOME, *COPY, *TRAFFIC, *PROBES, JOBS)
RESTORE = ("fedctl", "restore", HOME, *COPY, *TRAFFIC, *PROBES, "--accept=restarts-work")

GUEST = {"catalogue": 3, "gateway": 1}
AWAY: Layout = {HOME: {}, "member2": AT_HOME[HOME] | GUEST, "member3": GUEST}

COPY_PHASES = ("moving", "inspecting", "warming", "stopped", "down", "committed", "starting")
DRAIN_PHASES = (*COPY_PHASES, "switching-off", "switched-off", "settled-off")
RESTORE_PHASES = (*COPY_PHASES, "switching-on", "switched-on")
ROLL_PHASES = ("draining", "down", "maintaining", "awaiting-ready", "checking", "restoring", "switched-on", "soaking")

WITHOUT_DATA = [
    f"--skip=shop/{each}" for each in ("statefulset/postgres", "deployment/uploads", "deployment/orders", "cronjob/sales")
]
ABANDON_DATA = ("--accept=data-left-behind", "--accept=restarts-work")

# nginx reads its configuration once, so only the catalogue's Pods that start from now on are broken.
BROKEN_CATALOGUE = "location = /catalogue/healthz { return 200; }\nlocation / { return 500; }\n"


def roll_command(bench: Bench, reason: str, *flags: str) -> tuple[str, ...]:
    """Each roll needs a reason of its own, or fedctl takes it for one that is finished."""
    power_cycle = (sys.executable, "-m", "proof.power_cycle", str(bench.fleet.folder))
    return ("fedctl", "roll", *MEMBERS, f"--reason={reason}", *COPY, *TRAFFIC, *PROBES, JOBS, *flags, "--", *power_cycle)


async def drain(bench: Bench) -> None:
    async with bench.trial("drain") as trial:
        refusal = await bench.attempt("fedctl", "drain", HOME, *TRAFFIC)
        await bench.run(*DRAIN)
    trial.expect(refusal.status == REFUSED and "data-left-behind" in refusal.output, "a drain without its data is refused")
    await expect_no_harm(bench, trial, AWAY)


async def restore(bench: Bench) -> None:
    async with bench.trial("restore") as trial:
        await bench.run(*RESTORE)
    await expect_no_harm(bench, trial, AT_HOME)


async def roll(bench: Bench) -> None:
    async with bench.trial("roll") as trial:
        await bench.run(*roll_command(bench, "plain"))
    await expect_rolled(bench, trial)


async def drain_killed(bench: Bench) -> None:
    async with bench.trial("drain-killed") as trial:
        await bench.kill_in_each(DRAIN_PHASES, *DRAIN)
        await bench.run(*DRAIN)
    await expect_no_harm(bench, trial, AWAY)


async def restore_killed(bench: Bench) -> None:
    async with bench.trial("restore-killed") as trial:
        await bench.kill_in_each(RESTORE_PHASES, *RESTORE)
        await bench.run(*RESTORE)
    await expect_no_harm(bench, trial, AT_HOME)


async def drain_reversed(bench: Bench) -> None:
    async with bench.trial("drain-reversed") as trial:
        for phase in DRAIN_PHASES:
            await bench.kill_in_each([phase], *DRAIN)
            await bench.run(*RESTORE)
            await until(bench.fleet.layout, AT_HOME, f"the shop to come home from the phase {phase}")
    await expect_no_harm(bench, trial, AT_HOME)


async def restore_reversed(bench: Bench) -> None:
    async with bench.trial("restore-reversed") as trial:
        await bench.run(*DRAIN)
        for phase in RESTORE_PHASES:
            await bench.kill_in_each([phase], *RESTORE)
            await bench.run(*DRAIN)
            await until(bench.fleet.layout, AWAY, f"the shop to leave again from the phase {phase}")
        await bench.run(*RESTORE)
    await expect_no_harm(bench, trial, AT_HOME)


async def roll_killed(bench: Bench) -> None:
    """The check and the soak make those phases last long enough to be hit."""
    command = roll_command(bench, "killed", "--check=sleep 1", "--soak=2s")
    async with bench.trial("roll-killed") as trial:
        await bench.kill_in_each(ROLL_PHASES, *command)
        await bench.run(*command)
    await expect_rolled(bench, trial)


async def roll_reversed(bench: Bench) -> None:
    async with bench.trial("roll-reversed") as trial:
        await bench.kill_in_each(["committed"], *roll_command(bench, "reversed"))
        await bench.run("fedctl", "roll", "--abort", "--reason=reversed")
        await bench.run(*RESTORE)
    await expect_no_harm(bench, trial, AT_HOME)


async def bad_copy(bench: Bench) -> None:
    """The probes need some seconds to meet the bad Pods three times, and the default wait gives them that."""
    old_pods = await bench.fleet.pod_uids(HOME, "app=catalogue")
    async with bench.fleet.configured("catalogue", "server.conf", BROKEN_CATALOGUE), bench.trial("bad-copy") as trial:
        stopped = await bench.attempt(*(word for word in DRAIN if not word.startswith("--traffic-wait")))
    seen = trial.observation
    trial.expect(stopped.status == FAILED and "--max-failed-probes" in stopped.output, "the probes stop the drain")
    trial.expect(await bench.fleet.pod_uids(HOME, "app=catalogue") == old_pods, "the old Pods are never deleted")
    trial.expect(
        {(each.part, each.failure) for each in trial.failed_outside_pauses} == {("catalogue", "HTTP 500")},
        "the witness sees the bad copy's errors, and no others",
    )
    trial.expect(all(each.span.end < seen.span.end - SECONDS_AFTER for each in seen.failed), "no request fails afterwards")
    await expect_intact(bench, trial, AT_HOME)
    await bench.run(*RESTORE)


async def expect_rolled(bench: Bench, trial: Trial) -> None:
    trial.expect(tuple(outage.member for outage in trial.outages) == MEMBERS, "each member loses power once")
    trial.expect(not any(outage.workloads for outage in trial.outages), "each is empty by then")
    await expect_no_harm(bench, trial, AT_HOME)


async def expect_no_harm(bench: Bench, trial: Trial, layout: Layout) -> None:
    trial.expect(not trial.failed_outside_pauses, "no request fails, but to data in a pause that fedctl has reported")
    trial.expect(trial.probes and not trial.failed_probes, "fedctl's own probes say so too")
    await expect_intact(bench, trial, layout)


async def expect_intact(bench: Bench, trial: Trial, layout: Layout) -> None:
    trial.expect(not trial.lost, "no acknowledged write is lost")
    trial.expect(not trial.two_writers, "there are never two writers")
    found = await bench.fleet.layout()
    trial.expect(found == layout, f"the shop runs as {json.dumps(layout)}, not as {json.dumps(found)}")
    leftovers = await bench.fleet.leftovers()
    trial.expect(not leftovers, f"no mover or fence is left, such as {', '.join(leftovers)}")
    for member in (member for member in MEMBERS if "postgres" in found[member]):
        await bench.fleet.check_database(member)


async def control_traffic(bench: Bench) -> None:
    """Nothing tells HAProxy, so it sends to the old copy until its health checks fail."""
    async with bench.trial("control-traffic") as trial:
        await bench.run("fedctl", "drain", HOME, *WITHOUT_DATA)
    trial.expect(any(request.part == "catalogue" for request in trial.observation.failed), "the witness sees failed requests")
    trial.expect(not trial.lost, "no acknowledged write is lost")


async def control_data(bench: Bench) -> None:
    """It starts on empty volumes. --traffic-wait keeps both copies running for long enough that each takes a write."""
    await bench.run("fedctl", "restore", HOME, "--delete-claims")
    await bench.fleet.delete_database("member2")
    async with bench.trial("control-data") as trial:
        await bench.run("fedctl", "drain", HOME, *TRAFFIC, *ABANDON_DATA)
    trial.expect({write.part for write in trial.lost} == {"orders", "uploads"}, "the witness sees lost orders and lost uploads")
    trial.expect(trial.two_writers, "the witness sees two writers")


async def taint_by_karmadactl(bench: Bench) -> None:
    async with bench.trial("drain", "karmadactl"):
        await bench.run("karmadactl", "taint", "clusters", HOME, "maintenance=true:NoExecute")
        await until(lambda: bench.fleet.workloads(HOME), {}, f"Karmada to empty {HOME}")


async def bring_home(bench: Bench) -> None:
    """Undoes a control unwatched, at any cost to the data."""
    if await bench.fleet.layout() != AT_HOME:
        await bench.run("fedctl", "restore", HOME, *TRAFFIC, *ABANDON_DATA, "--delete-claims")
        await until(bench.fleet.layout, AT_HOME, "the shop to come home")
        bench.forget_writes()


Scenario = Callable[[Bench], Awaitable[None]]

# Each round starts with the shop at home. Those that harm its data come last.
ROUNDS: dict[str, list[Scenario]] = {
    "drain": [drain, restore],
    "roll": [roll],
    "killed": [drain_killed, restore_killed],
    "reversed": [drain_reversed, restore_reversed],
    "roll-killed": [roll_killed],
    "roll-reversed": [roll_reversed],
    "bad-copy": [bad_copy],
    "control-traffic": [control_traffic],
    "control-data": [control_data],
    "karmadactl": [taint_by_karmadactl],
}
SLOW = ("reversed", "roll-reversed")


def rounds(choice: str, is_karmada: bool) -> dict[str, list[Scenario]]:
    """The choice is "all", some names with commas between them, or empty for what CI has time for."""
    possible = [name for name in ROUNDS if is_karmada or name != "karmadactl"]
    presets = {"": set(possible) - set(SLOW), "all": set(possible)}
    chosen = presets.get(choice, set(choice.split(",")))
    if not chosen <= set(possible):
        sys.exit(f"error: there is no round {', '.join(sorted(chosen - set(possible)))}. There are: {', '.join(possible)}")
    return {name: ROUNDS[name] for name in possible if name in chosen}
