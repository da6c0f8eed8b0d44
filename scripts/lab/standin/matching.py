"""Selectors, affinities and tolerations."""
from enum import IntEnum

from kube.objects import Object, at, labels, name_of, namespace_of


class Match(IntEnum):
    """How narrowly a resource selector picks an object."""

    NONE = 0
    KIND = 1
    LABELS = 2
    NAME = 3


def meets(expression: Object, values: list[str]) -> bool:
    listed = not set(values).isdisjoint(expression.get("values", []))
    return {"In": listed, "NotIn": not listed, "Exists": bool(values), "DoesNotExist": not values}[expression["operator"]]


def selects(selector: Object, found: dict[str, str]) -> bool:
    return selector.get("matchLabels", {}).items() <= found.items() and all(
        meets(each, [found[each["key"]]] if each["key"] in found else []) for each in selector.get("matchExpressions", [])
    )


def match(selectors: list[Object], obj: Object) -> Match:
    def one(selector: Object) -> Match:
        if (selector["apiVersion"], selector["kind"]) != (obj["apiVersion"], obj["kind"]):
            return Match.NONE
        if selector.get("namespace", "") not in ("", namespace_of(obj)):
            return Match.NONE
        if selector.get("name"):
            return Match.NAME if selector["name"] == name_of(obj) else Match.NONE
        if "labelSelector" in selector:
            return Match.LABELS if selects(selector["labelSelector"], labels(obj)) else Match.NONE
        return Match.KIND

    return max(map(one, selectors), default=Match.NONE)


def topology(cluster: Object, field: str) -> list[str]:
    """A cluster's `provider`, `region` or `zone`s."""
    return cluster["spec"].get("zones", []) if field == "zone" else list(filter(None, [cluster["spec"].get(field)]))


def admits(affinity: Object, cluster: Object) -> bool:
    return (
        name_of(cluster) in (affinity.get("clusterNames") or [name_of(cluster)])
        and name_of(cluster) not in affinity.get("exclude", [])
        and selects(affinity.get("labelSelector", {}), labels(cluster))
        and all(meets(each, topology(cluster, each["key"])) for each in at(affinity, "fieldSelector.matchExpressions", []))
    )


def toleration_for(taint: Object, placement: Object) -> Object | None:
    """The first of the placement's tolerations that covers the taint."""
    for toleration in placement.get("clusterTolerations", []):
        if all(toleration.get(field, "") in ("", taint[field]) for field in ("key", "effect")) and (
            toleration.get("operator") == "Exists" or toleration.get("value", "") == taint.get("value", "")
        ):
            return toleration
    return None
