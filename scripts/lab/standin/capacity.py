"""What a Cluster's status says of its nodes, and how many replicas the scheduler concludes will fit."""
from collections import Counter

from kube import resources
from kube.objects import Object, at, holds, name_of, without_empty
from kube.resources import Resources

UNLIMITED = str(2**63 - 1)
CPU_GRADES = ["0", "1", "2", "4", "8", "16", "32", "64", "128", UNLIMITED]
MEMORY_GRADES = ["0", "4Gi", "16Gi", "32Gi", "64Gi", "128Gi", "256Gi", "512Gi", "1Ti", UNLIMITED]
DEFAULT_MODELS = [
    {
        "grade": grade,
        "ranges": [
            {"name": name, "min": steps[grade], "max": steps[grade + 1]}
            for name, steps in (("cpu", CPU_GRADES), ("memory", MEMORY_GRADES))
        ],
    }
    for grade in range(9)
]
ONE_POD = resources.parse({"pods": "1"})
PODS_PER_NODE = 110


def floor_of(model: Object) -> Resources:
    return resources.parse({each["name"]: each["min"] for each in model["ranges"]})


def summarize(models: list[Object], nodes: list[Object], pods: list[Object]) -> Object:
    used: dict[str | None, Resources] = {}
    for pod in pods:
        if at(pod, "status.phase") not in ("Succeeded", "Failed"):
            used.setdefault(pod["spec"].get("nodeName"), Counter()).update(resources.requested(pod["spec"]) + ONE_POD)
    allocating = used.pop(None, Counter())
    allocatable = {name_of(node): resources.parse(at(node, "status.allocatable", {})) for node in nodes}
    free = [room - used.get(node, Counter()) for node, room in allocatable.items()]
    grades = Counter(max(m["grade"] for m in models if floor_of(m) <= room) for room in free if room["pods"])
    return {
        "nodeSummary": without_empty({"totalNum": len(nodes), "readyNum": sum(holds(node["status"], "Ready") for node in nodes)}),
        "resourceSummary": without_empty(
            {
                "allocatable": resources.format(sum(allocatable.values(), Counter())),
                "allocated": resources.format(sum(used.values(), Counter())),
                "allocating": resources.format(allocating),
                "allocatableModelings": [{"grade": model["grade"], "count": grades[model["grade"]]} for model in models],
            }
        ),
    }


def room_for(spec: Object, cluster: Object) -> int:
    """How many more replicas of a binding fit. Each node counts as having only the least of its grade."""
    summary = at(cluster, "status.resourceSummary", {})
    total, allocated, allocating = (resources.parse(summary.get(part, {})) for part in ("allocatable", "allocated", "allocating"))
    free = total - allocated - allocating
    request = +resources.parse(at(spec, "replicaRequirements.resourceRequest", {}))

    def fitting(room: Resources, most: int) -> int:
        return min([most, *(room[name] // amount for name, amount in request.items())])

    pods = free["pods"] // 1000
    if "replicaRequirements" not in spec or "allocatableModelings" not in summary:
        return fitting(free, pods)
    floors = {model["grade"]: floor_of(model) for model in cluster["spec"]["resourceModels"]}
    return min(
        pods, sum(each["count"] * fitting(floors[each["grade"]], PODS_PER_NODE) for each in summary["allocatableModelings"])
    )
