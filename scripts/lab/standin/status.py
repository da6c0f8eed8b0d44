"""Gathers what a binding's Works report into its `aggregatedStatus`, and that into the template's status."""
from copy import deepcopy

from kube.api import Api
from kube.objects import Key, Object, at, condition, holds, is_terminating, key_of, now, pick, set_condition, without_empty
from kube.workqueue import WorkQueue

from .bindings import clusters_with_copy
from .health import COUNTS, WITH_GENERATIONS
from .names import BINDINGS, WORK, binding_kind
from .templates import built_in_kind, template_of
from .works import binding_of, works_of

PHASES_WORST_FIRST = {
    "Pod": ("Failed", "Pending", "Running", "Succeeded"),
    "PersistentVolume": ("Failed", "Pending", "Available", "Bound", "Released"),
    "PersistentVolumeClaim": ("Lost", "Pending", "Bound"),
}


def item_of(cluster: str, work: Object) -> Object:
    status, item = work.get("status", {}), {"clusterName": cluster, "health": "Unknown"}
    if not holds(status, "Applied"):
        return item | without_empty({"appliedMessage": condition(status, "Applied").get("message")})
    report = (status.get("manifestStatuses") or [{}])[0]
    return item | {"applied": True} | {field: report[field] for field in ("health", "status") if field in report}


def combined(template: Object, copies: list[Object]) -> Object:
    """The fields of the template's status that follow from its copies' statuses."""
    kind, current = built_in_kind(template), template.get("status", {})
    if kind == "Job" and (holds(current, "Complete") or holds(current, "Failed")):
        return {}
    status: Object = {field: sum(copy.get(field, 0) for copy in copies) for field in COUNTS.get(kind, ())}
    if kind in WITH_GENERATIONS and all(is_current(copy, template) for copy in copies):
        status["observedGeneration"] = template["metadata"]["generation"]
    if kind in PHASES_WORST_FIRST and copies:
        status["phase"] = min((copy.get("phase", "Pending") for copy in copies), key=PHASES_WORST_FIRST[kind].index)
    if kind == "Ingress" or (kind == "Service" and template["spec"]["type"] == "LoadBalancer"):
        addresses = [address for copy in copies for address in at(copy, "loadBalancer.ingress", [])]
        status["loadBalancer"] = without_empty({"ingress": addresses})
    if kind == "CronJob":
        status["active"] = [job for copy in copies for job in copy.get("active", [])]
        status |= {field: max(times) for field in ("lastScheduleTime", "lastSuccessfulTime") if (times := values(copies, field))}
    if kind == "Job" and copies:
        status |= job_progress(current, copies)
    return status


def values(copies: list[Object], field: str) -> list[str]:
    return [copy[field] for copy in copies if field in copy]


def is_current(copy: Object, template: Object) -> bool:
    follows_template = copy.get("resourceTemplateGeneration", 0) >= template["metadata"]["generation"]
    return follows_template and copy.get("observedGeneration", 0) >= copy["generation"]


def job_progress(current: Object, copies: list[Object]) -> Object:
    started, status = values(copies, "startTime"), pick(current, "startTime")
    if len(started) == len(copies):
        status.setdefault("startTime", min(started))
    ends: list[tuple[str, str]] = []
    if any(holds(copy, "Failed") for copy in copies):
        ends = [("Failed", "JobFailed")]
    elif all(holds(copy, "Complete") for copy in copies):
        ends = [("Complete", "Completed"), ("SuccessCriteriaMet", "CompletionsReached")]
        status["completionTime"] = max(values(copies, "completionTime"))
    conditions = [{"type": type, "status": "True", "reason": reason, "lastTransitionTime": now()} for type, reason in ends]
    return status | without_empty({"conditions": conditions})


class StatusController:
    def __init__(self, karmada: Api) -> None:
        self._karmada, self._queue = karmada, WorkQueue(self._reconcile)
        karmada.on_change(lambda old, binding: self._queue.add(key_of(binding)), *BINDINGS)
        karmada.on_change(self._on_work, WORK)

    def _on_work(self, old: Object | None, work: Object) -> None:
        if key := binding_of(work):
            self._queue.add(key)

    async def _reconcile(self, key: Key) -> None:
        binding = self._karmada[binding_kind(key)].get(key)
        if not binding or is_terminating(binding):
            return
        items = [item_of(cluster, work) for cluster, work in works_of(self._karmada, binding).items() if not is_terminating(work)]
        status = deepcopy(binding.get("status", {}))
        status.pop("aggregatedStatus", None)
        status |= without_empty({"aggregatedStatus": items})
        expected = clusters_with_copy(binding["spec"])
        if expected and len(items) == len(expected) and {item["clusterName"] for item in items if "applied" in item} == expected:
            set_condition(status, "FullyApplied", True, "FullyAppliedSuccess", "All works have been successfully applied")
        else:
            message = "Failed to apply all works, see status.aggregatedStatus for details"
            set_condition(status, "FullyApplied", False, "FullyAppliedFailed", message)
        await self._karmada.save(binding, binding | {"status": status}, "/status")

        if template := template_of(self._karmada, binding):
            current, wanted = template.get("status", {}), combined(template, [item.get("status", {}) for item in items])
            if without_empty(wanted) != pick(current, *wanted):
                await self._karmada.save(template, template | {"status": current | wanted}, "/status")
