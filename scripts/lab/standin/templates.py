"""Resource templates, and the bindings that stand for them."""
from copy import deepcopy
from uuid import uuid4

from kube import resources
from kube.api import Api, ApiError, Kind
from kube.objects import Object, at, owner_reference, pick, set_metadata, without_empty

from .names import binding_finalizer, binding_key, binding_kind, id_label

POD_SPECS = {
    "Pod": "spec",
    "CronJob": "spec.jobTemplate.spec.template.spec",
    **dict.fromkeys(["Deployment", "ReplicaSet", "StatefulSet", "DaemonSet", "Job"], "spec.template.spec"),
}
REPLICA_FIELDS = {"Deployment": "replicas", "ReplicaSet": "replicas", "StatefulSet": "replicas", "Job": "parallelism"}
BUILT_IN = {"v1", "apps/v1", "batch/v1", "networking.k8s.io/v1", "policy/v1", "autoscaling/v2"}


def built_in_kind(obj: Object) -> str:
    """Empty for a custom object, whatever its kind is called."""
    return obj["kind"] if obj["apiVersion"] in BUILT_IN else ""


def pod_spec(template: Object) -> Object:
    return at(template, POD_SPECS[kind]) if (kind := built_in_kind(template)) in POD_SPECS else {}


def replica_fields(template: Object) -> Object:
    """A binding's `replicas` and `replicaRequirements`."""
    kind, spec, pod = built_in_kind(template), template.get("spec", {}), pod_spec(template)
    if kind != "Pod" and kind not in REPLICA_FIELDS:
        return {}
    replicas = 1 if kind == "Pod" else spec[REPLICA_FIELDS[kind]]
    affinity = at(pod, "affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution")
    requirements = {
        "nodeClaim": pick(pod, "nodeSelector", "tolerations") | without_empty({"hardNodeAffinity": affinity}),
        "resourceRequest": resources.format(resources.requested(pod)),
    }
    return without_empty(
        {"replicas": min(replicas, spec.get("completions", replicas)), "replicaRequirements": without_empty(requirements)}
    )


def is_edit(old: Object | None, new: Object) -> bool:
    """Whether more than the status has changed."""

    def edited(obj: Object) -> Object:
        return obj | {"status": None, "metadata": obj["metadata"] | {"resourceVersion": None}}

    return old is None or edited(old) != edited(new)


def template_of(karmada: Api, binding: Object) -> Object | None:
    """Its kind is watched, since the binding was made from it."""
    resource = binding["spec"]["resource"]
    return karmada[Kind.of(resource)].get((resource.get("namespace", ""), resource["name"]))


def draft_binding(karmada: Api, template: Object) -> tuple[Object | None, Object]:
    """The template's binding if it has one, and a copy or a new one to fill in, which points to the template as it is now."""
    key = binding_key(template)
    kind = binding_kind(key)
    current = karmada[kind].get(key)
    if current and current["spec"]["resource"]["uid"] != template["metadata"]["uid"]:
        raise ApiError(409, "the binding of an earlier object of that name is still there")
    draft = deepcopy(current) if current else kind.new(key) | {"spec": {}}
    if not current:
        draft["metadata"] |= {"ownerReferences": [owner_reference(template)], "finalizers": [binding_finalizer(key)]}
        set_metadata(draft, "labels", {id_label(kind): str(uuid4())})
    identity = pick(template["metadata"], "namespace", "name", "uid", "resourceVersion")
    draft["spec"]["resource"] = pick(template, "apiVersion", "kind") | identity
    return current, draft
