"""Ends a binding's eviction tasks, and with each the old copy: once the new ones are healthy, or the time is up, or it is told to."""
from kube.api import Api
from kube.objects import Key, Object, at, is_terminating, key_of, now, seconds_since
from kube.workqueue import WorkQueue

from .names import BINDINGS, binding_kind
from .placement import shares_of
from .scheduler import OBSERVED_GENERATION

TIMEOUT = 600


def seconds_left(task: Object) -> float:
    return task.get("gracePeriodSeconds", TIMEOUT) - seconds_since(task["creationTimestamp"])


def is_replaced(binding: Object) -> bool:
    status = binding.get("status", {})
    healthy = {item["clusterName"] for item in status.get("aggregatedStatus", []) if item["health"] == "Healthy"}
    return status.get(OBSERVED_GENERATION) == binding["metadata"]["generation"] and shares_of(binding["spec"]).keys() <= healthy


def goes_on(task: Object, binding: Object) -> bool:
    if "creationTimestamp" not in task:
        return True
    return task.get("suppressDeletion", seconds_left(task) > 0 and not is_replaced(binding))


class GracefulEviction:
    def __init__(self, karmada: Api) -> None:
        self._karmada, self._queue = karmada, WorkQueue(self._reconcile)
        karmada.on_change(lambda old, binding: self._queue.add(key_of(binding)), *BINDINGS)

    async def _reconcile(self, key: Key) -> float | None:
        binding = self._karmada[binding_kind(key)].get(key)
        if not binding or is_terminating(binding):
            return None
        tasks = at(binding, "spec.gracefulEvictionTasks", [])
        kept = [{"creationTimestamp": now()} | task for task in tasks if goes_on(task, binding)]
        if kept != tasks:
            lock = {"resourceVersion": binding["metadata"]["resourceVersion"]}
            await self._karmada.patch(binding, {"metadata": lock, "spec": {"gracefulEvictionTasks": kept or None}})
        return min((seconds_left(task) for task in kept if "suppressDeletion" not in task), default=None)
