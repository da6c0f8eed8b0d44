"""Serves cluster.karmada.io's Clusters, by passing each request on to the CRD that stores them under another name."""
import json

from aiohttp import web

from kube.api import Api

from .names import CLUSTER
from .relay import content_headers, relay

GROUP_VERSION = "cluster.karmada.io/v1alpha1"
ROOT = f"/apis/{GROUP_VERSION}"
STORE = f"/apis/{CLUSTER.api_version}/storedclusters"
PUBLIC_NAMES = {
    CLUSTER.api_version: GROUP_VERSION,
    "standin.fedctl.io": "cluster.karmada.io",
    "storedclusters": "clusters",
}
RESOURCES = [
    ("clusters", "Cluster", ["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"]),
    ("clusters/proxy", "ClusterProxyOptions", ["create", "delete", "get", "patch", "update"]),
    ("clusters/status", "Cluster", ["get", "patch", "update"]),
]
# That of the Kubernetes libraries in Karmada v1.18, by which clients tell its version.
OPENAPI_VERSION = "1.35"


def in_public_names(answer: bytes) -> bytes:
    for stored, public in PUBLIC_NAMES.items():
        answer = answer.replace(stored.encode(), public.encode())
    return answer


class ClusterApi:
    def __init__(self, karmada: Api) -> None:
        self._karmada = karmada

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get(ROOT, self._discovery),
            web.get("/openapi/v3", self._openapi_index),
            web.get(f"/openapi/v3{ROOT}", self._openapi),
            web.route("*", ROOT + "/clusters{rest:.*}", self._clusters),
        ]

    async def _discovery(self, request: web.Request) -> web.Response:
        resources = [
            {"name": name, "singularName": "" if "/" in name else "cluster", "namespaced": False, "kind": kind, "verbs": verbs}
            for name, kind, verbs in RESOURCES
        ]
        return web.json_response(
            {"kind": "APIResourceList", "apiVersion": "v1", "groupVersion": GROUP_VERSION, "resources": resources}
        )

    async def _openapi_index(self, request: web.Request) -> web.Response:
        return web.json_response({"paths": {ROOT.lstrip("/"): {"serverRelativeURL": f"/openapi/v3{ROOT}"}}})

    async def _openapi(self, request: web.Request) -> web.Response:
        document = await self._karmada.request("GET", f"/openapi/v3/apis/{CLUSTER.api_version}")
        document["info"]["version"] = OPENAPI_VERSION
        return web.Response(body=in_public_names(json.dumps(document).encode()), content_type="application/json")

    async def _clusters(self, request: web.Request) -> web.StreamResponse:
        headers = content_headers(request)
        # Only JSON can be renamed as text.
        headers["Accept"] = (
            ",".join(each for each in headers.get("Accept", "").split(",") if "json" in each) or "application/json"
        )
        # A CRD takes no strategic merge patch. On a Cluster's spec and labels it is a plain one.
        if "strategic-merge-patch" in headers.get("Content-Type", ""):
            headers["Content-Type"] = "application/merge-patch+json"
        body = (await request.read()).replace(GROUP_VERSION.encode(), CLUSTER.api_version.encode())
        target = STORE + request.raw_path.removeprefix(f"{ROOT}/clusters")
        return await relay(request, self._karmada, target, headers, body, in_public_names)
