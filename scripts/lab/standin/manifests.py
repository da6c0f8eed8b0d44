"""What is taken off a template on its way to a member, and what the member's copy keeps when it is updated."""
from copy import deepcopy

from kube.objects import Object, annotations, at, labels, pick, set_metadata

from .names import BINDING, CLUSTER_POLICY, MANAGED, POLICY, WORK, id_label
from .templates import built_in_kind

MANAGED_KEYS = {part: f"resourcetemplate.karmada.io/managed-{part}" for part in ("labels", "annotations")}
JOB_LABELS = [prefix + name for prefix in ("", "batch.kubernetes.io/") for name in ("controller-uid", "job-name")]
SET_BY_MEMBER = {
    "Service": ("clusterIP", "clusterIPs", "healthCheckNodePort"),
    "PersistentVolumeClaim": ("volumeName",),
    "PersistentVolume": ("claimRef",),
    "Pod": ("nodeName", "serviceAccountName", "volumes"),
    "Job": ("selector",),
}


def pruned(template: Object) -> Object:
    manifest = deepcopy({field: value for field, value in template.items() if field != "status"})
    manifest["metadata"] = pick(manifest["metadata"], "namespace", "name", "labels", "annotations")
    kind, spec = built_in_kind(manifest), manifest.get("spec", {})
    if kind == "Service" and spec.get("clusterIP") != "None":
        spec.pop("clusterIP", None)
        spec.pop("clusterIPs", None)
    if kind == "Job":
        spec.pop("ttlSecondsAfterFinished", None)
        for label in [] if spec.get("manualSelector") else JOB_LABELS:
            at(spec, "selector.matchLabels", {}).pop(label, None)
            at(spec, "template.metadata.labels", {}).pop(label, None)
    return manifest


def record_managed_keys(manifest: Object) -> None:
    """So that a later update can tell Karmada's labels and annotations from the member's own."""
    keys = {"labels": labels(manifest).keys(), "annotations": annotations(manifest).keys() | MANAGED_KEYS.values()}
    set_metadata(manifest, "annotations", {MANAGED_KEYS[part]: ",".join(sorted(keys[part])) for part in keys})


def over(manifest: Object, observed: Object) -> Object:
    """The update that makes the member's object follow the manifest."""
    update = deepcopy(manifest)
    update["metadata"] |= pick(observed["metadata"], "resourceVersion", "finalizers", "ownerReferences")
    for part, record in MANAGED_KEYS.items():
        ours = {*annotations(observed).get(record, "").split(","), *update["metadata"].get(part, {})}
        set_metadata(update, part, {key: value for key, value in observed["metadata"].get(part, {}).items() if key not in ours})
    kind = built_in_kind(manifest)
    if kind in SET_BY_MEMBER:
        update["spec"] |= pick(observed["spec"], *SET_BY_MEMBER[kind])
    if kind == "Job":
        set_metadata(update["spec"]["template"], "labels", labels(observed["spec"]["template"]))
    if kind == "Deployment" and labels(manifest).get("resourcetemplate.karmada.io/retain-replicas") == "true":
        update["spec"]["replicas"] = observed["spec"]["replicas"]
    return update


def disowned(manifest: Object) -> Object:
    """What is left in the member under `preserveResourcesOnDeletion`."""
    manifest = deepcopy(manifest)
    set_metadata(manifest, "labels", dict.fromkeys([MANAGED, *map(id_label, (POLICY, CLUSTER_POLICY, BINDING, WORK))]))
    ours = tuple(f"{owner}.karmada.io/" for owner in ("propagationpolicy", "clusterpropagationpolicy", "resourcebinding"))
    ours += ("resourcetemplate.karmada.io/", "work.karmada.io/name")
    set_metadata(manifest, "annotations", {key: None for key in annotations(manifest) if key.startswith(ours)})
    return manifest
