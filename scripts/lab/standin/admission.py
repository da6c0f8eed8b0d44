"""The webhook. It fills in Karmada's defaults, and refuses a policy that the stand-in would not carry out as Karmada does."""
import base64
import json
from pathlib import Path
from uuid import uuid4

from aiohttp import web

from kube.api import Api, Kind
from kube.objects import Object, at, labels, now, set_metadata

from . import overrides
from .names import CLUSTER, CLUSTER_POLICY, POLICY, id_label

PATH = "/admit"


async def register(karmada: Api, folder: Path, port: int) -> None:
    policies = [scope + name + "policies" for scope in ("", "cluster") for name in ("propagation", "override")]
    webhook = {
        "name": "standin.fedctl.io",
        "clientConfig": {
            "url": f"https://127.0.0.1:{port}{PATH}",
            "caBundle": base64.b64encode((folder / "ca.crt").read_bytes()).decode(),
        },
        "rules": [
            {"operations": ["CREATE", "UPDATE"], "apiGroups": [group], "apiVersions": ["v1alpha1"], "resources": resources}
            for group, resources in (("policy.karmada.io", policies), ("standin.fedctl.io", ["storedclusters"]))
        ],
        "admissionReviewVersions": ["v1"],
        "sideEffects": "None",
        "timeoutSeconds": 25,
    }
    configuration = Kind("admissionregistration.k8s.io/v1", "MutatingWebhookConfiguration").new(("", "standin"))
    await karmada.save(None, configuration | {"webhooks": [webhook]})


async def review(request: web.Request) -> web.Response:
    asked = (await request.json())["request"]
    obj = asked["object"]
    response: Object = {"uid": asked["uid"], "allowed": True}
    if missing := unsupported(obj):
        response |= {"allowed": False, "status": {"message": f"the stand-in for Karmada has no {', '.join(missing)}"}}
    else:
        set_defaults(obj, asked.get("namespace", ""), asked.get("oldObject"))
        patch = [
            {"op": "add", "path": "/spec", "value": obj["spec"]},
            {"op": "add", "path": "/metadata/labels", "value": labels(obj)},
        ]
        response |= {"patchType": "JSONPatch", "patch": base64.b64encode(json.dumps(patch).encode()).decode()}
    return web.json_response({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "response": response})


def unsupported(obj: Object) -> list[str]:
    spec, placement = obj["spec"], at(obj, "spec.placement", {})
    used = {
        "activationPreference": spec.get("activationPreference"),
        "dependentOverrides": spec.get("dependentOverrides"),
        "overflowAffinities": any("overflowAffinities" in term for term in placement.get("clusterAffinities", [])),
        "spreadByLabel": any("spreadByLabel" in each for each in placement.get("spreadConstraints", [])),
    }
    overriders = {name for rule in overrides.rules_of(obj) for name in rule.get("overriders", {})}
    return [feature for feature, is_used in used.items() if is_used] + sorted(overriders - overrides.SUPPORTED)


def set_defaults(obj: Object, namespace: str, old: Object | None) -> None:
    kind, spec = Kind.of(obj), obj["spec"]
    if kind == CLUSTER:
        for taint in at(spec, "taints", []):
            if taint.get("effect") == "NoExecute" and not taint.get("timeAdded"):
                taint["timeAdded"] = now()
        if not spec.get("taints"):
            spec.pop("taints", None)
    for selector in spec.get("resourceSelectors", []) if namespace else []:
        selector.setdefault("namespace", namespace)
    if kind in (POLICY, CLUSTER_POLICY):
        set_metadata(obj, "labels", {id_label(kind): labels(old)[id_label(kind)] if old else str(uuid4())})
        for constraint in at(spec, "placement.spreadConstraints", []):
            constraint.setdefault("spreadByField", "cluster")
            constraint["minGroups"] = constraint.get("minGroups") or 1
        if at(spec, "placement.replicaScheduling.replicaSchedulingType") == "Divided":
            spec["placement"]["replicaScheduling"].setdefault("replicaDivisionPreference", "Weighted")
