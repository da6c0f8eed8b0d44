"""Writes each binding's `spec.clusters`. Like Karmada's, its patches carry no resourceVersion."""
import json
from copy import deepcopy

from kube.api import Api
from kube.objects import Key, Object, annotations, at, is_new_generation, is_terminating, key_of, labels, name_of, now
from kube.objects import set_condition, without_empty
from kube.workqueue import WorkQueue

from .matching import admits
from .names import APPLIED_PLACEMENT, BINDINGS, CLUSTER, CLUSTER_POLICY, POLICY, binding_kind, id_label
from .placement import NotPlaced, Shares, is_workload, place, shares_of, strategy_of

OBSERVED_AFFINITY, OBSERVED_GENERATION = "schedulerObservingAffinityName", "schedulerObservedGeneration"
RETRY = 2.0


def affinities(placement: Object, status: Object) -> list[Object]:
    """Those that are still to be tried: a binding never goes back to an earlier one by itself."""
    terms = placement.get("clusterAffinities") or [placement.get("clusterAffinity", {})]
    names = [term.get("affinityName") for term in terms]
    return terms[names.index(status[OBSERVED_AFFINITY]) :] if status.get(OBSERVED_AFFINITY, "") in names else terms


def is_rebalancing(binding: Object) -> bool:
    last = at(binding, "status.lastScheduledTime")
    return last is not None and at(binding, "spec.rescheduleTriggeredAt", "") > last


def is_settled(binding: Object) -> bool:
    """Only divided replicas that add up are left alone. All else is scheduled again at every change."""
    spec, status = binding["spec"], binding.get("status", {})

    def in_force(placement: Object) -> Object:
        return placement | {"clusterAffinities": affinities(placement, status)[0]}

    return (
        APPLIED_PLACEMENT in annotations(binding)
        and in_force(json.loads(annotations(binding)[APPLIED_PLACEMENT])) == in_force(spec["placement"])
        and is_workload(spec)
        and strategy_of(spec["placement"]) != "Duplicated"
        and sum(shares_of(spec).values()) == spec.get("replicas", 0)
        and not is_rebalancing(binding)
    )


def schedule(binding: Object, clusters: list[Object]) -> tuple[Shares, Object]:
    """The shares under the first affinity that gives any, and that affinity. The first failure stands for all."""
    failures = []
    for affinity in affinities(binding["spec"]["placement"], binding.get("status", {})):
        try:
            return place(binding["spec"], affinity, clusters, is_rebalancing(binding)), affinity
        except NotPlaced as failure:
            failures.append(failure)
    raise failures[0]


class Scheduler:
    def __init__(self, karmada: Api) -> None:
        self._karmada, self._queue = karmada, WorkQueue(self._reconcile)
        karmada.on_change(self._on_binding, *BINDINGS)
        karmada.on_change(self._on_cluster, CLUSTER)

    def _on_binding(self, old: Object | None, binding: Object) -> None:
        if is_new_generation(old, binding):
            self._queue.add(key_of(binding))

    def _on_cluster(self, old: Object | None, cluster: Object) -> None:
        if old is None or not (is_new_generation(old, cluster) or labels(old) != labels(cluster)):
            return
        for binding in (each for kind in BINDINGS for each in self._karmada[kind] if "placement" in each["spec"]):
            status = binding.get("status", {})
            affinity = affinities(binding["spec"]["placement"], status)[0]
            is_behind = status.get(OBSERVED_GENERATION) != binding["metadata"]["generation"]
            if is_behind or admits(affinity, old) or admits(affinity, cluster):
                self._queue.add(key_of(binding))

    async def _reconcile(self, key: Key) -> float | None:
        binding = self._karmada[binding_kind(key)].get(key)
        if not binding or is_terminating(binding) or not self._is_ours(binding):
            return None
        status = deepcopy(binding.get("status", {}))
        retry = None
        if is_settled(binding):
            status[OBSERVED_GENERATION] = binding["metadata"]["generation"]
        else:
            retry = await self._schedule(binding, status)
        if changed := {field: value for field, value in status.items() if value != at(binding, f"status.{field}")}:
            await self._karmada.patch(binding, {"status": changed}, "/status")
        return retry

    @staticmethod
    def _is_ours(binding: Object) -> bool:
        return (
            any(id_label(kind) in labels(binding) for kind in (POLICY, CLUSTER_POLICY))
            and at(binding, "spec.schedulerName", "default-scheduler") == "default-scheduler"
            and not at(binding, "spec.suspension.scheduling")
        )

    async def _schedule(self, binding: Object, status: Object) -> float | None:
        try:
            shares, affinity = schedule(binding, sorted(self._karmada[CLUSTER], key=name_of))
        except NotPlaced as failure:
            set_condition(status, "Scheduled", False, failure.reason, str(failure))
            if failure.reason != "NoClusterFit":
                return RETRY
            await self._write(binding, {})
            return None
        await self._write(binding, shares)
        set_condition(status, "Scheduled", True, "Success", "Binding has been scheduled successfully.")
        status |= without_empty({OBSERVED_AFFINITY: affinity.get("affinityName")})
        status |= {OBSERVED_GENERATION: binding["metadata"]["generation"], "lastScheduledTime": now()}
        return None

    async def _write(self, binding: Object, shares: Shares) -> None:
        patch: Object = {}
        if list(shares.items()) != list(shares_of(binding["spec"]).items()):
            patch["spec"] = {"clusters": [without_empty({"name": name, "replicas": n}) for name, n in shares.items()] or None}
        placement = json.dumps(binding["spec"]["placement"], separators=(",", ":"))
        if annotations(binding).get(APPLIED_PLACEMENT) != placement:
            patch["metadata"] = {"annotations": {APPLIED_PLACEMENT: placement}}
        if patch:
            await self._karmada.patch(binding, patch)
