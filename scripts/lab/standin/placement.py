"""Where a binding belongs: which clusters may have it, which of those are chosen, and each one's replicas. Pure."""
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from math import ceil

from kube.objects import Object, at, is_terminating, name_of

from .capacity import room_for
from .matching import admits, toleration_for, topology
from .names import fnv32a

Shares = dict[str, int]
"""Replicas by cluster, in the order of `spec.clusters`."""


class NotPlaced(Exception):
    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason


@dataclass(frozen=True)
class Candidate:
    name: str
    cluster: Object
    is_target: bool
    replicas: int
    room: int

    @property
    def capacity(self) -> int:
        return self.replicas + self.room

    @property
    def rank(self) -> tuple[bool, int, str]:
        return not self.is_target, -self.capacity, self.name


def shares_of(spec: Object) -> Shares:
    return {target["name"]: target.get("replicas", 0) for target in spec.get("clusters") or []}


def is_workload(spec: Object) -> bool:
    return spec.get("replicas", 0) > 0 or "replicaRequirements" in spec


def strategy_of(placement: Object) -> str:
    scheduling = placement.get("replicaScheduling", {})
    if scheduling.get("replicaSchedulingType") != "Divided":
        return "Duplicated"
    if scheduling.get("replicaDivisionPreference") == "Aggregated":
        return "Aggregated"
    return "Dynamic" if at(scheduling, "weightPreference.dynamicWeight") else "Static"


def place(spec: Object, affinity: Object, clusters: list[Object], afresh: bool) -> Shares:
    """`afresh` is a rebalance, in which replicas have no claim to stay where they are."""
    objections = {name_of(each): objection(spec, affinity, each) for each in clusters if not is_terminating(each)}
    current, replicas = shares_of(spec), spec.get("replicas", 0)
    candidates = [
        Candidate(name, each, name in current, current.get(name, 0), room_for(spec, each) if replicas else 0)
        for each in clusters
        if objections.get(name := name_of(each)) == ""
    ]
    if not candidates:
        reasons = sorted(f"{count} cluster(s) {reason}" for reason, count in Counter(objections.values()).items())
        raise NotPlaced("NoClusterFit", f"0/{len(clusters)} clusters are available: {', '.join(reasons)}.")
    chosen = spread(spec, sorted(candidates, key=lambda each: each.rank))
    if not is_workload(spec):
        return {each.name: 0 for each in chosen}
    return {name: share for name, share in assign(spec, chosen, afresh).items() if share}


def objection(spec: Object, affinity: Object, cluster: Object) -> str:
    """Why the cluster may not have the binding; empty if it may. One that has it already need not tolerate anything."""
    placement, resource = spec["placement"], spec["resource"]
    if name_of(cluster) not in shares_of(spec):
        served = [group for group in at(cluster, "status.apiEnablements", []) if group["groupVersion"] == resource["apiVersion"]]
        if not any(each["kind"] == resource["kind"] for group in served for each in group["resources"]):
            return "did not have the API resource"
        for taint in cluster["spec"].get("taints") or []:
            if toleration_for(taint, placement) is None:
                return f"had untolerated taint {{{'='.join(filter(None, [taint['key'], taint.get('value')]))}:{taint['effect']}}}"
    if not admits(affinity, cluster):
        return "did not match the placement cluster affinity constraint"
    for constraint in placement.get("spreadConstraints", []):
        if (field := constraint["spreadByField"]) != "cluster" and not topology(cluster, field):
            return f"did not have {field} property"
    if any(task["fromCluster"] == name_of(cluster) for task in spec.get("gracefulEvictionTasks") or []):
        return "is in the process of eviction"
    return ""


def spread(spec: Object, ranked: list[Candidate]) -> list[Candidate]:
    constraints = {each["spreadByField"]: each for each in spec["placement"].get("spreadConstraints", [])}
    if not constraints or strategy_of(spec["placement"]) == "Static":
        return ranked
    if "region" in constraints:
        return spread_over_regions(spec, ranked, constraints["region"], constraints.get("cluster", {}))
    if len(ranked) < constraints["cluster"]["minGroups"]:
        raise selection_error("the number of feasible clusters is less than spreadConstraint.MinGroups")
    most = constraints["cluster"].get("maxGroups", 0)
    chosen, spare = ranked[:most], ranked[most:]
    needed = 0 if strategy_of(spec["placement"]) == "Duplicated" else spec.get("replicas", 0)
    # The last choices give way to roomier clusters until the replicas fit.
    for index in reversed(range(len(chosen))):
        roomiest = max(spare, key=lambda each: each.capacity, default=chosen[index])
        if sum(each.capacity for each in chosen) < needed and roomiest.capacity > chosen[index].capacity:
            spare[spare.index(roomiest)], chosen[index] = chosen[index], roomiest
    if not chosen or sum(each.capacity for each in chosen) < needed:
        raise selection_error(f"no enough resource when selecting {len(chosen)} clusters")
    return chosen


