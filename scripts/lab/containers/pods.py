"""A Pod's life: wait for what it mounts, run its containers, report them, and stop them with a grace period."""
import asyncio
import contextlib
import shutil

from container import Container
from member import Member
from preparation import CannotStart, Preparation
from probes import readiness
from services import Services
from status import Status
from volumes import Claims

RESTART_DELAY = 1.0
POLL = 0.25


class Pod:
    def __init__(self, member: Member, claims: Claims, services: Services, pod: dict) -> None:
        self.meta, self.spec = pod["metadata"], pod["spec"]
        self.containers: dict[str, Container] = {}
        self._member, self._claims, self._services, self._pod = member, claims, services, pod
        self._address = member.addresses.take()
        self._preparation, self._status = Preparation(member, claims, pod, self._address), Status(member, pod, self._address)
        self._ending, self._killed_at = asyncio.Event(), float("inf")
        self._life = asyncio.create_task(self._live())
        self._life.add_done_callback(asyncio.Task.result)  # so that a failure is logged at once

    def end(self, grace: int) -> None:
        self._killed_at = min(self._killed_at, asyncio.get_running_loop().time() + grace)
        self._ending.set()

    async def _live(self) -> None:
        await self._status.finished(await self._prepare() and await self._run_containers())
        self._claims.detach(self._pod)
        self._claims.reclaim()
        await self._ending.wait()
        shutil.rmtree(self._preparation.folder, ignore_errors=True)
        at_once = {"gracePeriodSeconds": 0, "preconditions": {"uid": self.meta["uid"]}}
        await self._member.call("DELETE", f"namespaces/{self.meta['namespace']}/pods/{self.meta['name']}", at_once)
        self._member.addresses.give_back(self._address)

    async def _prepare(self) -> bool:
        while not self._ending.is_set():
            try:
                self.containers = await self._preparation.containers(self._services.hosts(self.meta["namespace"]))
                return True
            except CannotStart as cause:
                await self._status.waiting(str(cause))
                await self._pause(2 * POLL)
        return False

    async def _run_containers(self) -> bool:
        policy = self.spec["restartPolicy"]
        for spec in self.spec.get("initContainers", []):
            if not await self._keep_running(self.containers[spec["name"]], "OnFailure" if policy == "Always" else policy):
                return False
        return all(
            await asyncio.gather(*(self._keep_running(self.containers[c["name"]], policy) for c in self.spec["containers"]))
        )

    async def _keep_running(self, container: Container, policy: str) -> bool:
        """Whether its last run succeeded."""
        while not self._ending.is_set():
            if not self._member.marked("off"):
                code = await self._run(container)
                restarts = not self._ending.is_set() and (policy == "Always" or policy == "OnFailure" and code != 0)
                await self._status.exited(container.name, code, restarts)
                if not restarts:
                    return code == 0
            await self._pause(RESTART_DELAY)
        return False

    async def _run(self, container: Container) -> int:
        exited = await container.start(small_disk=self._member.marked("full"))
        duties = [asyncio.create_task(duty(container)) for duty in (self._report, self._stop_when_asked, self._kill_when_due)]
        code = await exited
        for duty in duties:
            duty.cancel()
        return code

    async def _report(self, container: Container) -> None:
        await self._status.started(container.name)
        if any(spec["name"] == container.name for spec in self.spec["containers"]):
            async for ready in readiness(container, self._address):
                await self._status.probed(container.name, ready)

    async def _stop_when_asked(self, container: Container) -> None:
        await self._ending.wait()
        await container.stop()

    async def _kill_when_due(self, container: Container) -> None:
        while asyncio.get_running_loop().time() < self._killed_at and not self._member.marked("off"):
            await asyncio.sleep(POLL)
        container.kill()

    async def _pause(self, seconds: float) -> None:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._ending.wait(), seconds)
