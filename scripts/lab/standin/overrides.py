"""Applies OverridePolicies and ClusterOverridePolicies to one cluster's copy."""
import json
from copy import deepcopy
from typing import Any

from kube.api import Api, ApiError
from kube.objects import Object, labels, annotations, name_of, namespace_of, set_metadata

from .matching import Match, admits, match
from .names import CLUSTER_OVERRIDE, OVERRIDE

SUPPORTED = {"labelsOverrider", "annotationsOverrider", "plaintext"}
RECORDS = {CLUSTER_OVERRIDE: "policy.karmada.io/applied-cluster-overrides", OVERRIDE: "policy.karmada.io/applied-overrides"}


def covers(policy: Object, obj: Object) -> Match:
    if namespace_of(policy) not in ("", namespace_of(obj)):
        return Match.NONE
    selectors = policy["spec"].get("resourceSelectors")
    return match(selectors, obj) if selectors else Match.KIND


def rules_of(policy: Object) -> list[Object]:
    return policy["spec"].get("overrideRules") or [policy["spec"]]


def apply(karmada: Api, copy: Object, cluster: Object) -> dict[str, str]:
    """Changes the copy, the narrowest policies last, and returns the Work's annotations that say so."""
    records = {}
    for kind, annotation in RECORDS.items():
        policies = sorted((each for each in karmada[kind] if covers(each, copy)), key=lambda p: (covers(p, copy), name_of(p)))
        applied = [
            {"policyName": name_of(policy), "overriders": rule.get("overriders", {})}
            for policy in policies
            for rule in rules_of(policy)
            if admits(rule.get("targetCluster", {}), cluster)
        ]
        for each in applied:
            override(copy, each["overriders"])
        if applied:
            records[annotation] = json.dumps(sorted(applied, key=lambda each: each["policyName"]), separators=(",", ":"))
    return records


def override(copy: Object, overriders: Object) -> None:
    for part, present in (("labels", labels), ("annotations", annotations)):
        for each in overriders.get(f"{part}Overrider", []):
            values = {key: value for key, value in each["value"].items() if each["operator"] == "add" or key in present(copy)}
            set_metadata(copy, part, dict.fromkeys(values) if each["operator"] == "remove" else values)
    for each in overriders.get("plaintext", []):
        try:
            patch(copy, each["operator"], each["path"], deepcopy(each.get("value")))
        except (LookupError, TypeError, ValueError):
            raise ApiError(422, f"{each['operator']} operation does not apply: {each['path']} is missing") from None


def patch(target: Any, operator: str, pointer: str, value: Any) -> None:
    """One operation of a JSON Patch."""
    *parents, last = (step.replace("~1", "/").replace("~0", "~") for step in pointer.split("/")[1:])
    for step in parents:
        target = target[int(step) if isinstance(target, list) else step]
    index: Any = last if isinstance(target, dict) else len(target) if last == "-" else int(last)
    if operator != "add":
        del target[index]
    if operator != "remove" and isinstance(target, list):
        target.insert(index, value)
    elif operator != "remove":
        target[index] = value