def spread_over_regions(spec: Object, ranked: list[Candidate], by_region: Object, by_cluster: Object) -> list[Candidate]:
    regions: dict[str, list[Candidate]] = {}
    for each in ranked:
        regions.setdefault(each.cluster["spec"]["region"], []).append(each)
    fewest, fewest_clusters = by_region["minGroups"], by_cluster.get("minGroups", 0)
    if len(regions) < fewest:
        raise selection_error("the number of feasible region is less than spreadConstraint.MinGroups")
    worth = {name: region_worth(spec, members, fewest, max(fewest, fewest_clusters)) for name, members in regions.items()}

    def size(names: tuple[str, ...]) -> int:
        return sum(len(regions[name]) for name in names)

    def is_enough(names: tuple[str, ...]) -> bool:
        return len(names) >= fewest and size(names) >= fewest_clusters

    smallest_first = sorted(regions, key=lambda name: (len(regions[name]), -worth[name], name))
    choices = [
        names
        for count in range(1, by_region.get("maxGroups", 0) + 1)
        for names in combinations(smallest_first, count)
        if is_enough(names) and not is_enough(names[:-1])
    ]
    if not choices:
        raise selection_error("the number of clusters is less than the cluster spreadConstraint.MinGroups")
    best = max(choices, key=lambda names: (sum(map(worth.__getitem__, names)), size(names)))
    best = tuple(sorted(best, key=lambda name: (-worth[name], name)))
    best = next(best[:count] for count in range(1, len(best) + 1) if is_enough(best[:count]))
    others = sorted((each for name in best for each in regions[name][1:]), key=lambda each: each.rank)
    return [regions[name][0] for name in best] + others[: max(0, by_cluster.get("maxGroups", 0) - len(best))]


def region_worth(spec: Object, members: list[Candidate], regions: int, clusters: int) -> int:
    """Room counts first, in thousands; then the percentage of the clusters that would be used which have the binding already."""
    replicas = spec.get("replicas", 0)
    if strategy_of(spec["placement"]) == "Duplicated":
        used = [each for each in members if each.capacity >= replicas]
        room = len(used)
    else:
        share = ceil(replicas / regions)
        firsts = (members[:count] for count in range(clusters, len(members)))
        used = next((first for first in firsts if sum(each.capacity for each in first) >= share), members)
        room = min(share, sum(each.capacity for each in used))
    return 1000 * room + (100 * sum(each.is_target for each in used) // len(used) if used else 0)


def selection_error(message: str) -> NotPlaced:
    return NotPlaced("SchedulerError", f"failed to select clusters: {message}")


def assign(spec: Object, chosen: list[Candidate], afresh: bool) -> Shares:
    replicas, uid, strategy = spec.get("replicas", 0), spec["resource"].get("uid", ""), strategy_of(spec["placement"])
    if strategy == "Duplicated":
        return {each.name: replicas for each in chosen}
    if strategy == "Static":
        rules = at(spec, "placement.replicaScheduling.weightPreference.staticWeightList", [])
        weights = {
            each.name: max((rule["weight"] for rule in rules if admits(rule["targetCluster"], each.cluster)), default=0)
            for each in chosen
        }
        return apportion(replicas, weights if any(weights.values()) else dict.fromkeys(weights, 1), uid)

    kept = {name: share for name, share in shares_of(spec).items() if name in {each.name for each in chosen}}
    if afresh:
        step, weights, kept = "do fresh scale", {each.name: each.capacity for each in chosen}, {}
    elif sum(kept.values()) > replicas:
        step, weights, kept = "scale down", kept, {}
    elif sum(kept.values()) < replicas:
        step, weights = "scale up", {each.name: each.room for each in chosen}
    else:
        return kept
    missing = replicas - sum(kept.values())
    if (room := sum(weights.values())) < missing:
        shortage = f"Clusters available replicas {room} are not enough to schedule."
        raise NotPlaced("Unschedulable", f"failed to assign replicas: failed to {step}: {shortage}")
    if strategy == "Aggregated":
        order = sorted(weights, key=lambda name: (not kept.get(name), -weights[name]))
        weights = {
            name: weights[name] for index, name in enumerate(order) if sum(map(weights.__getitem__, order[:index])) < missing
        }
    return dict(Counter(apportion(missing, weights, uid)) + Counter(kept))


def apportion(replicas: int, weights: Shares, uid: str) -> Shares:
    """Webster's method. A tie goes to the cluster with fewer replicas, and then by name, up or down as the uid has it."""
    shares = dict.fromkeys(sorted(weights), 0)
    names = sorted(weights, reverse=bool(uid) and fnv32a(uid) % 2 == 1)
    for _ in range(replicas):
        shares[max(names, key=lambda name: (Fraction(weights[name], 2 * shares[name] + 1), -shares[name]))] += 1
    return shares
