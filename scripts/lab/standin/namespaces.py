"""Sends each Namespace to every member, with no policy or binding."""
from copy import deepcopy

from kube.api import Api
from kube.objects import Object, is_terminating, labels, name_of, owner_reference
from kube.workqueue import WorkQueue

from . import overrides
from .names import CLUSTER, NAMESPACE, is_reserved
from .works import save_work


class NamespaceController:
    def __init__(self, karmada: Api) -> None:
        self._karmada, self._queue = karmada, WorkQueue(self._reconcile)
        karmada.on_change(self._on_namespace, NAMESPACE)

    def _on_namespace(self, old: Object | None, namespace: Object) -> None:
        if name_of(namespace) != "default" and not is_reserved(name_of(namespace)):
            self._queue.add(name_of(namespace))

    async def _reconcile(self, name: str) -> None:
        namespace = self._karmada[NAMESPACE].get(("", name))
        if not namespace or is_terminating(namespace):
            return
        if labels(namespace).get("namespace.karmada.io/skip-auto-propagation", "").lower() == "true":
            return
        for cluster in self._karmada[CLUSTER]:
            copy = deepcopy(namespace)
            metadata = {
                "ownerReferences": [owner_reference(namespace)],
                "annotations": overrides.apply(self._karmada, copy, cluster),
            }
            await save_work(self._karmada, copy, name_of(cluster), metadata, {})
