"""Carries out one member's Works, undoes changes that are made there, and reports back. It does so for a Pull member too."""
from copy import deepcopy

from kube.api import Api, ApiError, Kind
from kube.objects import Key, Object, annotations, at, holds, is_terminating, key_of, labels
from kube.objects import set_condition, set_finalizer
from kube.workqueue import WorkQueue

from . import manifests
from .clusters import Member
from .health import manifest_status
from .names import CLUSTER, CONFLICT_RESOLUTION, EXECUTION_FINALIZER, MANAGED, WORK, cluster_of, work_key


def is_managed(obj: Object) -> bool:
    return labels(obj).get(MANAGED) == "true"


def version_of(obj: Object) -> Object:
    """Differs after an edit, but where there is a generation, not after a change of status."""
    metadata = obj["metadata"]
    return {"uid": metadata["uid"], "edit": metadata.get("generation", metadata["resourceVersion"]), "labels": labels(obj)}


class ExecutionController:
    def __init__(self, karmada: Api, member: Member) -> None:
        self._karmada, self._member, self._queue = karmada, member, WorkQueue(self._reconcile)
        self._applied: dict[Key, tuple[Object, Object]] = {}
        karmada.on_change(self._on_work, WORK)
        member.api.on_change(self._on_member_object)

    def _on_work(self, old: Object | None, work: Object) -> None:
        if cluster_of(work) == self._member.name:
            self._queue.add(key_of(work))

    def _on_member_object(self, old: Object | None, obj: Object) -> None:
        if is_managed(obj) or (old and is_managed(old)):
            self._queue.add(work_key(obj, self._member.name))

    async def _reconcile(self, key: Key) -> None:
        work = self._karmada[WORK].get(key)
        if not work:
            self._applied.pop(key, None)
            return
        (manifest,) = work["spec"]["workload"]["manifests"]
        if is_terminating(work):
            await self._remove(work, manifest)
            return
        status = deepcopy(work.get("status", {}))
        try:
            if at(work, "spec.suspendDispatching"):
                set_condition(status, "Dispatching", False, "SuspendDispatching", "Work dispatching is in a suspended state.")
            else:
                set_condition(status, "Dispatching", True, "Dispatching", "Work is being dispatched to member clusters.")
                await self._dispatch(key, manifest, status)
            if holds(status, "Applied") and (observed := await self._observe(manifest)):
                status["manifestStatuses"] = [manifest_status(observed)]
        finally:
            await self._karmada.save(work, work | {"status": status}, "/status")

    def _require_ready(self) -> None:
        """As in Karmada, only a retry finds that the cluster is back, so its old copies linger for a while."""
        if not holds(self._karmada[CLUSTER].objects["", self._member.name].get("status", {}), "Ready"):
            raise ApiError(503, f"cluster({self._member.name}) not ready")

    async def _observe(self, manifest: Object) -> Object | None:
        return await self._member.api.find(Kind.of(manifest), key_of(manifest))

    async def _dispatch(self, key: Key, manifest: Object, status: Object) -> None:
        self._require_ready()
        try:
            observed = await self._observe(manifest)
            if not observed or self._applied.get(key) != (manifest, version_of(observed)):
                self._applied[key] = manifest, version_of(await self._apply(manifest, observed))
        except ApiError as error:
            if error.code != 409:
                set_condition(status, "Applied", False, "AppliedFailed", f"Failed to apply all manifests (0/1): {error}")
            raise
        set_condition(status, "Applied", True, "AppliedSuccessful", "Manifest has been successfully applied")

    async def _apply(self, manifest: Object, observed: Object | None) -> Object:
        if observed and not is_managed(observed) and annotations(manifest).get(CONFLICT_RESOLUTION) != "overwrite":
            raise ApiError(
                403,
                f"resource(kind={manifest['kind']}, {'/'.join(key_of(manifest))}) already exists in the cluster {self._member.name} "
                f"and the {CONFLICT_RESOLUTION} strategy value is empty, Karmada will not manage this resource",
            )
        return await self._member.api.save(observed, manifests.over(manifest, observed) if observed else manifest)

    async def _remove(self, work: Object, manifest: Object) -> None:
        """The Work goes once the member has taken the deletion, whether or not the object is gone."""
        self._require_ready()
        observed = await self._observe(manifest) if await self._member.api.serves(Kind.of(manifest)) else None
        if observed and is_managed(observed):
            if at(work, "spec.preserveResourcesOnDeletion"):
                await self._member.api.save(observed, manifests.over(manifests.disowned(manifest), observed))
            else:
                await self._member.api.delete(observed)
        released = deepcopy(work)
        set_finalizer(released, EXECUTION_FINALIZER, False)
        await self._karmada.save(work, released)
