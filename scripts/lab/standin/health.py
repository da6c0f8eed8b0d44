"""What a Work reports of its object in the member."""
from kube.objects import Object, annotations, at, holds, pick, without_empty

from .names import TEMPLATE_GENERATION
from .templates import built_in_kind

COUNTS = {
    "Deployment": ("replicas", "updatedReplicas", "readyReplicas", "availableReplicas", "unavailableReplicas"),
    "ReplicaSet": ("replicas", "readyReplicas", "availableReplicas"),
    "StatefulSet": ("replicas", "updatedReplicas", "readyReplicas", "availableReplicas", "currentReplicas"),
    "DaemonSet": (
        *("currentNumberScheduled", "desiredNumberScheduled", "updatedNumberScheduled"),
        *("numberAvailable", "numberMisscheduled", "numberReady", "numberUnavailable"),
    ),
    "Job": ("active", "succeeded", "failed"),
    "PodDisruptionBudget": ("disruptionsAllowed", "expectedPods", "desiredHealthy", "currentHealthy"),
    "HorizontalPodAutoscaler": ("currentReplicas", "desiredReplicas"),
}
WITH_GENERATIONS = ("Deployment", "ReplicaSet", "StatefulSet", "DaemonSet")


def is_healthy(obj: Object) -> bool:
    status = obj.get("status", {})

    def rolled_out(wanted: int, updated: str, available: str) -> bool:
        is_current = status.get("observedGeneration") == obj["metadata"]["generation"]
        return is_current and wanted <= status.get(updated, 0) <= status.get(available, 0)

    match built_in_kind(obj):
        case "Deployment" | "StatefulSet":
            return rolled_out(obj["spec"]["replicas"], "updatedReplicas", "availableReplicas")
        case "ReplicaSet":
            return rolled_out(obj["spec"]["replicas"], "availableReplicas", "availableReplicas")
        case "DaemonSet":
            return rolled_out(status.get("desiredNumberScheduled", 0), "updatedNumberScheduled", "numberAvailable")
        case "Service" if obj["spec"]["type"] != "LoadBalancer":
            return True
        case "Service" | "Ingress":
            return bool(at(status, "loadBalancer.ingress"))
        case "PersistentVolumeClaim":
            return status.get("phase") == "Bound"
        case "Pod":
            return status.get("phase") == "Succeeded" or (status.get("phase") == "Running" and holds(status, "Ready"))
        case "PodDisruptionBudget":
            return status.get("currentHealthy", 0) >= status.get("desiredHealthy", 0)
    return True


def reflected_status(obj: Object) -> Object | None:
    kind, status = built_in_kind(obj), obj.get("status")
    if status is None or (kind == "Service" and obj["spec"]["type"] != "LoadBalancer"):
        return None
    if kind not in COUNTS:
        return status
    reflected = {field: status[field] for field in COUNTS[kind] if field in status}
    if kind == "Job":
        reflected |= pick(status, "conditions", "startTime", "completionTime")
    if kind in WITH_GENERATIONS:
        template_generation = int(annotations(obj).get(TEMPLATE_GENERATION, 0))
        reflected |= pick(obj["metadata"], "generation") | without_empty({"resourceTemplateGeneration": template_generation})
        # Karmada leaves out a StatefulSet's.
        reflected |= {} if kind == "StatefulSet" else pick(status, "observedGeneration")
    return reflected


def manifest_status(obj: Object) -> Object:
    group, _, version = obj["apiVersion"].rpartition("/")
    identifier = without_empty({"group": group, "version": version, "kind": obj["kind"]})
    identifier |= pick(obj["metadata"], "namespace", "name") | {"ordinal": 0, "resource": ""}
    report = {"identifier": identifier, "health": "Healthy" if is_healthy(obj) else "Unhealthy"}
    return report if (status := reflected_status(obj)) is None else report | {"status": status}
