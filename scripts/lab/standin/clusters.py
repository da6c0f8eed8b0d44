"""Joins a member, keeps its Cluster's status, and taints it while it is not Ready."""
import time
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

from kube.api import Api, ApiError, Kind
from kube.objects import Object, at, condition, holds, now, set_condition
from kube.workqueue import WorkQueue

from .capacity import DEFAULT_MODELS, summarize
from .names import CLUSTER, EXECUTION_SPACE, NAMESPACE

# In seconds. Karmada has flags for these, whose defaults are 10, 30 and 30.
PERIOD, FAILURE_THRESHOLD, SUCCESS_THRESHOLD = 2.0, 30.0, 4.0

NODE, POD = Kind("v1", "Node"), Kind("v1", "Pod")
NOT_READY_TAINT = {"key": "cluster.karmada.io/not-ready", "effect": "NoSchedule"}
READY = "ClusterReady", "cluster is healthy and ready to accept workloads"
UNHEALTHY = "ClusterNotReady", "cluster is reachable but health endpoint responded without ok"
UNREACHABLE = "ClusterNotReachable", "cluster is not reachable"
DISCOVERY = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList"


@dataclass(frozen=True)
class Member:
    name: str
    region: str
    provider: str
    sync_mode: str
    api: Api

    @staticmethod
    def parse(folder: Path, text: str) -> "Member":
        name, region, provider, port, sync_mode = text.split(":")
        return Member(name, region, provider, sync_mode, Api(folder, int(port), "controller-manager"))


class ClusterController:
    def __init__(self, karmada: Api, member: Member) -> None:
        self._karmada, self._member = karmada, member
        self._is_up, self._since = True, time.monotonic()
        self._version = ""
        self._discovered: dict[str, tuple[str, list[Object]]] = {}

    async def join(self) -> None:
        member, name = self._member, self._member.name
        identity = (await member.api.request("GET", "/api/v1/namespaces/kube-system"))["metadata"]["uid"]
        self._version = (await member.api.request("GET", "/version"))["gitVersion"]
        spec: Object = {"id": identity, "region": member.region, "provider": member.provider, "syncMode": member.sync_mode}
        if member.sync_mode == "Push":
            spec["apiEndpoint"] = member.api.url
            spec["secretRef"] = {"namespace": "karmada-cluster", "name": name}
            spec["impersonatorSecretRef"] = {"namespace": "karmada-cluster", "name": f"{name}-impersonator"}
        await self._karmada.save(None, NAMESPACE.new(("", EXECUTION_SPACE + name)))
        await self._karmada.save(None, CLUSTER.new(("", name)) | {"spec": spec | {"resourceModels": DEFAULT_MODELS}})
        WorkQueue(self._reconcile).add(name)

    async def _reconcile(self, name: str) -> float:
        health = await self._probe()
        if self._is_up != (health == READY):
            self._is_up, self._since = health == READY, time.monotonic()
        collected = await self._collect() if self._is_up else {}
        cluster = self._karmada[CLUSTER].objects["", name]
        status = deepcopy(cluster.get("status", {}))
        threshold = SUCCESS_THRESHOLD if self._is_up else FAILURE_THRESHOLD
        if not condition(status, "Ready") or time.monotonic() - self._since >= threshold:
            set_condition(status, "Ready", self._is_up, *health)
        if collected and holds(status, "Ready"):
            set_condition(
                status, "CompleteAPIEnablements", True, "Complete", "collected complete APIEnablements from the cluster"
            )
            status |= collected
        await self._taint(await self._karmada.save(cluster, cluster | {"status": status}, "/status"))
        return PERIOD

    async def _probe(self) -> tuple[str, str]:
        try:
            async with self._member.api.send("GET", "/readyz") as reply:
                await reply.read()
            return READY
        except ApiError as error:
            return UNHEALTHY if error.code else UNREACHABLE

    async def _collect(self) -> Object:
        nodes, pods = await self._member.api.watch(NODE), await self._member.api.watch(POD)
        apis = sorted([*await self._discover("/api"), *await self._discover("/apis")], key=lambda each: each["groupVersion"])
        return {"kubernetesVersion": self._version, "apiEnablements": apis} | summarize(DEFAULT_MODELS, list(nodes), list(pods))

    async def _discover(self, root: str) -> list[Object]:
        tag, apis = self._discovered.get(root, ("", []))
        async with self._member.api.send("GET", root, headers={"Accept": DISCOVERY, "If-None-Match": tag}) as reply:
            if reply.status != 304:
                apis = [
                    {
                        "groupVersion": f"{at(group, 'metadata.name', '')}/{version['version']}".lstrip("/"),
                        "resources": [
                            {"name": r["resource"], "kind": r["responseKind"]["kind"]} for r in version.get("resources", [])
                        ],
                    }
                    for group in (await reply.json())["items"]
                    for version in group["versions"]
                ]
                self._discovered[root] = reply.headers["ETag"], apis
        return apis

    async def _taint(self, cluster: Object) -> None:
        taints = at(cluster, "spec.taints", [])
        others = [taint for taint in taints if not NOT_READY_TAINT.items() <= taint.items()]
        is_ready = holds(cluster["status"], "Ready")
        if is_ready != (others == taints):
            wanted = others if is_ready else [*others, NOT_READY_TAINT | {"timeAdded": now()}]
            lock = {"resourceVersion": cluster["metadata"]["resourceVersion"]}
            await self._karmada.patch(cluster, {"metadata": lock, "spec": {"taints": wanted or None}})
