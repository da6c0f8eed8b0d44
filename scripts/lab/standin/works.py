"""Finds and writes the Works that carry manifests to the members."""
from copy import deepcopy
from uuid import uuid4

from kube.api import Api, ApiError, Kind
from kube.objects import Key, Object, annotations, is_terminating, labels, pick, set_finalizer, set_metadata

from .manifests import pruned, record_managed_keys
from .names import BINDINGS, CONFLICT_RESOLUTION, EXECUTION_FINALIZER, MANAGED, WORK
from .names import cluster_of, id_label, reference, referenced, work_key


def works_of(karmada: Api, binding: Object) -> dict[str, Object]:
    """By cluster, in the order of their names."""
    label = id_label(Kind.of(binding))
    found = (work for work in karmada[WORK] if labels(work).get(label) == labels(binding)[label])
    return {cluster_of(work): work for work in sorted(found, key=cluster_of)}


def binding_of(work: Object) -> Key | None:
    return next(filter(None, (referenced(work, kind) for kind in BINDINGS)), None)


async def save_work(karmada: Api, copy: Object, cluster: str, metadata: Object, spec: Object) -> None:
    key = work_key(copy, cluster)
    current = karmada[WORK].get(key)
    if current and is_terminating(current):
        raise ApiError(409, f"work {'/'.join(key)} is being deleted")
    work = deepcopy(current) if current else WORK.new(key)
    work["metadata"] |= pick(metadata, "ownerReferences")
    set_metadata(work, "labels", {id_label(WORK): str(uuid4())} | labels(work) | metadata.get("labels", {}))
    set_metadata(work, "annotations", metadata.get("annotations", {}))
    set_finalizer(work, EXECUTION_FINALIZER, True)

    manifest = pruned(copy)
    set_metadata(manifest, "labels", {MANAGED: "true"} | pick(labels(work), id_label(WORK)))
    origin = {"resourcetemplate.karmada.io/uid": copy["metadata"]["uid"]}
    set_metadata(manifest, "annotations", origin | reference(work) | pick(annotations(work), CONFLICT_RESOLUTION))
    record_managed_keys(manifest)
    await karmada.save(current, work | {"spec": spec | {"workload": {"manifests": [manifest]}}})
