"""Keeps a Work for each cluster of a binding. The Work of a cluster that an eviction task holds is kept, and never updated."""
import asyncio
from copy import deepcopy

from kube.api import Api, Kind
from kube.objects import Key, Object, annotations, at, is_new_generation, is_terminating, key_of, labels, pick
from kube.objects import set_finalizer, set_metadata
from kube.workqueue import WorkQueue

from . import overrides
from .names import BINDINGS, CLUSTER, CLUSTER_OVERRIDE, CONFLICT_RESOLUTION, OVERRIDE, TEMPLATE_GENERATION, WORK
from .names import binding_finalizer, binding_kind, id_label, reference
from .placement import Shares, apportion, is_workload, shares_of, strategy_of
from .templates import REPLICA_FIELDS, built_in_kind, template_of
from .works import binding_of, save_work, works_of


def targets(spec: Object) -> Shares:
    """The binding's own clusters, and those of the workloads that need it."""
    required = {name: share for parent in spec.get("requiredBy", []) for name, share in shares_of(parent).items()}
    return required | shares_of(spec)


def purges_directly(task: Object) -> bool:
    return task.get("purgeMode") in ("Directly", "Immediately")


def clusters_with_copy(spec: Object) -> set[str]:
    held = {task["fromCluster"] for task in spec.get("gracefulEvictionTasks") or [] if not purges_directly(task)}
    return targets(spec).keys() | held


def preserved_state(spec: Object, cluster: str) -> dict[str, str]:
    last = (spec.get("gracefulEvictionTasks") or [{}])[-1]
    is_heir = len(targets(spec)) == 1 and purges_directly(last) and cluster not in last.get("clustersBeforeFailover", [])
    return last.get("preservedLabelState", {}) if is_heir else {}


def scaled(template: Object, spec: Object, cluster: str) -> Object:
    copy, kind, shares = deepcopy(template), built_in_kind(template), targets(spec)
    if is_workload(spec) and kind in REPLICA_FIELDS:
        copy["spec"][REPLICA_FIELDS[kind]] = shares[cluster]
        if "completions" in copy["spec"] and strategy_of(spec["placement"]) != "Duplicated":
            copy["spec"]["completions"] = apportion(copy["spec"]["completions"], shares, template["metadata"]["uid"])[cluster]
    return copy


class BindingController:
    def __init__(self, karmada: Api, injects_state: bool) -> None:
        self._karmada, self._injects_state, self._queue = karmada, injects_state, WorkQueue(self._reconcile)
        self._awaiting_purge: set[Key] = set()
        karmada.on_change(self._on_binding, *BINDINGS)
        karmada.on_change(self._on_work, WORK)
        karmada.on_change(self._on_override_policy, OVERRIDE, CLUSTER_OVERRIDE)

    def _on_binding(self, old: Object | None, binding: Object) -> None:
        if is_new_generation(old, binding):
            self._queue.add(key_of(binding))

    def _on_work(self, old: Object | None, work: Object) -> None:
        if (key := binding_of(work)) and key in self._awaiting_purge:
            self._queue.add(key)

    def _on_override_policy(self, old: Object | None, policy: Object) -> None:
        if not is_new_generation(old, policy):
            return
        for binding in (each for kind in BINDINGS for each in self._karmada[kind]):
            template = template_of(self._karmada, binding)
            if template and any(overrides.covers(each, template) for each in (old, policy) if each):
                self._queue.add(key_of(binding))

    async def _reconcile(self, key: Key) -> None:
        self._awaiting_purge.discard(key)
        binding = self._karmada[binding_kind(key)].get(key)
        if not binding:
            return
        spec = binding["spec"]
        for cluster, work in works_of(self._karmada, binding).items():
            if (is_terminating(binding) or cluster not in clusters_with_copy(spec)) and not is_terminating(work):
                await self._karmada.delete(work)
        if is_terminating(binding):
            released = deepcopy(binding)
            set_finalizer(released, binding_finalizer(key), False)
            await self._karmada.save(binding, released)
            return
        purged = {task["fromCluster"] for task in spec.get("gracefulEvictionTasks") or [] if purges_directly(task)}
        if purged & works_of(self._karmada, binding).keys():
            self._awaiting_purge.add(key)
        elif template := template_of(self._karmada, binding):
            writes = [self._ensure_work(binding, template, cluster) for cluster in targets(spec)]
            for outcome in await asyncio.gather(*writes, return_exceptions=True):
                if outcome:
                    raise outcome

    async def _ensure_work(self, binding: Object, template: Object, cluster: str) -> None:
        spec = binding["spec"]
        copy = scaled(template, spec, cluster)
        applied = overrides.apply(self._karmada, copy, self._karmada[CLUSTER].objects["", cluster])
        identity = pick(labels(binding), id_label(Kind.of(binding)))
        set_metadata(copy, "labels", identity | (preserved_state(spec, cluster) if self._injects_state else {}))
        generation = at(template, "metadata.generation")
        set_metadata(copy, "annotations", reference(binding) | {TEMPLATE_GENERATION: generation and str(generation)})
        resolution = annotations(copy).get(CONFLICT_RESOLUTION, spec.get("conflictResolution", "Abort").lower())
        suspension = spec.get("suspension", {})
        await save_work(
            self._karmada,
            copy,
            cluster,
            {"labels": identity, "annotations": reference(binding) | {CONFLICT_RESOLUTION: resolution} | applied},
            {
                "preserveResourcesOnDeletion": spec.get("preserveResourcesOnDeletion", False),
                "suspendDispatching": suspension.get("dispatching", False)
                or cluster in at(suspension, "dispatchingOnClusters.clusterNames", []),
            },
        )
