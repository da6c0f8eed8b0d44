"""Evicts bindings from a cluster whose NoExecute taints they do not tolerate, by the placement that was last scheduled."""
import json
from copy import deepcopy
from math import inf
from pathlib import Path

from kube.api import Api
from kube.objects import Key, Object, annotations, at, is_terminating, key_of, name_of, seconds_since, without_empty
from kube.workqueue import WorkQueue

from .matching import toleration_for
from .names import APPLIED_PLACEMENT, BINDINGS, CLUSTER, binding_kind
from .placement import shares_of

PERIOD = 2.0


def seconds_tolerated(taint: Object, placement: Object) -> float:
    toleration = toleration_for(taint, placement)
    return 0 if toleration is None else toleration.get("tolerationSeconds", inf) - seconds_since(taint["timeAdded"])


def state_to_preserve(binding: Object, cluster: str) -> dict[str, str]:
    """Of JSONPath it knows only fields, as in `{.jobStatus.jobId}`. A status that lacks one holds up the eviction."""
    status = next(
        (each.get("status") for each in at(binding, "status.aggregatedStatus", []) if each["clusterName"] == cluster), None
    )
    rules = at(binding, "spec.failover.cluster.statePreservation.rules", [])
    state = {rule["aliasLabelName"]: at(status, rule["jsonPath"].strip("{ .}")) for rule in rules}
    if None in state.values():
        raise LookupError(f"the status of {name_of(binding)} on {cluster} lacks the state to preserve")
    return {label: value if isinstance(value, str) else json.dumps(value) for label, value in state.items()}


def evicted(binding: Object, cluster: str, state: dict[str, str]) -> Object:
    binding = deepcopy(binding)
    spec = binding["spec"]
    task = {
        "fromCluster": cluster,
        "replicas": shares_of(spec)[cluster],
        "purgeMode": at(spec, "failover.cluster.purgeMode", "Gracefully"),
        "producer": "TaintManager",
        "reason": "TaintUntolerated",
        "preservedLabelState": state,
    }
    if others := [target for target in spec.pop("clusters") if target["name"] != cluster]:
        spec["clusters"] = others
    tasks = spec.setdefault("gracefulEvictionTasks", [])
    if all(each["fromCluster"] != cluster for each in tasks):
        tasks.append(without_empty(task))
    return binding


class TaintManager:
    def __init__(self, karmada: Api, switch: Path, injects_state: bool) -> None:
        """It evicts only while the file `switch` exists."""
        self._karmada, self._switch, self._injects_state = karmada, switch, injects_state
        self._clusters, self._evictions = WorkQueue(self._scan), WorkQueue(self._evict)
        karmada.on_change(lambda old, cluster: self._clusters.add(name_of(cluster)), CLUSTER)

    def _taints(self, cluster: str) -> list[Object]:
        return [
            taint for taint in at(self._karmada[CLUSTER].get(("", cluster)), "spec.taints", []) if taint["effect"] == "NoExecute"
        ]

    async def _scan(self, cluster: str) -> float | None:
        if not self._taints(cluster):
            return None
        for binding in (each for kind in BINDINGS for each in self._karmada[kind] if cluster in shares_of(each["spec"])):
            self._evictions.add((key_of(binding), cluster))
        return PERIOD

    async def _evict(self, item: tuple[Key, str]) -> float | None:
        key, cluster = item
        binding = self._karmada[binding_kind(key)].get(key)
        if not binding or is_terminating(binding) or cluster not in shares_of(binding["spec"]) or not self._switch.exists():
            return None
        placement = json.loads(annotations(binding)[APPLIED_PLACEMENT])
        left = min((seconds_tolerated(taint, placement) for taint in self._taints(cluster)), default=inf)
        if left > 0:
            return left if left < PERIOD else None
        await self._karmada.save(
            binding, evicted(binding, cluster, state_to_preserve(binding, cluster) if self._injects_state else {})
        )
        return None
