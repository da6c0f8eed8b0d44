"""A Pod's status, as a kubelet reports it."""
import asyncio
import time

from member import Member


def now() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


class Status:
    def __init__(self, member: Member, pod: dict, address: str) -> None:
        self._member, self._pod, self._address = member, pod, address
        self._phase, self._since, self._sending = "Pending", now(), asyncio.Lock()
        self._init, self._main = (
            {
                each["name"]: {"name": each["name"], "image": each["image"], "imageID": "", "ready": False, "restartCount": 0}
                | {"state": {"waiting": {"reason": "ContainerCreating"}}}
                for each in pod["spec"].get(kind, [])
            }
            for kind in ("initContainers", "containers")
        )
        self._containers = self._init | self._main
        self._conditions: dict[str, dict] = {}

    async def waiting(self, message: str) -> None:
        state = {"waiting": {"reason": "ContainerCreating", "message": message}}
        if any(container["state"] != state for container in self._containers.values()):
            for container in self._containers.values():
                container["state"] = state
            await self._send()

    async def started(self, name: str) -> None:
        container = self._containers[name]
        container["restartCount"] += "lastState" in container
        container.update(state={"running": {"startedAt": now()}}, started=True)
        if name in self._main:
            self._phase = "Running"
        await self._send()

    async def probed(self, name: str, ready: bool) -> None:
        self._containers[name]["ready"] = ready
        await self._send()

    async def exited(self, name: str, code: int, restarts: bool) -> None:
        container = self._containers[name]
        times = {**container["state"]["running"], "finishedAt": now()}
        ended = {"terminated": {"exitCode": code, "reason": "Error" if code else "Completed", **times}}
        container.update(state=ended, started=False, ready=name in self._init and code == 0)
        if restarts:
            container.update(state={"waiting": {"reason": "CrashLoopBackOff"}}, lastState=ended)
        await self._send()

    async def finished(self, succeeded: bool) -> None:
        self._phase = "Succeeded" if succeeded else "Failed"
        await self._send()

    async def _send(self) -> None:
        async with self._sending:
            ready = all(container["ready"] for container in self._main.values())
            initialized = all(container["ready"] for container in self._init.values())
            for kind, holds in {
                "PodScheduled": True,
                "Initialized": initialized,
                "ContainersReady": ready,
                "Ready": ready,
            }.items():
                if self._conditions.get(kind, {}).get("status") != str(holds):
                    self._conditions[kind] = {"type": kind, "status": str(holds), "lastTransitionTime": now()}
            status = {
                "phase": self._phase,
                "startTime": self._since,
                "podIP": self._address,
                "conditions": list(self._conditions.values()),
                "initContainerStatuses": list(self._init.values()),
                "containerStatuses": list(self._main.values()),
            }
            await self._member.patch("pods", self._pod, {"status": status}, "/status")
