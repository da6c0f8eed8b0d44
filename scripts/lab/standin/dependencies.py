"""`propagateDeps`: what a workload's Pods refer to gets a binding, whose `requiredBy` follows the workload's `spec.clusters`."""
import json
from copy import deepcopy

from kube.api import Api, Kind
from kube.objects import Key, Object, at, is_new_generation, is_terminating, key_of, labels, namespace_of, pick
from kube.objects import set_finalizer, set_metadata
from kube.workqueue import WorkQueue

from .names import BINDING, binding_key, id_label, short_hash
from .templates import built_in_kind, draft_binding, is_edit, pod_spec, template_of

FINALIZER = "karmada.io/binding-dependencies-distributor"
ANNOTATION = "resourcebinding.karmada.io/dependencies"
REFERENCES = {
    "ConfigMap": ("configMap.name", "configMapRef.name", "valueFrom.configMapKeyRef.name"),
    "Secret": ("secret.secretName", "secret.name", "secretRef.name", "valueFrom.secretKeyRef.name", "secretName"),
    "ServiceAccount": ("serviceAccountName",),
    "PersistentVolumeClaim": ("persistentVolumeClaim.claimName",),
}


def dependencies(template: Object) -> list[tuple[str, str]]:
    """Kinds and names."""
    pod = pod_spec(template)
    containers, volumes = pod.get("containers", []) + pod.get("initContainers", []), pod.get("volumes", [])
    sources = [
        pod,
        *volumes,
        *(source for volume in volumes for source in at(volume, "projected.sources", [])),
        *(source for container in containers for source in container.get("env", []) + container.get("envFrom", [])),
        *({"secret": secret} for secret in pod.get("imagePullSecrets", [])),
        *(at(template, "spec.tls", []) if built_in_kind(template) == "Ingress" else []),
    ]
    own_claims = {("PersistentVolumeClaim", claim["metadata"]["name"]) for claim in at(template, "spec.volumeClaimTemplates", [])}
    found = {(kind, name) for kind, paths in REFERENCES.items() for path in paths for each in sources if (name := at(each, path))}
    return sorted(found - own_claims - {("ServiceAccount", "default")})


class DependenciesDistributor:
    def __init__(self, karmada: Api) -> None:
        self._karmada, self._queue = karmada, WorkQueue(self._reconcile)
        self._needs: dict[Key, list[tuple[str, str]]] = {}
        karmada.on_change(self._on_binding, BINDING)
        karmada.on_change(self._on_dependency, *(Kind("v1", kind) for kind in REFERENCES))

    def _on_binding(self, old: Object | None, binding: Object) -> None:
        if old and is_new_generation(old, binding) and any(at(each, "spec.propagateDeps") for each in (old, binding)):
            self._queue.add(key_of(binding))

    def _on_dependency(self, old: Object | None, dependency: Object) -> None:
        namespace, name = key_of(dependency)
        for parent, needs in self._needs.items():
            if parent[0] == namespace and (dependency["kind"], name) in needs and is_edit(old, dependency):
                self._queue.add(parent)

    async def _reconcile(self, key: Key) -> None:
        parent = self._karmada[BINDING].get(key)
        if not parent:
            return
        is_active = at(parent, "spec.propagateDeps", False) and not is_terminating(parent)
        template = template_of(self._karmada, parent)
        if is_active and not template:
            return
        needs = self._needs[key] = dependencies(template) if is_active and template else []
        if needs:
            parent = await self._karmada.save(parent, self._recording(parent, needs))

        label = f"resourcebinding.karmada.io/depended-by-{short_hash('/'.join(key))}"
        found = [await self._karmada.find(Kind("v1", kind), (key[0], name)) for kind, name in needs]
        for dependency in filter(None, found):
            current, attached = draft_binding(self._karmada, dependency)
            set_metadata(attached, "labels", {label: labels(parent)[id_label(BINDING)]})
            await self._karmada.save(current, self._required(attached, parent, True))
        wanted = {binding_key(dependency) for dependency in filter(None, found)}
        for current in self._karmada[BINDING]:
            if namespace_of(current) == key[0] and label in labels(current) and key_of(current) not in wanted:
                attached = deepcopy(current)
                set_metadata(attached, "labels", {label: None})
                await self._karmada.save(current, self._required(attached, parent, False))

        if not is_active:
            del self._needs[key]
            released = deepcopy(parent)
            set_finalizer(released, FINALIZER, False)
            await self._karmada.save(parent, released)

    @staticmethod
    def _recording(parent: Object, needs: list[tuple[str, str]]) -> Object:
        parent = deepcopy(parent)
        listed = [{"apiVersion": "v1", "kind": kind, "namespace": namespace_of(parent), "name": name} for kind, name in needs]
        set_metadata(parent, "annotations", {ANNOTATION: json.dumps(listed, separators=(",", ":"))})
        set_finalizer(parent, FINALIZER, True)
        return parent

    def _required(self, attached: Object, parent: Object, is_required: bool) -> Object:
        spec = attached["spec"]
        snapshots = {(each["namespace"], each["name"]): each for each in spec.pop("requiredBy", [])}
        snapshots[key_of(parent)] = pick(parent["metadata"], "namespace", "name") | pick(parent["spec"], "clusters")
        if not is_required:
            del snapshots[key_of(parent)]
        if snapshots:
            spec["requiredBy"] = list(snapshots.values())
        if "placement" not in spec:
            parents = [each["spec"] for each in map(self._karmada[BINDING].get, snapshots) if each]
            overwrites = any(each.get("conflictResolution") == "Overwrite" for each in parents)
            spec["conflictResolution"] = "Overwrite" if overwrites else "Abort"
            spec["preserveResourcesOnDeletion"] = any(each.get("preserveResourcesOnDeletion") for each in parents)
        return attached
